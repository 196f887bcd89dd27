"""The phases of a turn and the order of seats, which both families share."""

from golfstat.engine.jit import Record, compiled, inlined
from golfstat.rules.games import MAX_PLAYERS

# Turning up the first cards, choosing the pile or the stock, holding a stock card, the end of the hole, and the
# chance to call after a turn.
OPENING, CHOOSING, HOLDING, OVER, CALLING = range(5)

NOBODY = MAX_PLAYERS  # the closer's seat until somebody has gone out


@inlined
def seat_after(view: Record, seat: int) -> int:
    return seat + 1 if seat + 1 < view.rules.players else 0


@compiled
def rotate(by_seat: Record, players: int, first: int) -> None:
    """Renumber an array by seat, so that it counts from the seat `first`."""
    for _ in range(first):
        for seat in range(1, players):
            by_seat[seat - 1], by_seat[seat] = by_seat[seat], by_seat[seat - 1]
