"""`study`: do the published study's figures hold?"""

from collections.abc import Iterable, Sequence
from typing import Unpack, cast

from golfstat.analysis.published import COVER_LIMITS, Claim, arm_name, claims, experts_arm
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.common.errors import InputError
from golfstat.common.text import fold, quoted, suggestion
from golfstat.experiments.options import Options, RunOptions
from golfstat.experiments.run_experiment import given, run_experiment
from golfstat.experiments.score import best_layout
from golfstat.rules.model import Rules
from golfstat.rules.options import as_list
from golfstat.runs.plan import Arm
from golfstat.strategies.spec import read_spec

DEFAULT_GAMES = 20_000


def study(*, only: str | Sequence[str] | None = None, **options: Unpack[RunOptions]) -> RunAnalysis:
    """Measure every published figure and the claims that have none, or `only` the figures with these ids."""
    ids = list(dict.fromkeys(_known(each) for typed in as_list(only or []) for each in typed.split(",")))
    arms = arms_for(claims()[each] for each in ids or claims())
    if not ids:
        arms += [_arm("six", "sudden", challenger, [4]) for challenger in COVER_LIMITS.values()]
        arms += [_among_experts(ending, "", (2, 3, 4)) for ending in ("sudden", "final-round")]
        arms.append(_among_experts("sudden", "racer", (4,)))
    arguments = [word for each in ids for word in ("--only", each)]
    run_options = cast(Options, options | {"games": given(options.get("games"), DEFAULT_GAMES)})

    def facts() -> dict[str, object]:
        return {"claims": ids or list(claims())} | ({} if ids else best_layout(Rules(), 4, options.get("progress")))

    return run_experiment("study", arms, arguments, run_options, facts)


def arms_for(chosen: Iterable[Claim]) -> list[Arm]:
    sizes: dict[tuple[str, str, str], set[int]] = {}
    for claim in chosen:
        sizes.setdefault((claim.game, claim.ending, claim.challenger), set()).add(claim.players)
    return [_arm(*setting, sorted(players)) for setting, players in sizes.items()]


def _arm(game: str, ending: str, challenger: str, players: Sequence[int]) -> Arm:
    return Arm(
        name=arm_name(game, ending, challenger),
        rules=Rules.model_validate({"game": game, "ending": ending}),
        strategies=tuple(read_spec(name) for name in (challenger, "ordinary") if name),
        players=tuple(players),
        duel=bool(challenger),
    )


def _among_experts(ending: str, challenger: str, players: tuple[int, ...]) -> Arm:
    """An arm to play among experts. They are slow, so their games are of one hole."""
    return Arm(
        name=experts_arm(ending, challenger),
        rules=Rules.model_validate({"ending": ending, "holes": 1}),
        strategies=tuple(read_spec(name) for name in (challenger, "expert") if name),
        players=players,
        duel=bool(challenger),
    )


def _known(typed: str) -> str:
    if fold(typed) not in claims():
        hint = suggestion(typed, claims())
        raise InputError(f"The study has no row {quoted(typed)}.{hint} 'golfstat study' lists them all.")
    return fold(typed)
