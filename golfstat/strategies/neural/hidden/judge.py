"""The expert's value of any move with hidden cards, and a player whose every move it judges.

The expert never risks a claim or a snap, so those are valued here by their chance of being right.
"""

from golfstat.engine.actions import DRAW, PASS, REFUSE, SLOT_MASK, TAKE
from golfstat.engine.hidden.view import (
    ALSO_AT,
    SNAP,
    SNAPS,
    USING_POWER,
    VERB_MASK,
    VIEW,
    holds,
    knows_a_match,
    their_seat,
    their_slot,
)
from golfstat.engine.jit.compiler import Record, call_at, callback, compiled, inlined, int64, kernel, record_type
from golfstat.engine.jit.floats import reals_of, store_reals
from golfstat.engine.jit.vectors import summed
from golfstat.engine.lineup import HELPER
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN
from golfstat.strategies.neural.hidden import inputs
from golfstat.strategies.neural.hidden.beliefs import chances_of, set_card
from golfstat.strategies.neural.hidden.decisions import best_action, loss_of_a_draw, loss_of_a_snap
from golfstat.strategies.neural.hidden.network import describe_others, draws_left, judge
from golfstat.strategies.neural.hidden.positions import TURN, imagine, start_afresh
from golfstat.strategies.neural.hidden.powers import loss_after
from golfstat.strategies.neural.regret import REGRET, add_a_loss

STATE = record_type(turn=TURN, player=HELPER, regret=REGRET)


@compiled
def _chance_of_a_rank(turn: Record, view: Record, seat: int, slot: int, rank: int) -> float:
    card, chance = view.faces[seat, slot], 0.0
    if card != DOWN:
        return 1.0 * (view.rules.rank[card] == rank)
    store_reals(turn.chances, chances_of(turn.beliefs, view, seat, slot))
    for kind in range(view.rules.kinds):
        chance += turn.chances[kind] * (view.rules.rank[kind] == rank)
    return chance


@inlined
def _chance_of_a_match(turn: Record, view: Record, slots: int) -> float:
    """The chance that these cards of the player's are of one rank. They are taken to be independent."""
    chance = 0.0
    for rank in range(view.rules.kinds):
        all_of_it = 1.0
        for slot in range(view.width):
            all_of_it *= _chance_of_a_rank(turn, view, int64(view.seat), slot, rank) if slots >> slot & 1 else 1.0
        chance += all_of_it
    return chance


@compiled
def _loss_with_one_more(turn: Record, view: Record, card: int) -> float:
    """The margin once a mistake has added a card to the hand, if there is room. DOWN is one that nobody has seen."""
    hand, beliefs, width = turn.network.hands[view.seat], turn.beliefs, view.width
    value = summed(reals_of(beliefs.stock) * reals_of(beliefs.value)) if card == DOWN else beliefs.value[card]
    for slot in range(view.rules.slots):
        if not holds(view, view.seat, slot):
            set_card(hand, slot, card, value, (card != DOWN) << view.seat)
            hand.filled, view.width = hand.filled | 1 << slot, max(width, slot + 1)
            break
    loss, view.width = judge(turn.network, view), width
    return loss


@inlined
def _loss_of_a_failed_match(turn: Record, view: Record, card: int) -> float:
    start_afresh(turn, view)
    network, network.stage = turn.network, inputs.SNAPPED
    if view.rules.failed_match_keeps:
        return _loss_with_one_more(turn, view, card)
    network.top, network.top_value = card, turn.beliefs.value[card]
    return judge(network, view)


@compiled
def _margin_after(turn: Record, view: Record, action: int) -> float:
    """The margin to expect after a legal action. The expert must just have chosen in this position."""
    verb = action & VERB_MASK
    if view.phase == USING_POWER:
        return loss_after(turn, view, int64(view.top), action)
    if action == DRAW and draws_left(view):
        start_afresh(turn, view)
        describe_others(turn.network, view)
        turn.count = turn.best = 0
        return loss_of_a_draw(turn, view)
    if verb == SNAP:
        right = _chance_of_a_rank(turn, view, their_seat(action), their_slot(action), int64(view.rules.rank[view.top]))
        if_right = loss_of_a_snap(turn, view, action)
        start_afresh(turn, view)
        return right * if_right + (1 - right) * _loss_with_one_more(turn, view, int64(DOWN))
    imagine(turn, view, action)
    loss = judge(turn.network, view) - (turn.power_gains[view.rules.power[view.held]] if action == REFUSE else 0.0)
    if action >> ALSO_AT:
        right = _chance_of_a_match(turn, view, action >> ALSO_AT | 1 << (action & SLOT_MASK))
        card = int64(view.top if verb == TAKE else view.held)
        return right * loss + (1 - right) * _loss_of_a_failed_match(turn, view, card)
    return loss


@kernel
def write_margins(view: Record, turn: Record, actions: Record, margins: Record) -> int:
    """Write the mover's expected score less the others' mean after each legal action. Returns the expert's own."""
    best = best_action(turn, view)
    for index in range(len(actions)):
        margins[index] = _margin_after(turn, view, actions[index])
    return best


@callback(VIEW, STATE, RNG)
def choose(view: Record, state: Record, rng: Record) -> int:
    action = call_at(state.player.choose, (view, state.player.state, rng))
    if view.phase != SNAPS or action != PASS or knows_a_match(view):
        best = best_action(state.turn, view)
        if action != best:
            loss = _margin_after(state.turn, view, action) - _margin_after(state.turn, view, best)
            add_a_loss(state.regret, max(loss, 0.0), False)
    return action
