"""`score`: what does this layout score, and why?"""

from functools import partial
from typing import TYPE_CHECKING, Unpack

from golfstat.commands.answer import Answer, answer
from golfstat.commands.options import Typed, read_one_table
from golfstat.common.errors import InputError
from golfstat.report.parts import Lines
from golfstat.rules.effects import surprises_in
from golfstat.rules.layouts import Cards, as_text, read_layout, refuse_impossible
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_rules
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import compiled_and_called

if TYPE_CHECKING:
    from golfstat.engine.score_breakdown import Scorecard


def score(
    layout: Cards, *, players: Typed = None, progress: Progress | None = None, **keywords: Unpack[RuleOptions]
) -> Answer:
    """What does this layout score, and why? `score("K 5 7 / K 3 9")["score"]`. `players` sets the packs."""
    rules, size, progress = chosen_rules(keywords), read_one_table(players), progress or Progress()
    typed = read_layout(as_text(layout), rules)
    cards = [card for card in typed if card is not None]
    if cards != typed:
        raise InputError("A face-down card cannot be scored. Turn them all up first.")
    refuse_impossible(cards, rules, size)
    card = compiled_and_called("scorecard", partial(_scorecard, rules, size, cards), progress)
    progress.warn(*surprises_in(rules))
    from golfstat.game.scores import scorecard_fields, scorecard_text  # it loads numba

    return answer(scorecard_fields(card), lambda: [Lines([scorecard_text(card)])])


def _scorecard(rules: Rules, players: int, cards: list[int]) -> "Scorecard":
    from golfstat.engine.score_breakdown import scorecard

    return scorecard(rules, players, cards)
