"""What the heuristic players expect from closing a hole in the open forms, and when they knock."""

import math

import numpy as np

from golfstat.engine.jit.compiler import Record, compiled, record_type
from golfstat.strategies.closing import FORECAST, chance_unbeaten, cost_of_closing, gain_denied, write_seat
from golfstat.strategies.heuristic.gain_table import best_gains, deck_mean, plain_value
from golfstat.strategies.heuristic.layout_value import PLAIN, UNIT

_LIKELY = 0.5  # the least chance of being lowest on which it knocks
# The strokes by which a knock must seem to beat another round, by whether it costs a draw. Both were tuned in duels.
_EDGE_INSTEAD_OF_DRAWING, _EDGE_AFTER_A_TURN = 2.0, 0.5

CLOSING = record_type(
    forecast=FORECAST,
    knocks_on=np.float64,  # the score on which it knocks, or NaN to judge each time
    impatience=np.float64,  # what each of its turns adds to `knocks_on`
)


@compiled
def write_forecast(view: Record, forecast: Record, gain_table: Record) -> None:
    """Work out what each player can expect, if the player to move closes the hole."""
    rules = view.rules
    for seat in range(rules.players):
        gain = deck_mean(rules, best_gains(gain_table, rules, view.faces[seat], PLAIN)) / UNIT
        write_seat(view, forecast, seat, plain_value(gain_table, rules, view.faces[seat]) / UNIT, gain)


@compiled
def should_knock(view: Record, closing: Record, gain_table: Record) -> bool:
    """Whether to knock. It pays when the player is likely lowest, and the others have more to gain by playing on."""
    forecast = closing.forecast
    write_forecast(view, forecast, gain_table)
    score = math.floor(forecast.finishes[view.seat])
    if not math.isnan(closing.knocks_on):
        return score <= closing.knocks_on + closing.impatience * (view.turn // view.rules.players)
    safe = chance_unbeaten(view, forecast, score, view.face_down[view.seat])
    edge = _EDGE_AFTER_A_TURN if view.rules.call_after_turn else _EDGE_INSTEAD_OF_DRAWING
    return safe >= _LIKELY and gain_denied(view, forecast) - cost_of_closing(view, forecast, score, safe) > edge
