"""`ordinary` and `racer`: a player made of habits. docs/strategies.md explains each one."""

import math
from collections.abc import Mapping

import numpy as np

from golfstat.engine.actions import CALL, CALLING, CHOOSING, DRAW, FLIP, OPENING, PASS, PLACE, REFUSE, TAKE, seat_after
from golfstat.engine.jit.compiler import Record, callback, compiled, inlined, int64, new_record, record_type
from golfstat.engine.jit.simd import Lanes, greater, lanes_of, ones_where_less, store, total
from golfstat.engine.lineup import Bot
from golfstat.engine.open.view import VIEW, has_flips, is_closing, may_call, may_flip, must_flip
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, KINDS, closer_has_a_stake, rulebook
from golfstat.rules.games import MAX_SLOTS
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.strategies.closing import chance_unbeaten, cost_of_closing, prepare_forecast
from golfstat.strategies.heuristic.gain_table import (
    GAIN_TABLE,
    best_gains,
    best_ranks,
    deck_mean,
    fill_gain_table,
    gain_of,
    gains,
    plain_value,
    ranked,
    slot_of,
    write_gains,
)
from golfstat.strategies.heuristic.knocking import knocking_limits
from golfstat.strategies.heuristic.layout_value import HOPEFUL, HURRIED, NEVER, PLAIN, THREAT, UNIT, Weights
from golfstat.strategies.heuristic.open_closing import CLOSING, should_knock, write_forecast

STATE = record_type(
    # The turn being weighed. Arrays by kind of card come first, to keep them aligned.
    placing=(np.int32, (MAX_SLOTS, KINDS)),  # the score of each card in each slot
    best=(np.int32, KINDS),  # each card in its best slot, `ranked`
    discard_cost=(np.int32, KINDS),
    closing_cost=(np.int32, KINDS),
    gain_table=GAIN_TABLE,
    closing=CLOSING,
    refusal=np.int64,  # the action that refuses a card, and what its flip gains
    flip_gain=np.int64,
    best_flip=np.int64,  # the action that turns up the most promising card, and what that gains
    best_flip_gain=np.int64,
    pack_of_draws=np.int64,  # the best scores of a whole pack's cards, added up
    weighed_at=np.int64,  # the view's clock
    # Habits.
    opening=(np.uint8, MAX_SLOTS),  # the slots to turn up, in order
    patience=np.int64,  # it hopes while every opponent has at least this many cards face down
    denies=np.bool_,
    weighs_each_slot=np.bool_,  # whether more counts on every turn than what a card gains
    has_knocks=np.bool_,
    lead=np.int64,
    stalls=np.bool_,  # whether it never goes out
    cover=np.int64,
    weighs_closing=np.bool_,  # whether the closer has a penalty or a bonus at stake
)


@inlined
def _weighting(view: Record, state: Record) -> int:
    nearly_out = -int64(view.face_down[view.seat] < state.patience)  # so that the loop counts only opponents
    for seat in range(view.rules.players):
        nearly_out += view.face_down[seat] < state.patience
    return HURRIED if nearly_out else HOPEFUL


@inlined
def _weigh_discards(view: Record, state: Record) -> None:
    """What each discard hands the next player. A face-down one could be anything."""
    neighbour = seat_after(view, view.seat)
    threat = best_gains(state.gain_table, view.rules, view.faces[neighbour], THREAT) * (neighbour != view.closer)
    store(state.discard_cost, threat)
    state.discard_cost[DOWN] = deck_mean(view.rules, threat)
    for slot in range(view.rules.slots):
        store(state.placing[slot], lanes_of(state.placing[slot]) - state.discard_cost[view.faces[view.seat, slot]])


@compiled
def _price_closing(view: Record, state: Record, slot: int) -> None:
    """The penalty, less the bonus, to expect from going out with each card."""
    gain_table, rules, cards = state.gain_table, view.rules, view.faces[view.seat]
    forecast = state.closing.forecast
    write_forecast(view, forecast, gain_table)
    store(state.closing_cost, plain_value(gain_table, rules, cards) - gains(gain_table, rules, cards, slot, PLAIN))
    for card in range(rules.kinds):
        score = state.closing_cost[card] // UNIT
        safe = chance_unbeaten(view, forecast, score, 0)
        state.closing_cost[card] = round(UNIT * cost_of_closing(view, forecast, score, safe))


@inlined
def _lead_on_closing(view: Record, state: Record, slot: int) -> Lanes:
    """How far ahead of the best opponent each card would leave the player."""
    gain_table, rules, cards = state.gain_table, view.rules, view.faces[view.seat]
    best_opponent = NEVER
    for seat in range(rules.players):
        if seat != view.seat:
            best_opponent = min(best_opponent, plain_value(gain_table, rules, view.faces[seat]))
    return gains(gain_table, rules, cards, slot, PLAIN) + (best_opponent - plain_value(gain_table, rules, cards))


@inlined
def _weigh_closing(view: Record, state: Record) -> None:
    """The last face-down slot means going out, which has its price."""
    slot = _last_face_down(view)
    gain = lanes_of(state.placing[slot])
    if state.weighs_closing:
        _price_closing(view, state, slot)
        gain = gain - lanes_of(state.closing_cost)
    wanted = state.lead if _can_wait(view, state) else -NEVER
    lead = _lead_on_closing(view, state, slot) - NEVER * state.stalls
    if has_flips(view) and deck_mean(view.rules, lead) >= wanted:
        _consider_flip(view, state, slot, gain)
    store(state.placing[slot], gain - ones_where_less(lead, wanted) * NEVER)


@inlined
def _can_wait(view: Record, state: Record) -> bool:
    """Whether it can hold out for a lead. Where a refusal goes out too, it must then place every card that it draws."""
    is_patient = view.turn < state.closing.forecast.patience
    return state.stalls or (view.stock_size > view.rules.players and (not must_flip(view) or is_patient))


@inlined
def _weigh_flips(view: Record, state: Record) -> None:
    for slot in range(view.rules.slots):
        if view.faces[view.seat, slot] == DOWN:
            _consider_flip(view, state, slot, lanes_of(state.placing[slot]))


@inlined
def _consider_flip(view: Record, state: Record, slot: int, gain: Lanes) -> None:
    """Value turning a card up, as the mean gain of putting any card there."""
    flip_gain = deck_mean(view.rules, gain)
    if flip_gain > state.best_flip_gain:
        state.best_flip, state.best_flip_gain = FLIP + slot, flip_gain
    if may_flip(view) and flip_gain > state.flip_gain:
        state.refusal, state.flip_gain = FLIP + slot, flip_gain


@inlined
def _prefers_a_flip(view: Record, state: Record) -> bool:
    """Whether only turning up a card beats the pile and the stock. It leaves the pile's top to the next player."""
    gain = state.best_flip_gain - state.discard_cost[view.top]
    return gain > gain_of(state.best[view.top]) and (gain - 1) * view.rules.pack_size > state.pack_of_draws


@inlined
def _last_face_down(view: Record) -> int:
    last = 0
    for slot in range(view.rules.slots):
        last = slot if view.faces[view.seat, slot] == DOWN else last
    return last


@inlined
def _weigh_turn(view: Record, state: Record) -> None:
    """Find each card's best slot, and score the refusal and a draw."""
    state.refusal, state.flip_gain = REFUSE, 0
    if state.weighs_each_slot or is_closing(view):
        _weigh_each_slot(view, state)
    else:
        store(state.best, best_ranks(state.gain_table, view.rules, view.faces[view.seat], _weighting(view, state)))
    best = greater(gain_of(lanes_of(state.best)), state.flip_gain - lanes_of(state.discard_cost))
    state.pack_of_draws, state.weighed_at = total(best * lanes_of(view.rules.pack)), view.clock


@compiled
def _weigh_each_slot(view: Record, state: Record) -> None:
    """Value the slots one by one, for a turn in which more counts than what the card gains."""
    write_gains(state.gain_table, view.rules, view.faces[view.seat], _weighting(view, state), state.placing)
    state.flip_gain, state.best_flip_gain = -NEVER if must_flip(view) else 0, -NEVER
    if is_closing(view):
        _weigh_closing(view, state)
    elif has_flips(view):
        _weigh_flips(view, state)
    if state.denies:
        _weigh_discards(view, state)
    best = ranked(lanes_of(state.placing[0]), 0)
    for slot in range(1, view.rules.slots):
        best = greater(best, ranked(lanes_of(state.placing[slot]), slot))
    store(state.best, best)


@inlined
def _insists_on(view: Record, state: Record, card: int) -> bool:
    """Whether the card must be placed. A low card is never refused while it may cover a face-down one."""
    if view.rules.value[card] > state.cover:
        return False
    if not is_closing(view):
        return True
    return state.placing[_last_face_down(view), card] > -NEVER // 2 and state.closing_cost[card] <= 0


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    rules = view.rules
    if view.phase == OPENING:
        return FLIP + state.opening[rules.slots - view.face_down[view.seat]]
    if state.has_knocks:
        if may_call(view) and should_knock(view, state.closing, state.gain_table):
            return CALL
        if view.phase == CALLING:
            return PASS
    if view.phase == CHOOSING or state.weighed_at != view.clock:
        _weigh_turn(view, state)
    if view.phase == CHOOSING:
        if rules.flip_instead and _prefers_a_flip(view, state):
            return state.best_flip
        best = state.best[view.top]
        return TAKE + slot_of(best) if gain_of(best) * rules.pack_size > state.pack_of_draws else DRAW
    card, best = view.held, state.best[view.held]
    if gain_of(best) > state.flip_gain - state.discard_cost[card] or _insists_on(view, state, card):
        return PLACE + slot_of(best)
    return state.refusal


def bot(rules: Rules, players: int, parameters: Mapping[str, Value]) -> Bot:
    state, book = new_record(STATE), rulebook(rules, players)
    wait, deny, lead, cover = (parameters[name] for name in ("wait", "deny", "lead", "cover"))
    hope, cover_bonus, pair_bonus, denial = (
        float(parameters[name]) for name in ("hope", "cover_bonus", "pair_bonus", "denial")
    )
    limit = NEVER if parameters["cover_limit"] == "off" else float(parameters["cover_limit"])
    weightings = {
        PLAIN: Weights(),
        HOPEFUL: Weights(hope, cover_bonus, pair_bonus if hope else 0, limit),
        HURRIED: Weights(cover_bonus=cover_bonus, cover_limit=limit),
        THREAT: Weights(weight=denial),
    }
    fill_gain_table(state["gain_table"], book, list(weightings.values()), rules.reach)
    grid = np.arange(rules.form.slots).reshape(rules.form.rows, -1)
    state["opening"][: grid.size] = (grid.T if parameters["opening"] == "stacked" else grid).flatten()
    state["weighed_at"] = -1
    state["patience"] = {"always": 0, "until-close": 2, "never": MAX_SLOTS + 1}[str(wait)]
    state["denies"] = deny == "always" or (deny == "heads-up" and players == 2)
    state["weighs_each_slot"] = state["denies"] or rules.flip_on_refuse != "none" or rules.flip_instead == "yes"
    state["has_knocks"] = rules.adds_a_knock
    state["stalls"] = lead == "never"
    state["lead"] = -NEVER if lead == "off" else 0 if lead == "never" else round(float(lead) * UNIT)
    deck = np.array(rules.pack_values)
    cover = math.floor(deck.mean()) if cover == "auto" else cover
    state["cover"] = -NEVER if cover == "off" else min(float(cover), limit)
    prepare_forecast(state["closing"]["forecast"], rules, players)
    state["closing"]["knocks_on"], state["closing"]["impatience"] = knocking_limits(parameters["knock"], rules)
    state["weighs_closing"] = closer_has_a_stake(book)
    return Bot(choose, state)
