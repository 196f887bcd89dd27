"""`study`: do the published study's figures hold?"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack, cast

from golfstat.analysis.published import COVER_LIMITS, Claim, arm_name, claims, experts_arm
from golfstat.commands.result import Result
from golfstat.commands.run import run_arms
from golfstat.commands.run_options import Keywords, RunKeywords, RunOptions
from golfstat.common.errors import InputError
from golfstat.common.text import fold, quoted, suggestion
from golfstat.rules.model import Rules
from golfstat.rules.options import as_list
from golfstat.runs.plan import Arm
from golfstat.simulation.warmup import compiled_and_called
from golfstat.strategies.spec import read_spec

_USUAL_GAMES = 20_000


def study(*, only: str | Sequence[str] | None = None, **keywords: Unpack[RunKeywords]) -> Result:
    """Do the published study's figures hold, or `only` those with these ids? The verdicts are the result's `claims`."""
    options = RunOptions.read("study", cast(Keywords, keywords))
    options = replace(options, play=replace(options.play, games=options.play.games or _USUAL_GAMES))
    ids = list(dict.fromkeys(_known(each) for typed in as_list(only or []) for each in typed.split(",")))
    arms = arms_for(claims()[each] for each in ids or claims())
    if not ids:
        arms += [_arm("six", "sudden", challenger, [4]) for challenger in COVER_LIMITS.values()]
        arms += [_arm("six", ending, "", (2, 3, 4), "expert") for ending in ("sudden", "final-round")]
        arms.append(_arm("six", "sudden", "racer", (4,), "expert"))

    def facts() -> dict[str, object]:
        found = {} if ids else compiled_and_called("best-layout", _best_layout, options.play.progress)
        return {"claims": ids or list(claims())} | found

    return run_arms(options, arms, [word for each in ids for word in ("--only", each)], facts)


def _best_layout() -> dict[str, object]:
    """The lowest score that the deck allows, found by trying every layout, and one layout that has it."""
    from golfstat.engine.score_breakdown import lowest_layout

    best = lowest_layout(Rules(), 4)
    return {"best_score": best.score, "best_layout": [best.rules.deck.names[card] for card in best.cards]}


def arms_for(chosen: Iterable[Claim]) -> list[Arm]:
    sizes: dict[tuple[str, str, str], set[int]] = {}
    for claim in chosen:
        sizes.setdefault((claim.game, claim.ending, claim.challenger), set()).add(claim.players)
    return [_arm(*setting, sorted(players)) for setting, players in sizes.items()]


def _arm(game: str, ending: str, challenger: str, players: Sequence[int], field: str = "ordinary") -> Arm:
    """Experts are slow, so their games are of one hole."""
    by_experts = field == "expert"
    return Arm(
        name=experts_arm(ending, challenger) if by_experts else arm_name(game, ending, challenger),
        rules=Rules.model_validate({"game": game, "ending": ending} | ({"holes": 1} if by_experts else {})),
        strategies=tuple(read_spec(name) for name in (challenger, field) if name),
        players=tuple(players),
        duel=bool(challenger),
    )


def _known(typed: str) -> str:
    if fold(typed) not in claims():
        hint = suggestion(typed, claims())
        raise InputError(f"The study has no row {quoted(typed)}.{hint} 'golfstat study' lists them all.")
    return fold(typed)
