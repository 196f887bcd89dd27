"""What closing a hole of an open form is expected to cost, given a forecast of each player's score."""

import math

import numpy as np

from golfstat.engine.jit.compiler import Record, compiled, inlined, record_type
from golfstat.engine.scoring import closer_score
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.model import Rules

_NARROWEST = 2**-12  # a spread of strokes that stands for certainty
_PATIENCE = 1.5  # turns for each card dealt; it has run out altogether by twice as many

FORECAST = record_type(
    finishes=(np.float64, MAX_PLAYERS),  # by seat: the score to expect if the player to move closes now
    gains=(np.float64, MAX_PLAYERS),  # by seat: what a draw is expected to take off
    card_variance=np.float64,
    patience=np.float64,  # the turns, by the whole table, after which the closer's stake starts to count for less
)


def prepare_forecast(forecast: Record, rules: Rules, players: int) -> None:
    forecast["card_variance"] = np.array(rules.pack_values).var().round(6)
    forecast["patience"] = _PATIENCE * rules.form.slots * players


@inlined
def write_seat(view: Record, forecast: Record, seat: int, score: float, gain: float) -> None:
    """Forecast a seat from its expected score, and what a draw would take off it."""
    has_a_turn = seat != view.seat and view.rules.final_round
    forecast.gains[seat], forecast.finishes[seat] = gain, score - gain if has_a_turn else score


@inlined
def gain_denied(view: Record, forecast: Record) -> float:
    """How much more the others would gain from another round, on average, than the player to move."""
    denied = -forecast.gains[view.seat]
    for seat in range(view.rules.players):
        denied += 0.0 if seat == view.seat else forecast.gains[seat] / (view.rules.players - 1)
    return denied


@compiled
def chance_unbeaten(view: Record, forecast: Record, score: int, own_face_down: int) -> float:
    """The chance that a score stands. Each gap is spread evenly, and wider with more cards face down."""
    chance, to_beat = 1.0, score + 1 if view.rules.tie_beats_the_closer else score
    for seat in range(view.rules.players):
        if seat != view.seat:
            width = math.sqrt(12 * forecast.card_variance * (view.face_down[seat] + own_face_down))
            chance *= min(max(0.5 + (forecast.finishes[seat] - to_beat) / max(width, _NARROWEST), 0.0), 1.0)
    return chance


@inlined
def cost_of_closing(view: Record, forecast: Record, score: int, safe: float) -> float:
    """The penalty, less the bonus, to expect on this score. `safe` is the chance of being unbeaten.

    It fades in a long hole, or a table at which everybody fears the penalty would never finish.
    """
    highest = score
    for seat in range(view.rules.players):
        highest = highest if seat == view.seat else max(highest, math.floor(forecast.finishes[seat]))
    if_beaten = closer_score(view.rules, score, True, highest)
    cost = safe * closer_score(view.rules, score, False, 0) + (1 - safe) * if_beaten - score
    return cost * min(max(2 - view.turn / forecast.patience, 0.0), 1.0)
