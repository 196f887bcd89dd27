"""A game written down hole by hole, as replays and saved games give it. Cards go by name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from golfstat.game.events import Event, HoleEnded, HoleStarted
from golfstat.game.turns import Turn, TurnLog
from golfstat.rules.model import Rules


@dataclass(frozen=True)
class Hole:
    """Lists are in player order. Players and slots count from 1."""

    hole: int
    first: int
    dealt: list[list[str]]
    pile: str
    opening: list[list[int]]
    moves: list[Turn]
    closer: int | None
    end: str
    scores: list[int]
    order: list[int]  # the players by seat
    layout_scores: list[int]
    totals: list[int]
    reshuffled_at: int | None  # the first move whose draw found the stock empty
    reshuffles: list[int] = field(default_factory=list)  # all such moves
    opening_removed: list[list[int]] = field(default_factory=list)  # the slots of columns that matched in the opening


def hole_of(events: Sequence[Event], rules: Rules) -> Hole:
    """The transcript of one finished hole's events."""
    deal = next(event for event in events if isinstance(event, HoleStarted))
    end = next(event for event in events if isinstance(event, HoleEnded))
    log = TurnLog(deal, events)
    brief = [
        Turn(turn.player, turn.source, turn.card, turn.slot, turn.discard, turn.flip, removed=turn.removed)
        for turn in log.turns
    ]
    return Hole(
        hole=deal.hole,
        first=log.order[0],
        dealt=[[card.name for card in layout.values() if card] for layout in deal.layouts.values()],
        pile=deal.top.name,
        opening=list(log.opening.values()),
        moves=list(log.turns) if rules.form.hidden else brief,
        closer=end.closer,
        end=end.end,
        scores=list(end.scores.values()),
        order=list(log.order),
        layout_scores=list(end.layout_scores.values()),
        totals=list(end.totals.values()),
        reshuffled_at=next(iter(log.reshuffles), None),
        reshuffles=log.reshuffles,
        opening_removed=list(log.opening_removed.values()),
    )
