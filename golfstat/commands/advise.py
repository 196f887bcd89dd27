"""`advise`: what is the best move here?"""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from typing import Unpack

from golfstat.coach.advice import advice_fields, advice_parts
from golfstat.coach.playouts import MOST_GUESSES, OnProgress, rank_position
from golfstat.coach.standings import Standings
from golfstat.commands.answer import Answer, answer
from golfstat.commands.options import Typed, read_precision
from golfstat.commands.position import read_position, read_standings, with_turn_and_knock
from golfstat.common.errors import InputError, option
from golfstat.rules.effects import surprises_in
from golfstat.rules.layouts import Cards, Position, read_layout
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_rules
from golfstat.runs.plan import BASE, Arm, Table, read_seed
from golfstat.simulation.learning import experts_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up, warm_ups_for
from golfstat.strategies.spec import Spec, read_spec

_PROGRESS_STEPS = 1000


def advise(
    layout: Cards,
    *,
    opponent: str | Sequence[str],
    pile: Cards,
    drawn: str | int | None = None,
    turn: Typed = None,
    knocked: Typed = None,
    totals: str | Sequence[int] | None = None,
    hole: Typed = None,
    seed: Typed = None,
    strategy: str | None = None,
    precision: float | str | None = None,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Answer:
    """What is the best move? `advise("9 ? 4 / ? ? 4", opponent="K 3 ? / ? 3 ?", pile="9")["moves"][0]`.

    Opponents are in order of play, and the pile has its top card last. `strategy` plays the rest of the hole, and is
    by default the expert. `precision` is in strokes. With hidden cards, each has had `turn` turns, and
    `knocked=2` says that the second opponent has knocked. With the `totals` before this `hole`, yours first, moves
    rank by their chance of winning the game.
    """
    rules = chosen_rules(options)
    position = with_turn_and_knock(read_position(rules, layout, opponent, pile, drawn), rules, turn, knocked)
    players = len(position.layouts)
    standings = read_standings(rules, players, totals, hole)
    spec, target = _judge(strategy, rules, players), read_precision(precision, "duel")
    seed, progress = read_seed(seed), progress or Progress()
    if spec.uses_the_tables_expert or not (rules.form.hidden or spec.can_judge):
        experts_for([(rules, players)], progress)  # in the open forms it judges the luck, whoever plays
    warm_up({f"adviser-{rules.form.family.name}": partial(_use_the_kernels, rules.form.hidden)}, progress)
    if standings and standings.holes_after != 0:
        arm = Arm(name=BASE, rules=rules, strategies=(spec,), players=(players,))
        warm_up(warm_ups_for([Table(arm, players)]), progress)
    with progress.stage("Playing the moves out", _PROGRESS_STEPS) if target else nullcontext():
        advice = rank_position(rules, position, seed, spec, target, _reporter(progress), standings)
    if target and any((loss.reach or 0) > target for loss in advice.moves.values()):
        progress.warn(f"{MOST_GUESSES:,} guesses are the limit, and they did not reach that precision.")
    progress.warn(*surprises_in(rules))
    return answer(advice_fields(advice), partial(advice_parts, advice))


def _reporter(progress: Progress) -> OnProgress:
    shown = 0

    def report(share_done: float, holes: int) -> None:
        nonlocal shown
        steps = max(round(share_done * _PROGRESS_STEPS) - shown, 0)
        progress.advance(steps, holes)
        shown += steps

    return report


def _use_the_kernels(is_hidden: bool) -> None:
    """The games of a family share their kernels, so any position will do."""
    rules = Rules(game="four") if is_hidden else Rules(ending="final-round")
    layouts = ("A 2 3 ?", "? ? ? ?") if is_hidden else ("A 2 3 4 5 ?", "A 2 3 4 5 6")
    rank_position(
        rules, Position([read_layout(typed, rules) for typed in layouts], [0], None), 0, standings=Standings([0, 0], 0)
    )


def _judge(typed: str | None, rules: Rules, players: int) -> Spec:
    spec = read_spec(typed or "expert")
    if spec.source or spec.name == "search":
        raise InputError(
            f"{spec.name} is too slow to play out every move. Give {option('strategy')} another built-in one."
        )
    return spec.checked_for(rules, players)
