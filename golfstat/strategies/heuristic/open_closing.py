"""What the heuristic players expect from closing a hole in the open forms, and when they knock."""

import math

import numpy as np

from golfstat.engine.jit import Record, compiled, inlined, record_type
from golfstat.engine.scoring import closer_score
from golfstat.rules.games import MAX_PLAYERS
from golfstat.strategies.heuristic.gain_table import PLAIN, best_gains, deck_mean, plain_value
from golfstat.strategies.heuristic.layout_value import NEVER, UNIT

_LIKELY = 0.5  # the least chance of being lowest on which it knocks
# The strokes by which a knock must seem to beat another round, by whether it costs a draw. Both were tuned in duels.
_EDGE_INSTEAD_OF_DRAWING, _EDGE_AFTER_A_TURN = 2.0, 0.5

# Scores are in UNITs.
CLOSING = record_type(
    finishes=(np.int64, MAX_PLAYERS),  # by seat: the score to expect if this player closes now
    gains=(np.int64, MAX_PLAYERS),  # by seat: what a draw is expected to take off
    highest=np.int64,  # of the opponents' finishes
    card_variance=np.float64,
    knocks_on=np.float64,  # the score in strokes on which it knocks, or NaN to judge each time
    impatience=np.float64,  # what each of its turns adds to `knocks_on`
)


@compiled
def forecast(view: Record, closing: Record, gain_table: Record) -> None:
    """Work out what each player can expect, if the player to move closes the hole."""
    rules, closing.highest = view.rules, -NEVER
    for seat in range(rules.players):
        closing.gains[seat] = deck_mean(rules, best_gains(gain_table, rules, view.faces[seat], PLAIN))
        closing.finishes[seat] = plain_value(gain_table, rules, view.faces[seat])
        if seat != view.seat:
            closing.finishes[seat] -= closing.gains[seat] * rules.final_round
            closing.highest = max(closing.highest, closing.finishes[seat])


@inlined
def cost_of_closing(view: Record, closing: Record, score: int, safe: float) -> float:
    """The penalty, less the bonus, to expect on this score in strokes. `safe` is the chance of being unbeaten."""
    if_beaten = closer_score(view.rules, score, True, max(closing.highest // UNIT, score))
    return safe * closer_score(view.rules, score, False, 0) + (1 - safe) * if_beaten - score


@compiled
def chance_unbeaten(view: Record, closing: Record, score: int, own_face_down: int) -> float:
    """The chance that a score in strokes stands. Each gap is spread evenly, and wider with more cards face down."""
    chance, to_beat = 1.0, (score + 1 if view.rules.tie_beats_the_closer else score) * UNIT
    for seat in range(view.rules.players):
        if seat != view.seat:
            width = UNIT * math.sqrt(12 * closing.card_variance * (view.face_down[seat] + own_face_down))
            chance *= min(max(0.5 + (closing.finishes[seat] - to_beat) / max(width, 1.0), 0.0), 1.0)
    return chance


@compiled
def should_knock(view: Record, closing: Record, gain_table: Record) -> bool:
    """Whether to knock. It pays when the player is likely lowest, and the others have more to gain by playing on."""
    forecast(view, closing, gain_table)
    score, opponents = closing.finishes[view.seat] // UNIT, view.rules.players - 1
    if not math.isnan(closing.knocks_on):
        return score <= closing.knocks_on + closing.impatience * (view.turn // view.rules.players)
    denied = -closing.gains[view.seat] / UNIT
    for seat in range(view.rules.players):
        denied += 0.0 if seat == view.seat else closing.gains[seat] / UNIT / opponents
    safe = chance_unbeaten(view, closing, score, view.face_down[view.seat])
    edge = _EDGE_AFTER_A_TURN if view.rules.call_after_turn else _EDGE_INSTEAD_OF_DRAWING
    return safe >= _LIKELY and denied - cost_of_closing(view, closing, score, safe) > edge
