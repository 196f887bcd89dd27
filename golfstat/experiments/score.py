"""`score`: what does this layout score, and why?"""

from functools import partial
from typing import TYPE_CHECKING, Unpack

from golfstat.common.errors import InputError
from golfstat.experiments.parse_numbers import read_one_table
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_settings
from golfstat.rules.parse_layout import read_layout, refuse_impossible
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up

if TYPE_CHECKING:
    from golfstat.engine.score_breakdown import Scorecard


def score(
    layout: str, *, players: int | str | None = None, progress: Progress | None = None, **options: Unpack[RuleOptions]
) -> "Scorecard":
    """Score a typed layout. `players` decides how many packs the cards may come from."""
    rules, size = Rules(**chosen_settings(options)), read_one_table(players)
    typed = read_layout(layout, rules)
    cards = [card for card in typed if card is not None]
    if cards != typed:
        raise InputError("A face-down card cannot be scored. Turn them all up first.")
    refuse_impossible(cards, rules, size)
    scored = partial(_scorecard, rules, size, cards)
    warm_up({"scorecard": scored}, progress or Progress())
    return scored()


def _scorecard(rules: Rules, players: int, cards: list[int]) -> "Scorecard":
    from golfstat.engine.score_breakdown import scorecard

    return scorecard(rules, players, cards)


def best_layout(rules: Rules, players: int, progress: Progress | None = None) -> dict[str, object]:
    """The lowest score that the deck allows, found by trying every layout, and one layout that has it."""
    found = partial(_best_layout, rules, players)
    warm_up({"best-layout": found}, progress or Progress())
    return found()


def _best_layout(rules: Rules, players: int) -> dict[str, object]:
    from golfstat.engine.score_breakdown import lowest_layout

    best = lowest_layout(rules, players)
    return {"best_score": best.score, "best_layout": [rules.deck.names[card] for card in best.cards]}
