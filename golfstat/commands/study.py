"""`study`: which habits lose, and do the published study's figures hold?"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Unpack

from golfstat.analysis.published import COVER_LIMITS, HABITS, Claim, arm_name, claims, experts_arm
from golfstat.analysis.verdicts.study import SIZES, USUAL_SIZE
from golfstat.commands.options import read_one_table
from golfstat.commands.result import Result
from golfstat.commands.run import run_arms
from golfstat.commands.run_options import Keywords, RunOptions
from golfstat.common.errors import InputError, option
from golfstat.common.text import fold, quoted, suggestion
from golfstat.rules.model import Rules
from golfstat.rules.options import as_list
from golfstat.runs.plan import Arm
from golfstat.simulation.warmup import compiled_and_called
from golfstat.strategies.spec import Spec, read_spec

_USUAL_GAMES = 20_000


def study(*, only: str | Sequence[str] | None = None, **keywords: Unpack[Keywords]) -> Result:
    """Which habits lose, and what is going out worth? With rule options or `players`, it studies that table.

    With none, it also measures the published figures, or `only` those with these ids. Their verdicts are its `claims`.
    """
    options = RunOptions.read("study", keywords)
    options = replace(options, play=replace(options.play, games=options.play.games or _USUAL_GAMES))
    ids = list(dict.fromkeys(_known(each) for typed in as_list(only or []) for each in typed.split(",")))
    if options.settings or options.players:
        if ids:
            raise InputError(f"{option('only')} names a published figure, which has its own rules and table.")
        rules, size = options.rules, read_one_table(",".join(map(str, options.sizes)))
        return run_arms(options, _own_arms(rules, size), options.table_arguments, partial(_facts, options, size))
    arms = arms_for(claims()[each] for each in ids or claims())
    if ids:
        return run_arms(options, arms, [word for each in ids for word in ("--only", each)], lambda: {"claims": ids})
    arms += [_arm("six", "sudden", challenger, [USUAL_SIZE]) for challenger in COVER_LIMITS.values()]
    arms += [_arm("six", ending, "", SIZES, "expert") for ending in ("sudden", "final-round")]
    arms.append(_arm("six", "sudden", "racer", [USUAL_SIZE], "expert"))
    return run_arms(options, arms, [], lambda: {"claims": list(claims())} | _facts(options, USUAL_SIZE))


def _facts(options: RunOptions, players: int) -> dict[str, object]:
    return compiled_and_called("best-layout", partial(_best_layout, options.rules, players), options.play.progress)


def _best_layout(rules: Rules, players: int) -> dict[str, object]:
    """The lowest score that the deck allows, and one layout that has it."""
    from golfstat.engine.score_breakdown import MOST_SLOTS_TRIED, lowest_layout

    best = lowest_layout(rules, players)
    layout, is_unproved = [rules.deck.names[card] for card in best.cards], rules.form.slots > MOST_SLOTS_TRIED
    return {"best_score": best.score, "best_layout": layout, "best_is_unproved": is_unproved}


def _own_arms(rules: Rules, players: int) -> list[Arm]:
    """The game itself, the same with any other ending, and a duel for each habit that means something there."""
    ordinary = read_spec("ordinary")

    def arm(played: Rules, *challenger: Spec) -> Arm:
        name = arm_name(played.game, played.ending, *(spec.label for spec in challenger))
        return Arm(
            name=name, rules=played, strategies=(*challenger, ordinary), players=(players,), duel=bool(challenger)
        )

    endings = dict.fromkeys((rules.ending, *rules.form.family.endings))
    idle = ["ordinary:deny=always" if players == 2 else "ordinary:deny=never"]
    idle += ["ordinary:ignores=all"] if set(rules.card_powers) == {"none"} else []
    idle += ["ordinary:wait=never", "ordinary:opening=stacked"] if rules.pairs == "none" else []
    habits = [read_spec(name) for name in (*HABITS, *COVER_LIMITS.values()) if name not in idle]
    return [
        *(arm(Rules.model_validate(rules.settings | {"ending": ending})) for ending in endings),
        *(arm(rules, spec) for spec in habits if not spec.plays_like(ordinary, rules)),
    ]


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
