"""`ordinary` and `racer` with hidden cards. docs/hidden-cards.md explains their habits."""

import math
from collections.abc import Mapping

import numpy as np

from golfstat.engine.actions import (
    CALL,
    CALLING,
    CHOOSING,
    DRAW,
    HOLDING,
    NOBODY,
    PASS,
    PLACE,
    REFUSE,
    SLOT_MASK,
    TAKE,
    seat_after,
)
from golfstat.engine.hidden.view import (
    DECIDING,
    GIVE,
    GIVING,
    LOOK,
    PEEK,
    SNAP,
    SNAPS,
    SPY,
    SWAP,
    USING_POWER,
    VIEW,
    also,
    holds,
    is_locked,
    knows_a_match,
    like_the_top,
    may_call,
    their_seat,
    their_slot,
    theirs,
)
from golfstat.engine.jit.compiler import (
    Record,
    bits_in,
    callback,
    compiled,
    first_bit,
    inlined,
    new_record,
    record_type,
)
from golfstat.engine.jit.simd import cards_of, ones_where_less, picked, same
from golfstat.engine.lineup import Bot
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import (
    DOWN,
    KINDS,
    LOOKS_AND_SWAPS,
    MATCHING,
    NO_POWER,
    NO_SHEDDING,
    PEEKS,
    SNAPPING,
    SPIES,
    SWAPS,
    rulebook,
)
from golfstat.rules.key_types import Value
from golfstat.rules.keys import POWERS
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import ODDS, write_expected_gains, write_odds
from golfstat.strategies.heuristic.beliefs import BELIEFS, guess, recall, write_beliefs
from golfstat.strategies.heuristic.knocking import is_worth_knocking, knocking_limits, saving

# In strokes: what it is worth to know a card of one's own, and an opponent's.
_KNOWING, _SPYING = 1.0, 0.3
_SHOWING = 2.0  # the cost of holding a card that all have seen, where they can swap for it
_ONE_FEWER = 2.0  # the worth of holding one card fewer, beyond that card's value
# Where there is time to shed: the worth of knowing a card, of keeping a twin, and of each stroke on that twin.
_KNOWING_TO_SHED, _A_TWIN, _A_TWINS_STROKE = 7.5, 1.0, 2.5
_NOTHING = -1e9

STATE = record_type(
    beliefs=BELIEFS,
    odds=ODDS,  # used only where cards cancel
    knocks_on=np.float64,  # the hand on which it knocks, or NaN to judge each time
    impatience=np.float64,  # what each of its turns adds to `knocks_on`
    power=(np.uint8, KINDS),  # each card's power, except those that this player ignores
    has_powers=np.bool_,
    knowing=np.float64,  # what it is worth to know a card of its own, under these rules
    showing=np.float64,
    collects_twins=np.bool_,
    # The player's own hand, as last sized up.
    sized_up_at=np.int64,  # the view's clock
    hand=np.float64,
    unknown=np.int64,  # a bit for each slot
    worst=np.int64,  # the slot, and what being rid of its card is worth
    worst_value=np.float64,
    to_replace=np.int64,  # the same for a slot together with any that match it, as part of an action
    to_replace_value=np.float64,
    next_worst=np.int64,  # the same for the worst card of any other rank
    next_worst_value=np.float64,
    twin_ranks=np.int64,  # a bit for each rank in hand whose twin it would keep
    power_value=(np.float64, LOOKS_AND_SWAPS + 1),
)


@inlined
def _one_fewer(view: Record) -> float:
    return _ONE_FEWER * (view.closer == NOBODY)


@inlined
def _assess_hand(view: Record, state: Record) -> None:
    cards, value = state.beliefs.faces[view.seat], state.beliefs.value
    knowing = state.knowing * (view.closer == NOBODY)
    hand, unknown, worst, worst_value = 0.0, 0, 0, _NOTHING
    for slot in range(view.width):
        held, card = holds(view, view.seat, slot), cards[slot]
        hand += value[card] * held
        unknown |= (held & (card == DOWN)) << slot
        riddance = value[card] + knowing * (card == DOWN) if held else _NOTHING
        worst, worst_value = (slot, riddance) if riddance > worst_value else (worst, worst_value)
    state.hand, state.unknown = hand, unknown
    state.worst, state.worst_value = state.to_replace, state.to_replace_value = worst, worst_value
    if state.odds.pairs:
        _allow_for_pairs(view, state)
    if view.rules.shedding != NO_SHEDDING:
        _look_for_matches(view, state)


@compiled
def _allow_for_pairs(view: Record, state: Record) -> None:
    """The worst card is the one that an unknown card would best replace, so never half of a pair."""
    write_expected_gains(state.odds, view.rules, state.beliefs.faces[view.seat])
    best_gain = _NOTHING
    for slot in range(view.rules.hand):
        gain = 0.0
        for card in range(view.rules.kinds):
            gain += state.odds.gains[slot, card] * view.rules.pack[card]
        state.worst, best_gain = (slot, gain) if gain > best_gain else (state.worst, best_gain)


@inlined
def _alike(view: Record, state: Record, card: int) -> int:
    """A bit for each of the player's slots known to hold this card's rank, and to be worth losing."""
    rules, cards = view.rules, cards_of(state.beliefs.faces[view.seat])
    worth_losing = same(ones_where_less(picked(rules.strokes, cards), 0), 0)
    return same(picked(rules.rank, cards), rules.rank[card]) & worth_losing * (card != DOWN)


@compiled
def _look_for_matches(view: Record, state: Record) -> None:
    """Find known cards that can be shed together: all at once, or one replaced and one snapped on top of it."""
    cards, matching = state.beliefs.faces[view.seat], view.rules.shedding == MATCHING
    for slot in range(view.width):
        others = _alike(view, state, cards[slot]) & ~(1 << slot)
        value = view.rules.value[cards[slot]]
        together = value + (value + _one_fewer(view)) * (bits_in(others) if matching else 1)
        if (others != 0) & (together > state.to_replace_value):
            state.to_replace, state.to_replace_value = slot + also(others) * matching, together
    if state.collects_twins:
        _look_for_twins(view, state)


@inlined
def _look_for_twins(view: Record, state: Record) -> None:
    """Note the ranks worth collecting, and where a twin of the card that it would replace could go."""
    cards, rank, value = state.beliefs.faces[view.seat], view.rules.rank, state.beliefs.value
    to_replace, ranks, next_worst, most = rank[cards[state.to_replace & SLOT_MASK]], 0, 0, _NOTHING
    for slot in range(view.width):
        card = cards[slot]
        ranks |= (card != DOWN) << rank[card]
        is_another = holds(view, view.seat, slot) & (rank[card] != to_replace)
        riddance = value[card] + state.knowing * (card == DOWN) if is_another else _NOTHING
        next_worst, most = (slot, riddance) if riddance > most else (next_worst, most)
    state.twin_ranks, state.next_worst, state.next_worst_value = ranks * (view.closer == NOBODY), next_worst, most


@compiled
def _keeping_a_twin(view: Record, state: Record, card: int) -> tuple[float, int]:
    """`_placing`, for a card that matches one in hand. The twin earns its bonus only if the match is kept too."""
    rank, value = view.rules.rank, view.rules.value[card]
    bonus = (_A_TWIN + _A_TWINS_STROKE * value) * (value > 0)
    if rank[state.beliefs.faces[view.seat, state.to_replace & SLOT_MASK]] != rank[card]:
        return state.to_replace_value - value + bonus, state.to_replace
    if state.next_worst_value + bonus > state.to_replace_value:
        return state.next_worst_value - value + bonus, state.next_worst
    return state.to_replace_value - value, state.to_replace


@inlined
def _placing(view: Record, state: Record, card: int) -> tuple[float, int]:
    """The gain from a card, and where it goes."""
    if state.twin_ranks >> view.rules.rank[card] & 1:
        return _keeping_a_twin(view, state, card)
    if not state.odds.pairs:
        return state.to_replace_value - view.rules.value[card], state.to_replace
    best_gain, best = _NOTHING, 0
    for slot in range(view.rules.hand):
        gain = state.odds.gains[slot, min(card, view.rules.kinds - 1)] + _KNOWING * (view.closer == NOBODY) * (
            state.unknown >> slot & 1
        )
        best_gain, best = (gain, slot) if gain > best_gain else (best_gain, best)
    return best_gain, best


@inlined
def _refusing(view: Record, state: Record, card: int) -> float:
    snaps = view.rules.shedding == SNAPPING and _alike(view, state, card) != 0
    return state.power_value[state.power[card]] + snaps * (view.rules.value[card] + _one_fewer(view))


@compiled
def _best_target(view: Record, state: Record, unknown_only: bool) -> tuple[float, int]:
    """The opponent's card that is likely lowest, as part of an action. Of equals, the caller's or the next player's."""
    lowest, target, seat = -_NOTHING, 0, view.seat
    for _ in range(1, view.rules.players):
        seat = seat_after(view, seat)
        for slot in range(0 if is_locked(view, seat) else view.width):
            wanted = holds(view, seat, slot) & ((not unknown_only) | (state.beliefs.faces[seat, slot] == DOWN))
            value = guess(state.beliefs, view, seat, slot)[0] - _SPYING * (seat == view.closer)
            lowest, target = (value, theirs(seat, slot)) if wanted & (value < lowest) else (lowest, target)
    return lowest, target


@inlined
def _gain_of_a_swap(view: Record, state: Record, their_value: float, target: int) -> float:
    """The card given away hurts one opponent, and a card taken unseen has to be learned."""
    blind = state.beliefs.faces[their_seat(target), their_slot(target)] == DOWN
    given = state.beliefs.value[state.beliefs.faces[view.seat, state.worst]]
    knowing = state.knowing * (view.closer == NOBODY) * (blind - (state.unknown >> state.worst & 1))
    return (given - their_value) * (1 + 1 / (view.rules.players - 1)) - knowing if view.filled[view.seat] else _NOTHING


@inlined
def _price_powers(view: Record, state: Record) -> None:
    """Value each power. A swap gets the least that it can be worth, since its real value takes a search."""
    worth, early = state.power_value, view.closer == NOBODY
    worth[PEEKS], worth[SPIES] = state.knowing * early * (state.unknown != 0), _SPYING * early
    worth[SWAPS], worth[LOOKS_AND_SWAPS] = 0.0, _KNOWING


@compiled
def _price_swaps(view: Record, state: Record) -> None:
    value, target = _best_target(view, state, False)
    state.power_value[SWAPS] = max(_gain_of_a_swap(view, state, value, target), 0.0)
    state.power_value[LOOKS_AND_SWAPS] = state.power_value[SWAPS] + _KNOWING


@compiled
def _use_power(view: Record, state: Record) -> int:
    power = state.power[view.top]
    value, target = _best_target(view, state, power == SPIES)
    unknown = first_bit(state.unknown)
    if power == PEEKS:
        return PEEK + unknown if state.unknown else PASS
    if power == NO_POWER or value == -_NOTHING or view.filled[view.seat] == 0:
        return PASS
    if power == SPIES:
        return SPY + target
    if power == LOOKS_AND_SWAPS:
        return LOOK + state.worst + target
    return SWAP + state.worst + target if _gain_of_a_swap(view, state, value, target) > 0 else PASS


@inlined
def _decide(view: Record, state: Record) -> int:
    faces, look = view.faces, view.pending
    better = (
        view.rules.value[faces[their_seat(look), their_slot(look)]]
        < view.rules.value[faces[view.seat, look & SLOT_MASK]]
    )
    return look - LOOK + SWAP if better else PASS


@compiled
def _snap(view: Record, state: Record) -> int:
    """Snap a card known to match: the player's own first, or an opponent's if there is a worse one to give."""
    rules, best, best_gain = view.rules, PASS, 0.0
    for seat in range(rules.players):
        within_reach = like_the_top(view, state.beliefs.faces[seat]) and not is_locked(view, seat)
        for slot in range(view.width if within_reach else 0):
            card = state.beliefs.faces[seat, slot]
            if rules.rank[card] == rules.rank[view.top]:
                _assess_hand(view, state)
                given = state.beliefs.value[state.beliefs.faces[view.seat, state.worst]]
                gain = (
                    rules.value[card] + _KNOWING
                    if seat == view.seat
                    else given + (given - rules.value[card]) / (rules.players - 1)
                )
                best, best_gain = (SNAP + theirs(seat, slot), gain) if gain > best_gain else (best, best_gain)
    return best


@inlined
def _knocks(view: Record, state: Record) -> bool:
    hand = state.hand - saving(state.odds, view.rules, state.beliefs.faces[view.seat])
    if not math.isnan(state.knocks_on):
        return hand <= state.knocks_on + state.impatience * view.turns[view.seat]
    return is_worth_knocking(view, state.beliefs, state.odds, hand, bits_in(state.unknown))


@inlined
def _pack_of_draws(view: Record, state: Record) -> float:
    """What each card of a pack would gain, added up."""
    gain = 0.0
    for card in range(DOWN):
        gain += view.rules.pack[card] * max(_placing(view, state, card)[0], state.power_value[state.power[card]])
    return gain


@inlined
def _play_a_card(view: Record, state: Record) -> int:
    _price_powers(view, state)
    if view.phase == HOLDING:
        gain, where = _placing(view, state, view.held)
        if state.power[view.held] >= SWAPS and gain > _refusing(view, state, view.held):
            _price_swaps(view, state)
        return PLACE + where if gain > _refusing(view, state, view.held) else REFUSE
    gain, where = _placing(view, state, view.top)
    gain -= state.showing * (view.closer == NOBODY)
    if view.top == DOWN or gain <= 0 or gain * view.rules.pack_size <= _pack_of_draws(view, state):
        return DRAW
    if not state.has_powers:
        return TAKE + where
    _price_swaps(view, state)
    return TAKE + where if gain * view.rules.pack_size > _pack_of_draws(view, state) else DRAW


@compiled
def _weigh_turn(view: Record, state: Record, rng: Record) -> int:
    phase = view.phase
    recall(state.beliefs, view, rng)
    if phase == SNAPS:
        return _snap(view, state)
    if phase != HOLDING or state.sized_up_at != view.clock:  # a draw changes nothing in the hand
        _assess_hand(view, state)
    state.sized_up_at = view.clock if phase == CHOOSING else -1
    if may_call(view) and _knocks(view, state):
        return CALL
    if phase == CALLING:
        return PASS
    if phase == USING_POWER:
        return _use_power(view, state)
    if phase == DECIDING:
        return _decide(view, state)
    return GIVE + state.worst if phase == GIVING else _play_a_card(view, state)


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    return PASS if view.phase == SNAPS and not knows_a_match(view) else _weigh_turn(view, state, rng)


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    state, book = new_record(STATE), rulebook(rules, players)
    write_beliefs(state["beliefs"], rules, float(parameters["memory"]))
    if rules.pairs != "none":
        write_odds(state["odds"], book)
        state["odds"]["unseen"], state["odds"]["unseen_total"] = book["pack"] * book["packs"], book["deck_size"]
    state["odds"]["unseen_mean"] = state["beliefs"]["value"][DOWN]
    state["knocks_on"], state["impatience"] = knocking_limits(parameters["knock"], rules)
    used = [NO_POWER if parameters["ignores"] in (name, "all") else power for power, name in enumerate(POWERS)]
    state["power"] = np.take(used, book["power"])
    sheds = rules.shedding != "none" and rules.call != "after-turn"  # a call that costs no turn leaves no time for it
    state["knowing"] = _KNOWING_TO_SHED if sheds else _KNOWING
    state["collects_twins"] = sheds and rules.shedding == "match"
    state["showing"] = _SHOWING * (sheds and (book["power"] >= SWAPS).any())
    state["sized_up_at"] = -1
    state["has_powers"] = state["power"].any()
    return Bot(choose, state)
