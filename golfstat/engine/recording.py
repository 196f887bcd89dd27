"""The one record of a turn. Replays, the table of moves and the events of a `Game` are all read from it.

Players and slots count from 1 here, and 0 stands for none. A card is its kind, and DOWN stands for none.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfstat.engine.actions import CALL, CHOOSING, DRAW, FLIP, NOBODY, OPENING, OVER, PLACE, SLOT_MASK, TAKE
from golfstat.engine.game_loop import ask, begin_game, begin_hole, finish_hole, step
from golfstat.engine.hidden.view import ALSO_AT, GIVE, PEEK, SNAP, SPY, SWAP, VERB_MASK, their_seat, their_slot
from golfstat.engine.jit.compiler import Record, bits_in, compiled, inlined, kernel, new_record, overwrite, record_type
from golfstat.engine.jit.simd import cards_of, matches, store_cards
from golfstat.engine.lineup import Lineup
from golfstat.engine.rows import ROWS
from golfstat.engine.rulebook import DOWN, LAYOUT_SIZE
from golfstat.engine.scoring import layout_score
from golfstat.rules.games import MAX_HIDDEN_PLAYERS, MAX_PLAYERS
from golfstat.rules.keys import KEYS

SOURCES = ("stock", "pile", "flip", "knock")
_STOCK, _PILE, _FLIP, _KNOCK = range(len(SOURCES))

TURN = record_type(
    number=np.int32,  # in the hole, by everybody
    player=np.uint8,
    seat=np.uint8,
    # What the player faced.
    layout=(np.uint8, LAYOUT_SIZE),
    cards=(np.uint8, LAYOUT_SIZE),  # the same slots, with the cards that the player has not seen
    filled=np.uint16,  # a bit for each slot that holds a card, as in the other sets of slots
    pile_top=np.uint8,
    face_down=np.uint8,
    showing=np.int16,
    best_other_showing=np.int16,
    # What they did.
    source=np.uint8,
    card=np.uint8,
    slot=np.uint8,
    discard=np.uint8,
    flip=np.uint8,
    placed=np.bool_,
    removed=np.uint16,
    then_knocks=np.bool_,
    closes=np.bool_,
    closer=np.uint8,  # afterwards
    reshuffles=np.uint8,
    # With hidden cards.
    also=np.uint16,
    matched=np.bool_,
    new_slot=np.uint8,  # the empty slot that the latest action filled, after a failed match or a wrong snap
    spied=np.uint8,
    power=record_type(name=np.uint8, slot=np.uint8, owner=np.uint8, owner_slot=np.uint8, swapped=np.bool_),
    snap=record_type(
        player=np.uint8,
        owner=np.uint8,
        owner_slot=np.uint8,
        card=np.uint8,
        right=np.bool_,
        gave=np.uint8,
        penalty=np.uint8,
    ),
)

HOLE = record_type(
    game=np.int64,
    rotation=np.int64,
    number=np.int64,
    flip_count=np.int64,  # in the opening
    turn_count=np.int64,
    pile=np.uint8,
    closer=np.uint8,
    end=np.uint8,
    ends_on_a_reshuffle=np.bool_,  # a draw found the stock empty, and the pile made no new one
    order=(np.uint8, MAX_PLAYERS),  # the players by seat. The rest are by player
    dealt=(np.uint8, (MAX_PLAYERS, LAYOUT_SIZE)),
    opening=(np.uint8, (MAX_PLAYERS, LAYOUT_SIZE)),  # the slots in the order that they were turned up
    opening_removed=(np.uint16, MAX_PLAYERS),
    scores=(np.int32, MAX_PLAYERS),
    layout_scores=(np.int32, MAX_PLAYERS),
    totals=(np.int32, MAX_PLAYERS),
)

_MOST_HOLES, _ENOUGH_TURNS = 8192, 100_000  # in a batch. The hole that reaches that many turns is played to its end
_MOST_TURNS = _ENOUGH_TURNS + MAX_PLAYERS * max(KEYS["turn_limit"].span or ()) + 1


def new_recorder(holes: int, turns: int, keeps_hands: bool) -> Record:
    """A record with room for so many holes and turns."""
    record = new_record(
        record_type(
            game=np.int64,  # where the next hole is played
            rotation=np.int64,
            is_mid_game=np.bool_,
            keeps_hands=np.bool_,
            hole_count=np.int64,
            turn_count=np.int64,
            blank=TURN,
            holes=(HOLE, holes),
            turns=(TURN, turns),
            hands=(np.uint8, (turns, MAX_HIDDEN_PLAYERS, LAYOUT_SIZE)),
        )
    )
    record["blank"]["card"] = record["blank"]["discard"] = record["blank"]["snap"]["penalty"] = DOWN
    record["keeps_hands"] = keeps_hands
    return record


class Recording(NamedTuple):
    """Some whole holes. The next recording overwrites them."""

    holes: NDArray[np.void]
    turns: NDArray[np.void]
    hands: NDArray[np.uint8]  # by turn, player and slot: the hidden cards afterwards, if they were asked for
    games_finished: int = 0


def record_games(lineup: Lineup, games: range, keeps_hands: bool = False) -> Iterator[Recording]:
    record, rows = new_recorder(_MOST_HOLES, _MOST_TURNS, keeps_hands), new_record(ROWS)
    record["game"], record["rotation"] = games.start, 1
    while record["game"] < games.stop:
        first_game = int(record["game"])
        with lineup.playing():
            was_legal = _record_holes(lineup.match, rows, record, games.stop)
        lineup.check(was_legal)
        holes, turns = record["holes"][: record["hole_count"]], record["turns"][: record["turn_count"]]
        yield Recording(holes, turns, record["hands"][: len(turns)], int(record["game"]) - first_game)


@kernel
def _record_holes(match: Record, rows: Record, record: Record, stop: int) -> bool:
    """Play on from where the last call left off, until the batch is full. Returns whether every move was legal."""
    record.hole_count = record.turn_count = 0
    while record.game < stop and record.hole_count < _MOST_HOLES and record.turn_count < _ENOUGH_TURNS:
        if not record.is_mid_game:
            begin_game(match, record.game, record.rotation)
            rows.size = 0
        record_deal(match, record)
        while match.table.shown.phase != OVER:
            if not record_step(match, record, ask(match)):
                return False
        record.is_mid_game = not record_result(match, record, rows)
        if not record.is_mid_game:
            record.game += record.rotation == match.rotations
            record.rotation = record.rotation % match.rotations + 1
    return True


@inlined
def _player_in(match: Record, seat: int) -> int:
    return 0 if seat == NOBODY else match.player_at[seat] + 1


@compiled
def record_deal(match: Record, record: Record) -> None:
    """Begin a hole, and write down its deal."""
    begin_hole(match)
    view, hole = match.table.shown, record.holes[record.hole_count]
    hole.game, hole.rotation, hole.number, hole.pile = match.game, match.rotation, match.hole, view.top
    hole.flip_count, hole.turn_count, hole.ends_on_a_reshuffle = 0, 0, False
    for seat in range(view.rules.players):
        store_cards(hole.dealt[match.player_at[seat]], cards_of(match.table.cards[seat]))
        hole.order[seat], hole.opening_removed[seat] = _player_in(match, seat), 0


@inlined
def record_step(match: Record, record: Record, action: int) -> bool:
    """Play an action, and write down what it did. Returns whether it was legal.

    A turn is counted once its powers and snaps are over. An opening flip is written as a turn too, but never counted.
    """
    table, view = match.table, match.table.shown
    hole, turn, phase, seat = record.holes[record.hole_count], record.turns[record.turn_count], view.phase, view.seat
    filled, placed, reshuffles, closer = view.filled[seat], table.placed[seat], table.reshuffles, view.closer
    if phase == OPENING or phase == CHOOSING:  # noqa: SIM109 (a tuple compiles to a loop)
        overwrite(turn, record.blank)
        _note_the_position(match, turn)
    _note_the_action(match, turn, action)
    if not step(match, action):
        return False
    if phase == OPENING:
        _note_the_opening(match, hole, turn)
        return True
    turn.placed |= table.placed[seat] != placed
    turn.reshuffles += table.reshuffles - reshuffles
    turn.closes |= closer == NOBODY and view.closer == turn.seat - 1
    _note_the_outcome(match, turn, action, seat, view.filled[seat] & ~filled)
    if action == DRAW and view.phase == OVER:  # there was nothing to draw, so this is no turn
        hole.ends_on_a_reshuffle = turn.reshuffles > 0
    elif view.phase == CHOOSING or view.phase == OVER:
        for other in range(view.rules.players if record.keeps_hands else 0):
            store_cards(record.hands[record.turn_count, match.player_at[other]], cards_of(table.cards[other]))
        hole.turn_count, record.turn_count = hole.turn_count + 1, record.turn_count + 1
        turn.number = hole.turn_count
    return True


@inlined
def record_result(match: Record, record: Record, rows: Record) -> bool:
    """Score the hole, and write down its result. Returns whether the game is over."""
    hole, first_row = record.holes[record.hole_count], rows.size
    is_over = finish_hole(match, rows)
    hole.closer, hole.end = _player_in(match, match.table.shown.closer), match.table.end
    for player in range(match.table.shown.rules.players):
        row = first_row + player
        hole.scores[player], hole.layout_scores[player] = rows.score[row], rows.layout_score[row]
        hole.totals[player] = rows.total[row]
    record.hole_count += 1
    return is_over


@compiled
def _note_the_opening(match: Record, hole: Record, turn: Record) -> None:
    """The last flip may choose who starts, and so renumber the seats."""
    view = match.table.shown
    for seat in range(view.rules.players):
        hole.order[seat] = _player_in(match, seat)
        if hole.order[seat] == turn.player:
            turn.removed = turn.filled & ~view.filled[seat]
    hole.opening[turn.player - 1, hole.flip_count % view.rules.opening_flips] = turn.flip
    hole.opening_removed[turn.player - 1] |= turn.removed
    hole.flip_count += 1


@inlined
def _note_the_position(match: Record, turn: Record) -> None:
    view, lowest = match.table.shown, np.iinfo(np.int16).max
    turn.player, turn.seat, turn.pile_top = _player_in(match, view.seat), view.seat + 1, view.top
    store_cards(turn.layout, cards_of(view.faces[view.seat]))
    store_cards(turn.cards, cards_of(match.table.cards[view.seat]))
    turn.filled = view.filled[view.seat]
    turn.face_down = bits_in(matches(turn.layout, DOWN) & turn.filled)
    for seat in range(view.rules.players if view.phase == CHOOSING else 0):
        showing = layout_score(view.rules, view.faces[seat])
        turn.showing, lowest = (showing, lowest) if seat == view.seat else (turn.showing, min(lowest, showing))
    turn.best_other_showing = lowest


@inlined
def _note_the_action(match: Record, turn: Record, action: int) -> None:
    """Call this before the action is played, while its cards are still where they were."""
    view, verb, slot = match.table.shown, action & VERB_MASK, action & SLOT_MASK
    if view.phase == CHOOSING:
        turn.source = _STOCK if verb == DRAW else _PILE if verb == TAKE else _FLIP if verb == FLIP else _KNOCK
    if verb == TAKE or verb == PLACE:  # noqa: SIM109 (a tuple compiles to a loop)
        turn.card = view.top if verb == TAKE else view.held
        turn.slot, turn.discard, turn.also = slot + 1, match.table.cards[view.seat, slot], action >> ALSO_AT
    elif verb == FLIP:
        turn.flip = slot + 1
    elif verb == CALL:
        turn.then_knocks = view.phase != CHOOSING
    elif verb >= PEEK:
        _note_a_power_or_snap(match, turn, action)


@compiled
def _note_a_power_or_snap(match: Record, turn: Record, action: int) -> None:
    view, verb, slot = match.table.shown, action & VERB_MASK, (action & SLOT_MASK) + 1
    if their_seat(action) >= view.rules.players:  # the action is illegal
        return
    owner, owner_slot = _player_in(match, their_seat(action)), their_slot(action) + 1
    card = match.table.cards[their_seat(action), their_slot(action)]
    if verb == GIVE:
        turn.snap.gave = slot
    elif verb == SNAP:
        turn.snap.player, turn.snap.owner, turn.snap.owner_slot = _player_in(match, view.seat), owner, owner_slot
        turn.snap.card = card
    else:
        turn.power.name, turn.power.swapped = view.rules.power[view.top], verb == SWAP
        turn.power.slot = 0 if verb == SPY else slot
        turn.power.owner, turn.power.owner_slot = (0, 0) if verb == PEEK else (owner, owner_slot)
        turn.spied = card


@inlined
def _note_the_outcome(match: Record, turn: Record, action: int, seat: int, new_slots: int) -> None:
    """Call this after the action is played. `new_slots` has a bit for any slot that it added to the seat's layout."""
    view = match.table.shown
    turn.closer, turn.new_slot = _player_in(match, view.closer), bits_in(new_slots - 1) + 1 if new_slots else 0
    if view.rules.removes_columns:
        turn.removed = turn.filled & ~view.filled[seat]
    if action == DRAW:
        turn.card = turn.discard = view.held
    elif action >> ALSO_AT:
        turn.matched = view.filled[seat] & turn.also == 0
        turn.discard = turn.discard if turn.matched else view.top
    elif action & VERB_MASK == SNAP:
        turn.snap.right = view.filled[their_seat(action)] >> their_slot(action) & 1 == 0
        turn.snap.penalty = match.table.cards[seat, turn.new_slot - 1] if new_slots else DOWN
