"""Whole games: who sits where, the rotating deal, the totals, and the loop that plays games into rows."""

import numpy as np

from golfstat.engine import MAX_PANEL, expert_of
from golfstat.engine.actions import NOBODY, OPENING, OVER, rotate
from golfstat.engine.family import apply, deal, seat_the_highest, settle
from golfstat.engine.jit.compiler import Record, call_at, compiled, inlined, kernel, record_type
from golfstat.engine.rng import FIRST_SEAT, RNG, SEATING, hole_address, random_below, start
from golfstat.engine.rows import CAPACITY, share_the_win
from golfstat.engine.rulebook import CLOSER_STARTS, LOWEST_WINNER_STARTS, NEXT_STARTS, OFF
from golfstat.rules.games import MAX_PLAYERS

PLAYER = record_type(
    choose=np.uint64,  # the addresses of the strategy's kernel and of its state
    state=np.uint64,
    on_hole_end=np.uint64,  # the address of a callback, or 0
    score=np.int64,  # in the hole that has just ended, for that callback
    total=np.int64,
    falls=np.int64,  # how often that total has been halved
)

LOGGED = record_type(action=np.uint32, player=np.uint8, top=np.uint8)  # `top` is the pile's top before the move
LOG_SIZE = 1 << 20  # the longest hole that the rules allow


def match_type(table: np.dtype[np.void]) -> np.dtype[np.void]:
    """The record type of a game in play on this type of table.

    Games, rotations and holes count from 1 here, as they do in the rows. Players count from 0.
    """
    return record_type(
        table=table,
        seed=np.int64,
        rotations=np.int64,
        shuffle_seating=np.bool_,
        game=np.int64,
        rotation=np.int64,
        hole=np.int64,
        players=(PLAYER, MAX_PLAYERS),
        panel=np.int64,  # how many sets of states take turns, game by game
        states=(np.uint64, (MAX_PANEL, MAX_PLAYERS)),
        ring=(np.uint8, MAX_PLAYERS),  # the players, in order round the table
        dealer=np.int64,  # a place in the ring
        player_at=(np.uint8, MAX_PLAYERS),  # by seat, in this hole
        awaits_starter=np.bool_,  # whether the opening flips have yet to decide who moves first
        rng=(RNG, MAX_PLAYERS),  # one for each seat, so that identical players get identical results
        seating_rng=RNG,
        tells_hole_ends=np.bool_,  # whether any player has a callback for that
        log_room=np.int64,  # 0, unless a strategy wants to know this hole's moves
        log_size=np.int64,
        log=(LOGGED, LOG_SIZE),
    )


ILLEGAL_MOVE = -1

_expert_of = inlined(expert_of)


@kernel
def play_games(match: Record, rows: Record, first_game: int, games: int, stride: int) -> int:
    """Overwrite `rows` with as many of these games as are sure to fit. Returns how many, or ILLEGAL_MOVE."""
    rules = match.table.shown.rules
    longest_game = match.rotations * rules.holes * rules.players
    rows.size = played = 0
    while played < games and rows.size + longest_game <= CAPACITY:
        for rotation in range(1, match.rotations + 1):
            if not _play_game(match, rows, first_game + played * stride, rotation):
                return ILLEGAL_MOVE
        played += 1
    return played


@inlined
def _play_game(match: Record, rows: Record, game: int, rotation: int) -> bool:
    begin_game(match, game, rotation)
    while True:
        begin_hole(match)
        if match.awaits_starter and not _play_the_opening(match):
            return False
        while match.table.shown.phase != OVER:  # this is `step`, without a test that would slow every move
            action = ask(match)
            log_move(match, action)
            if not apply(match.table, action):
                return False
        if finish_hole(match, rows):
            return True


@compiled
def _play_the_opening(match: Record) -> bool:
    """Play until the starter is known. Returns whether every move was legal."""
    is_legal = True
    while is_legal and match.awaits_starter:
        is_legal = step(match, ask(match))
    return is_legal


@inlined
def begin_game(match: Record, game: int, rotation: int) -> None:
    match.game, match.rotation, match.hole = game, rotation, 0
    match.dealer = (game - 1) + (rotation - 1)  # the first deal moves on with each game and each rotation
    start(match.seating_rng, hole_address(match.seed, game, 0), SEATING)
    for player in range(match.table.shown.rules.players):
        match.players[player].state = match.states[_expert_of(game, match.panel), player]
        match.players[player].total = match.players[player].falls = 0
        chair = random_below(match.seating_rng, player + 1) if match.shuffle_seating else player
        match.ring[player] = match.ring[chair]
        match.ring[chair] = player


@inlined
def begin_hole(match: Record) -> None:
    players = match.table.shown.rules.players
    match.hole, match.log_size = match.hole + 1, 0
    address = hole_address(match.seed, match.game, match.hole)
    chair = match.dealer % players
    for seat in range(players):
        chair = chair + 1 if chair + 1 < players else 0
        match.player_at[seat] = match.ring[chair]
        start(match.rng[seat], address, FIRST_SEAT + seat)
    deal(match.table, address)
    match.awaits_starter = match.table.shown.rules.highest_starts and match.hole == 1


@inlined
def ask(match: Record) -> int:
    """The action of the player to move, who is handed the view and never the table."""
    view = match.table.shown
    player = match.players[match.player_at[view.seat]]
    return call_at(player.choose, (view, player.state, match.rng[view.seat]))


@inlined
def step(match: Record, action: int) -> bool:
    """Play an action for the player to move. Returns whether it was legal."""
    log_move(match, action)
    is_legal = apply(match.table, action)
    if match.awaits_starter and match.table.shown.phase != OPENING:
        _seat_the_starter(match)
    return is_legal


@compiled
def _seat_the_starter(match: Record) -> None:
    players, starter = match.table.shown.rules.players, seat_the_highest(match.table)
    rotate(match.player_at, players, starter)
    rotate(match.rng["state"], players, starter)
    match.dealer, match.awaits_starter = match.dealer + starter, False


@inlined
def log_move(match: Record, action: int) -> None:
    """Append an action to the hole's log. Call this before applying it, while the pile's old top is still known."""
    if match.log_size < match.log_room:
        entry, view = match.log[match.log_size], match.table.shown
        entry.action, entry.player, entry.top = action, match.player_at[view.seat], view.top
        match.log_size += 1


@inlined
def finish_hole(match: Record, rows: Record) -> bool:
    """Score the hole and append its rows. Returns whether the game is over."""
    rules, first = match.table.shown.rules, rows.size
    settle(match.table, rows, first, match.player_at)
    if match.tells_hole_ends:
        _tell_the_end(match, rows, first)
    past_target = False
    for player in range(rules.players):
        _write_standing(match, rows, first + player, player)
        past_target |= match.players[player].total > rules.play_to
    match.dealer += _next_starter(match, rows, first)
    over = past_target or match.hole == rules.holes
    if over:
        _settle_game(match, rows, first, rules.play_to != OFF and not past_target)
    rows.size += rules.players
    return over


@compiled
def _tell_the_end(match: Record, rows: Record, first: int) -> None:
    players = match.table.shown.rules.players
    for player in range(players):
        match.players[player].score = rows.score[first + player]
    for player in range(players):
        if match.players[player].on_hole_end:
            call_at(match.players[player].on_hole_end, (match,))


@inlined
def _next_starter(match: Record, rows: Record, first: int) -> int:
    """The seat, in the hole just scored, of the player who starts the next."""
    view = match.table.shown
    if view.rules.starter == NEXT_STARTS:
        return 1
    if view.rules.starter == CLOSER_STARTS:
        return 1 if view.closer == NOBODY else view.closer
    starter, lowest = 0, np.iinfo(np.int64).max
    for seat in range(view.rules.players):
        row = first + match.player_at[seat]
        total = rows.total[row] if view.rules.starter == LOWEST_WINNER_STARTS else 0
        if rows.hole_share[row] and total < lowest:
            starter, lowest = seat, total
    return starter


@inlined
def _write_standing(match: Record, rows: Record, row: int, player: int) -> None:
    rules, standing = match.table.shown.rules, match.players[player]
    standing.total += rows.score[row]
    if standing.total == rules.play_to and standing.falls < rules.falls:
        standing.total, standing.falls = standing.total // 2, standing.falls + 1
    rows.game[row], rows.rotation[row], rows.hole[row] = match.game, match.rotation, match.hole
    rows.player[row], rows.total[row] = player + 1, match.players[player].total
    rows.last_hole[row] = rows.unfinished[row] = rows.game_share[row] = rows.halfway_share[row] = 0


@inlined
def _settle_game(match: Record, rows: Record, first: int, unfinished: bool) -> None:
    """The last hole's rows say who won, and who led at halfway."""
    players = match.table.shown.rules.players
    for row in range(first, first + players):
        rows.last_hole[row], rows.unfinished[row] = True, unfinished
    share_the_win(rows.total, first, rows.game_share, first, players)
    halfway = match.hole // 2
    if halfway:
        share_the_win(rows.total, first - (match.hole - halfway) * players, rows.halfway_share, first, players)
