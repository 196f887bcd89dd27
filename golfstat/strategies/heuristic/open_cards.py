"""`ordinary` and `racer`: a player made of habits. docs/strategies.md explains each one."""

import math
from collections.abc import Mapping

import numpy as np

from golfstat.engine.actions import DRAW, FLIP, PLACE, REFUSE, TAKE
from golfstat.engine.jit import Record, callback, compiled, inlined, new_record, record_type
from golfstat.engine.jit.simd import Lanes, greater, lanes_of, ones_where_less, store, total
from golfstat.engine.lineup import Bot
from golfstat.engine.open.view import VIEW, may_flip, must_flip
from golfstat.engine.phases import CHOOSING, NOBODY, OPENING, seat_after
from golfstat.engine.rng import DICE
from golfstat.engine.rulebook import DOWN, FACES, KINDS, MAX_SLOTS, closer_has_a_stake, rulebook
from golfstat.engine.scoring import closer_score
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.key import Value
from golfstat.rules.model import Rules
from golfstat.strategies.heuristic.gain_table import (
    GAUGE,
    HOPEFUL,
    HURRIED,
    PLAIN,
    THREAT,
    best_gains,
    best_ranks,
    calibrate,
    deck_mean,
    gain_of,
    gains,
    plain_worth,
    ranked,
    slot_of,
    write_gains,
)
from golfstat.strategies.heuristic.layout_value import NEVER, UNIT, Outlook

MIND = record_type(
    # The turn being weighed. Arrays by kind of card come first, to keep them aligned.
    placing=(np.int32, (MAX_SLOTS, KINDS)),  # the score of each card in each slot
    best=(np.int32, KINDS),  # each card in its best slot, `ranked`
    discard_cost=(np.int32, KINDS),
    closing_cost=(np.int32, KINDS),
    gauge=GAUGE,
    finishes=(np.int64, MAX_PLAYERS),  # by seat: the score to expect if this player goes out
    refusal=np.int64,  # the action that refuses a card, and what its flip gains
    flip_gain=np.int64,
    pack_of_draws=np.int64,  # the best scores of a whole pack's cards, added up
    weighed_at=np.int64,  # the view's clock
    # Habits.
    opening=(np.uint8, MAX_SLOTS),  # the slots to turn up, in order
    patience=np.int64,  # it hopes while every opponent has at least this many cards face down
    denies=np.bool_,
    lead=np.int64,
    cover=np.int64,
    card_variance=np.float64,
    weighs_closing=np.bool_,  # whether the closer has a penalty or a bonus at stake
)


@inlined
def _outlook(view: Record, mind: Record) -> int:
    nearly_out = 0 - (view.face_down[view.seat] < mind.patience)
    for seat in range(view.rules.players):
        nearly_out += view.face_down[seat] < mind.patience
    return HURRIED if nearly_out else HOPEFUL


@inlined
def _weigh_discards(view: Record, mind: Record) -> None:
    """What each discard hands the next player. A face-down one could be anything."""
    neighbour = seat_after(view, view.seat)
    threat = best_gains(mind.gauge, view.rules, view.faces[neighbour], THREAT) * (neighbour != view.closer)
    store(mind.discard_cost, threat)
    mind.discard_cost[DOWN] = deck_mean(view.rules, threat)
    for slot in range(view.rules.slots):
        store(mind.placing[slot], lanes_of(mind.placing[slot]) - mind.discard_cost[view.faces[view.seat, slot]])


@compiled
def _chance_unbeaten(view: Record, mind: Record, score: int) -> float:
    """Each opponent is taken to finish anywhere in a range as wide as their face-down cards make it."""
    chance = 1.0
    for seat in range(view.rules.players):
        if seat != view.seat:
            width = UNIT * math.sqrt(12 * mind.card_variance * view.face_down[seat])
            chance *= min(max(0.5 + (mind.finishes[seat] - score) / max(width, 1.0), 0.0), 1.0)
    return chance


@compiled
def _price_closing(view: Record, mind: Record, slot: int) -> None:
    """The penalty, less the bonus, to expect from going out with each card."""
    gauge, rules, cards = mind.gauge, view.rules, view.faces[view.seat]
    for seat in range(rules.players):
        last_turn = deck_mean(rules, best_gains(gauge, rules, view.faces[seat], PLAIN)) * rules.final_round
        mind.finishes[seat] = plain_worth(gauge, rules, view.faces[seat]) - last_turn
    store(mind.closing_cost, plain_worth(gauge, rules, cards) - gains(gauge, rules, cards, slot, PLAIN))
    for card in range(FACES):
        score = mind.closing_cost[card] // UNIT
        safe = _chance_unbeaten(view, mind, score * UNIT)
        after = safe * closer_score(rules, score, False, 0) + (1 - safe) * closer_score(rules, score, True, 0)
        mind.closing_cost[card] = round(UNIT * (after - score))


@inlined
def _lead_on_closing(view: Record, mind: Record, slot: int) -> Lanes:
    """How far ahead of the best opponent each card would leave the player."""
    gauge, rules, cards = mind.gauge, view.rules, view.faces[view.seat]
    best_opponent = NEVER
    for seat in range(rules.players):
        if seat != view.seat:
            best_opponent = min(best_opponent, plain_worth(gauge, rules, view.faces[seat]))
    return gains(gauge, rules, cards, slot, PLAIN) + (best_opponent - plain_worth(gauge, rules, cards))


@inlined
def _weigh_closing(view: Record, mind: Record) -> None:
    """The last face-down slot means going out, which has its price."""
    slot = _last_face_down(view)
    gain = lanes_of(mind.placing[slot])
    if mind.weighs_closing:
        _price_closing(view, mind, slot)
        gain = gain - lanes_of(mind.closing_cost)
    # There is no holding out for a lead where a refusal goes out too, or once the stock is down to its last round.
    wanted = -NEVER if must_flip(view) or view.stock_size <= view.rules.players else mind.lead
    lead = _lead_on_closing(view, mind, slot)
    if may_flip(view) and deck_mean(view.rules, lead) >= wanted:
        _consider_flip(view, mind, slot, gain)
    store(mind.placing[slot], gain - ones_where_less(lead, wanted) * NEVER)


@inlined
def _weigh_flips(view: Record, mind: Record) -> None:
    for slot in range(view.rules.slots):
        if view.faces[view.seat, slot] == DOWN:
            _consider_flip(view, mind, slot, lanes_of(mind.placing[slot]))


@inlined
def _consider_flip(view: Record, mind: Record, slot: int, gain: Lanes) -> None:
    """Turning a card up is worth the mean of putting any card there."""
    flip_gain = deck_mean(view.rules, gain)
    if flip_gain > mind.flip_gain:
        mind.refusal, mind.flip_gain = FLIP + slot, flip_gain


@inlined
def _is_closing(view: Record) -> bool:
    """Whether covering a card would make the player to move the closer."""
    return view.face_down[view.seat] == 1 and view.closer == NOBODY


@inlined
def _last_face_down(view: Record) -> int:
    last = 0
    for slot in range(view.rules.slots):
        last = slot if view.faces[view.seat, slot] == DOWN else last
    return last


@inlined
def _weigh_turn(view: Record, mind: Record) -> None:
    """Find each card's best slot, and score the refusal and a draw."""
    mind.refusal, mind.flip_gain = REFUSE, 0
    if mind.denies or may_flip(view) or _is_closing(view):
        _weigh_each_slot(view, mind)
    else:
        store(mind.best, best_ranks(mind.gauge, view.rules, view.faces[view.seat], _outlook(view, mind)))
    best = greater(gain_of(lanes_of(mind.best)), mind.flip_gain - lanes_of(mind.discard_cost))
    mind.pack_of_draws, mind.weighed_at = total(best * lanes_of(view.rules.pack)), view.clock


@compiled
def _weigh_each_slot(view: Record, mind: Record) -> None:
    """For a turn in which more counts than what the card gains."""
    write_gains(mind.gauge, view.rules, view.faces[view.seat], _outlook(view, mind), mind.placing)
    mind.flip_gain = -NEVER if must_flip(view) else 0
    if _is_closing(view):
        _weigh_closing(view, mind)
    elif may_flip(view):
        _weigh_flips(view, mind)
    if mind.denies:
        _weigh_discards(view, mind)
    best = ranked(lanes_of(mind.placing[0]), 0)
    for slot in range(1, view.rules.slots):
        best = greater(best, ranked(lanes_of(mind.placing[slot]), slot))
    store(mind.best, best)


@inlined
def _insists_on(view: Record, mind: Record, card: int) -> bool:
    """A low card is never refused while it may cover a face-down one."""
    if view.rules.value[card] > mind.cover:
        return False
    if not _is_closing(view):
        return True
    return mind.placing[_last_face_down(view), card] > -NEVER // 2 and mind.closing_cost[card] <= 0


@callback(VIEW, MIND, DICE)
def choose(view: Record, mind: Record, dice: Record) -> int:
    rules = view.rules
    if view.phase == OPENING:
        return FLIP + mind.opening[rules.slots - view.face_down[view.seat]]
    if view.phase == CHOOSING or mind.weighed_at != view.clock:
        _weigh_turn(view, mind)
    if view.phase == CHOOSING:
        best = mind.best[view.top]
        return TAKE + slot_of(best) if gain_of(best) * rules.pack_size > mind.pack_of_draws else DRAW
    card, best = view.held, mind.best[view.held]
    if gain_of(best) > mind.flip_gain - mind.discard_cost[card] or _insists_on(view, mind, card):
        return PLACE + slot_of(best)
    return mind.refusal


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    mind, book = new_record(MIND), rulebook(rules, players)
    wait, deny, lead, cover = (parameters[name] for name in ("wait", "deny", "lead", "cover"))
    hope, cover_bonus, pair_bonus, denial = (
        float(parameters[name]) for name in ("hope", "cover_bonus", "pair_bonus", "denial")
    )
    limit = NEVER if parameters["cover_limit"] == "off" else float(parameters["cover_limit"])
    outlooks = {
        PLAIN: Outlook(),
        HOPEFUL: Outlook(hope, cover_bonus, pair_bonus if hope else 0, limit),
        HURRIED: Outlook(cover_bonus=cover_bonus, cover_limit=limit),
        THREAT: Outlook(weight=denial),
    }
    calibrate(mind["gauge"], book, list(outlooks.values()))
    grid = np.arange(rules.form.slots).reshape(rules.form.rows, -1)
    mind["opening"][: grid.size] = (grid.T if parameters["opening"] == "stacked" else grid).flatten()
    mind["weighed_at"] = -1
    mind["patience"] = {"always": 0, "until-close": 2, "never": MAX_SLOTS + 1}[str(wait)]
    mind["denies"] = deny == "always" or (deny == "heads-up" and players == 2)
    mind["lead"] = -NEVER if lead == "off" else round(float(lead) * UNIT)
    deck = np.repeat(rules.card_values, rules.pack)
    cover = math.floor(deck.mean()) if cover == "auto" else cover
    mind["cover"] = -NEVER if cover == "off" else min(float(cover), limit)
    mind["card_variance"] = deck.var().round(6)
    mind["weighs_closing"] = closer_has_a_stake(book)
    return Bot(choose, mind)
