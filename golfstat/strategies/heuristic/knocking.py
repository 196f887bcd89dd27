"""When `ordinary` knocks, if it is left to judge. The numbers were tuned in duels against the expert."""

import math

import numpy as np

from golfstat.engine.jit.compiler import Record, inlined
from golfstat.engine.rulebook import OFF
from golfstat.engine.scoring import Cards, closer_score
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import expected_saving
from golfstat.strategies.heuristic.beliefs import guess_hand

# In strokes, before any penalty or bonus: what a knock gains if it stands, and loses to the opponents if it fails.
_WELL_TIMED, _MISTIMED = 4.0, 9.0
_PATIENCE = 7  # turns after which ending the hole is worth twice as much
_LONG_HOLE = 24  # turns by the whole table, after which its patience soon runs out
_LAST_TURN = 0.18  # the share of their hand that an opponent sheds in a last turn
_SURPRISE = 2.0  # the variance that no knowledge of the cards removes
# Under knock=own-hand: the share of an average deal that looks good at first, and the strokes that each turn adds.
_GOOD_HAND, _IMPATIENCE = 0.25, 1.0


def knocking_limits(knock: Value, rules: Rules) -> tuple[float, float]:
    """The score on which a player with this habit knocks, or NaN if they judge each time, and what each turn adds."""
    deal = rules.form.slots * float(np.average(rules.card_values, weights=rules.pack))
    limit = {"auto": math.nan, "own-hand": deal * _GOOD_HAND, "early": deal, "never": -math.inf}.get(str(knock), knock)
    return float(limit), _IMPATIENCE if knock == "own-hand" else 0


@inlined
def saving(odds: Record, rules: Record, cards: Cards) -> float:
    return expected_saving(odds, rules, cards) if odds.pairs else 0.0


@inlined
def is_worth_knocking(view: Record, beliefs: Record, odds: Record, hand: float, unknown_cards: int) -> bool:
    rules, whole = view.rules, int(hand)
    to_beat = hand + 1 if rules.tie_beats_the_closer else hand
    chance, highest = _chance_unbeaten(view, beliefs, odds, to_beat, unknown_cards * beliefs.variance)
    without_calling = whole if rules.lowest_score == OFF else rules.lowest_score
    bonus = without_calling - closer_score(rules, whole, False, int(highest))
    penalty = closer_score(rules, whole, True, int(highest)) - whole
    weariness = (view.turns[view.seat] / _PATIENCE) ** 2 + (view.turn / _LONG_HOLE) ** 6
    # A call that costs no turn is cheaper, and its bonus will not wait: the next player may take it.
    free = rules.call_after_turn
    won = _WELL_TIMED * (1 + weariness) + bonus * (1.0 if free else 0.5)
    lost = _MISTIMED * (0.7 if free else 1.0) / (rules.players - 1) + penalty
    return chance * won > (1 - chance) * lost


@inlined
def _chance_unbeaten(view: Record, beliefs: Record, odds: Record, hand: float, own_doubt: float) -> tuple[float, float]:
    """The chance that nobody is lower, and the highest hand to expect. Each gap is taken as evenly uncertain."""
    chance, highest = 1.0, hand
    for seat in range(view.rules.players):
        if seat != view.seat and chance > 0:
            theirs, doubt = guess_hand(beliefs, view, seat)
            theirs -= saving(odds, view.rules, beliefs.faces[seat]) + _LAST_TURN * max(theirs, 0.0)
            chance *= min(max(0.5 + (theirs - hand) / math.sqrt(12 * (doubt + own_doubt + _SURPRISE)), 0.0), 1.0)
            highest = max(highest, theirs)
    return chance, highest
