"""`ordinary` and `racer` with hidden cards. docs/hidden-cards.md explains their habits."""

import math
from collections.abc import Mapping

import numpy as np

from golfstat.engine.actions import DRAW, PLACE, REFUSE, SLOT_MASK, TAKE
from golfstat.engine.hidden.view import (
    CALL,
    CALLING,
    DECIDING,
    GIVE,
    GIVING,
    LOOK,
    PASS,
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
    may_call,
    their_seat,
    their_slot,
    theirs,
)
from golfstat.engine.jit import Record, bits_in, callback, compiled, inlined, new_record, record_type
from golfstat.engine.jit.simd import cards_of, ones_where_less, picked, same
from golfstat.engine.lineup import Bot
from golfstat.engine.phases import CHOOSING, HOLDING, NOBODY, seat_after
from golfstat.engine.rng import DICE
from golfstat.engine.rulebook import (
    DOWN,
    FACES,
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
from golfstat.engine.scoring import Cards
from golfstat.rules.key import Value
from golfstat.rules.keys import POWERS
from golfstat.rules.model import Rules
from golfstat.strategies.counting.expectation import ODDS, write_expected_gains, write_odds
from golfstat.strategies.heuristic.beliefs import BELIEFS, guess, recall, write_beliefs
from golfstat.strategies.heuristic.knocking import is_worth_knocking, saving

# In strokes: what it is worth to know a card of one's own, and an opponent's.
_KNOWING, _SPYING = 1.0, 0.3
_NOTHING = -1e9
# Under knock=own-hand: the share of an average deal that looks good at first, and the strokes that each turn adds.
_GOOD_HAND, _IMPATIENCE = 0.25, 1.0

MIND = record_type(
    beliefs=BELIEFS,
    odds=ODDS,  # used only where cards cancel
    knocks_on=np.float64,  # NaN to weigh it each time
    impatience=np.float64,  # what each of its turns adds to that
    power=(np.uint8, KINDS),  # the rules' own, less any that it ignores
    has_powers=np.bool_,
    # The player's own hand, as last sized up.
    sized_up_at=np.int64,  # the view's clock
    hand=np.float64,
    unknown=np.int64,  # a bit for each slot
    worst=np.int64,  # the slot, and what being rid of its card is worth
    worst_value=np.float64,
    to_replace=np.int64,  # the same for a slot together with any that match it, as part of an action
    to_replace_value=np.float64,
    power_worth=(np.float64, LOOKS_AND_SWAPS + 1),
)


@inlined
def _size_up(view: Record, mind: Record) -> None:
    cards, value = mind.beliefs.faces[view.seat], mind.beliefs.value
    knowing = _KNOWING * (view.closer == NOBODY)
    hand, unknown, worst, worst_value = 0.0, 0, 0, _NOTHING
    for slot in range(view.width):
        held, card = holds(view, view.seat, slot), cards[slot]
        hand += value[card] * held
        unknown |= (held & (card == DOWN)) << slot
        riddance = value[card] + knowing * (card == DOWN) if held else _NOTHING
        worst, worst_value = (slot, riddance) if riddance > worst_value else (worst, worst_value)
    mind.hand, mind.unknown = hand, unknown
    mind.worst, mind.worst_value = mind.to_replace, mind.to_replace_value = worst, worst_value
    if mind.odds.pairs:
        _allow_for_pairs(view, mind)
    if view.rules.shedding != NO_SHEDDING:
        _look_for_matches(view, mind)


@compiled
def _allow_for_pairs(view: Record, mind: Record) -> None:
    """The worst card is the one that an unknown card would best replace, so never half of a pair."""
    write_expected_gains(mind.odds, view.rules, mind.beliefs.faces[view.seat])
    best_gain = _NOTHING
    for slot in range(view.rules.hand):
        gain = 0.0
        for card in range(FACES):
            gain += mind.odds.gains[slot, card] * view.rules.pack[card]
        mind.worst, best_gain = (slot, gain) if gain > best_gain else (mind.worst, best_gain)


@inlined
def _alike(view: Record, mind: Record, card: int) -> int:
    """A bit for each of the player's slots known to hold this card's rank, and to be worth losing."""
    rules, cards = view.rules, cards_of(mind.beliefs.faces[view.seat])
    worth_losing = same(ones_where_less(picked(rules.strokes, cards), 0), 0)
    return same(picked(rules.rank, cards), rules.rank[card]) & worth_losing * (card != DOWN)


@compiled
def _look_for_matches(view: Record, mind: Record) -> None:
    """Matching cards go together: all at once, or one replaced and one snapped on top of it."""
    cards, matching = mind.beliefs.faces[view.seat], view.rules.shedding == MATCHING
    for slot in range(view.width):
        others = _alike(view, mind, cards[slot]) & ~(1 << slot)
        together = view.rules.value[cards[slot]] * (1 + (bits_in(others) if matching else 1))
        if (others != 0) & (together > mind.to_replace_value):
            mind.to_replace, mind.to_replace_value = slot + also(others) * matching, together


@inlined
def _placing(view: Record, mind: Record, card: int) -> tuple[float, int]:
    """The gain from a card, and where it goes."""
    if not mind.odds.pairs:
        return mind.to_replace_value - view.rules.value[card], mind.to_replace
    best_gain, best = _NOTHING, 0
    for slot in range(view.rules.hand):
        gain = mind.odds.gains[slot, min(card, FACES - 1)] + _KNOWING * (view.closer == NOBODY) * (
            mind.unknown >> slot & 1
        )
        best_gain, best = (gain, slot) if gain > best_gain else (best_gain, best)
    return best_gain, best


@inlined
def _refusing(view: Record, mind: Record, card: int) -> float:
    snaps = view.rules.shedding == SNAPPING and _alike(view, mind, card) != 0
    return mind.power_worth[mind.power[card]] + snaps * view.rules.value[card]


@compiled
def _best_target(view: Record, mind: Record, unknown_only: bool) -> tuple[float, int]:
    """The opponent's card that is likely lowest, as part of an action. Of equals, the caller's or the next player's."""
    lowest, target, seat = -_NOTHING, 0, view.seat
    for _ in range(1, view.rules.players):
        seat = seat_after(view, seat)
        for slot in range(0 if is_locked(view, seat) else view.width):
            wanted = holds(view, seat, slot) & ((not unknown_only) | (mind.beliefs.faces[seat, slot] == DOWN))
            value = guess(mind.beliefs, view, seat, slot)[0] - _SPYING * (seat == view.closer)
            lowest, target = (value, theirs(seat, slot)) if wanted & (value < lowest) else (lowest, target)
    return lowest, target


@inlined
def _gain_of_a_swap(view: Record, mind: Record, their_value: float, target: int) -> float:
    """The card given away hurts one opponent, and a card taken unseen has to be learned."""
    blind = mind.beliefs.faces[their_seat(target), their_slot(target)] == DOWN
    given = mind.beliefs.value[mind.beliefs.faces[view.seat, mind.worst]]
    knowing = _KNOWING * (view.closer == NOBODY) * (blind - (mind.unknown >> mind.worst & 1))
    return (given - their_value) * (1 + 1 / (view.rules.players - 1)) - knowing if view.filled[view.seat] else _NOTHING


@inlined
def _price_powers(view: Record, mind: Record) -> None:
    """Swaps at the least that they can be worth, since their real price takes a search."""
    worth, early = mind.power_worth, view.closer == NOBODY
    worth[PEEKS], worth[SPIES] = _KNOWING * early * (mind.unknown != 0), _SPYING * early
    worth[SWAPS], worth[LOOKS_AND_SWAPS] = 0.0, _KNOWING


@compiled
def _price_swaps(view: Record, mind: Record) -> None:
    value, target = _best_target(view, mind, False)
    mind.power_worth[SWAPS] = max(_gain_of_a_swap(view, mind, value, target), 0.0)
    mind.power_worth[LOOKS_AND_SWAPS] = mind.power_worth[SWAPS] + _KNOWING


@compiled
def _use_power(view: Record, mind: Record) -> int:
    power = mind.power[view.top]
    value, target = _best_target(view, mind, power == SPIES)
    unknown = bits_in((mind.unknown & -mind.unknown) - 1)  # the first such slot
    if power == PEEKS:
        return PEEK + unknown if mind.unknown else PASS
    if power == NO_POWER or value == -_NOTHING or view.filled[view.seat] == 0:
        return PASS
    if power == SPIES:
        return SPY + target
    if power == LOOKS_AND_SWAPS:
        return LOOK + mind.worst + target
    return SWAP + mind.worst + target if _gain_of_a_swap(view, mind, value, target) > 0 else PASS


@inlined
def _decide(view: Record, mind: Record) -> int:
    faces, look = view.faces, view.pending
    better = (
        view.rules.value[faces[their_seat(look), their_slot(look)]]
        < view.rules.value[faces[view.seat, look & SLOT_MASK]]
    )
    return look - LOOK + SWAP if better else PASS


@inlined
def _might_snap(view: Record) -> bool:
    """A quick look, since everyone is asked after every discard."""
    seen = 0
    for seat in range(view.rules.players):
        seen |= _like_the_top(view, view.faces[seat])
    return seen != 0


@inlined
def _like_the_top(view: Record, cards: Cards) -> int:
    """A bit for each slot known to hold the rank on the pile."""
    return same(picked(view.rules.rank, cards_of(cards)), view.rules.rank[view.top])


@compiled
def _snap(view: Record, mind: Record) -> int:
    """Only a card that it knows: its own first, or an opponent's if it has a worse one to give."""
    rules, best, best_gain = view.rules, PASS, 0.0
    for seat in range(rules.players):
        within_reach = _like_the_top(view, mind.beliefs.faces[seat]) and not is_locked(view, seat)
        for slot in range(view.width if within_reach else 0):
            card = mind.beliefs.faces[seat, slot]
            if rules.rank[card] == rules.rank[view.top]:
                _size_up(view, mind)
                given = mind.beliefs.value[mind.beliefs.faces[view.seat, mind.worst]]
                gain = (
                    rules.value[card] + _KNOWING
                    if seat == view.seat
                    else given + (given - rules.value[card]) / (rules.players - 1)
                )
                best, best_gain = (SNAP + theirs(seat, slot), gain) if gain > best_gain else (best, best_gain)
    return best


@inlined
def _knocks(view: Record, mind: Record) -> bool:
    hand = mind.hand - saving(mind.odds, view.rules, mind.beliefs.faces[view.seat])
    if not math.isnan(mind.knocks_on):
        return hand <= mind.knocks_on + mind.impatience * view.turns[view.seat]
    return is_worth_knocking(view, mind.beliefs, mind.odds, hand, bits_in(mind.unknown))


@inlined
def _pack_of_draws(view: Record, mind: Record) -> float:
    """What each card of a pack would gain, added up."""
    gain = 0.0
    for card in range(DOWN):
        gain += view.rules.pack[card] * max(_placing(view, mind, card)[0], mind.power_worth[mind.power[card]])
    return gain


@inlined
def _play_a_card(view: Record, mind: Record) -> int:
    _price_powers(view, mind)
    if view.phase == HOLDING:
        gain, where = _placing(view, mind, view.held)
        if mind.power[view.held] >= SWAPS and gain > _refusing(view, mind, view.held):
            _price_swaps(view, mind)
        return PLACE + where if gain > _refusing(view, mind, view.held) else REFUSE
    gain, where = _placing(view, mind, view.top)
    if view.top == DOWN or gain <= 0 or gain * view.rules.pack_size <= _pack_of_draws(view, mind):
        return DRAW
    if not mind.has_powers:
        return TAKE + where
    _price_swaps(view, mind)
    return TAKE + where if gain * view.rules.pack_size > _pack_of_draws(view, mind) else DRAW


@compiled
def _think(view: Record, mind: Record, dice: Record) -> int:
    phase = view.phase
    recall(mind.beliefs, view, dice)
    if phase == SNAPS:
        return _snap(view, mind)
    if phase != HOLDING or mind.sized_up_at != view.clock:  # a draw changes nothing in the hand
        _size_up(view, mind)
    mind.sized_up_at = view.clock if phase == CHOOSING else -1
    if may_call(view) and _knocks(view, mind):
        return CALL
    if phase == CALLING:
        return PASS
    if phase == USING_POWER:
        return _use_power(view, mind)
    if phase == DECIDING:
        return _decide(view, mind)
    return GIVE + mind.worst if phase == GIVING else _play_a_card(view, mind)


@callback(VIEW, MIND, DICE)
def choose(view: Record, mind: Record, dice: Record) -> int:
    return PASS if view.phase == SNAPS and not _might_snap(view) else _think(view, mind, dice)


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    mind, book = new_record(MIND), rulebook(rules, players)
    write_beliefs(mind["beliefs"], rules, float(parameters["memory"]))
    if rules.pairs != "none":
        write_odds(mind["odds"], book)
        mind["odds"]["unseen"], mind["odds"]["unseen_total"] = book["pack"] * book["packs"], book["deck_size"]
    mind["odds"]["unseen_mean"] = mind["beliefs"]["value"][DOWN]
    deal, knock = rules.form.slots * mind["beliefs"]["value"][DOWN], parameters["knock"]
    mind["knocks_on"] = {"auto": math.nan, "own-hand": deal * _GOOD_HAND, "early": deal}.get(str(knock), knock)
    mind["impatience"] = _IMPATIENCE if knock == "own-hand" else 0
    used = [NO_POWER if parameters["ignores"] in (name, "all") else power for power, name in enumerate(POWERS)]
    mind["power"] = np.take(used, book["power"])
    mind["sized_up_at"] = -1
    mind["has_powers"] = mind["power"].any()
    return Bot(choose, mind)
