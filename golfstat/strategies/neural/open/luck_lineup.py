"""Games that are played as any others are, with the luck of each hole written beside its rows."""

from collections.abc import Iterator, Sequence

import numpy as np

from golfstat.engine import LUCK_UNIT
from golfstat.engine.actions import OVER
from golfstat.engine.game_loop import ILLEGAL_MOVE, ask, begin_game, begin_hole, finish_hole, step
from golfstat.engine.jit.compiler import Record, inlined, kernel, new_record, record_type
from golfstat.engine.lineup import Bot, Columns, Lineup
from golfstat.engine.rows import CAPACITY
from golfstat.rules.games import MAX_PLAYERS
from golfstat.rules.model import Rules
from golfstat.strategies.neural.open.luck import LUCK, judge_after, judge_before, judge_the_deal

_RECORD = record_type(
    luck=LUCK,
    by_player=(np.float64, MAX_PLAYERS),  # in this hole. The opening can renumber the seats
    column=(np.int32, CAPACITY),  # by row, in LUCK_UNITs: the strokes that luck added, against the table's mean
)


class LuckLineup(Lineup):
    """A lineup whose rows have a column `luck`. The `judge` is an expert's bot that does not play."""

    def __init__(
        self, rules: Rules, bots: Sequence[Bot | None], seed: int, rotations: int, shuffle: bool, judge: Bot
    ) -> None:
        super().__init__(rules, bots, seed, rotations, shuffle)
        self._judge, self._record = judge, new_record(_RECORD)

    def play(self, games: range) -> Iterator[Columns]:
        for columns in super().play(games):
            yield columns | {"luck": self._record["column"][: len(columns["game"])]}

    def _play_games(self, rows: Record, games: range) -> int:
        return _play_games(self.match, rows, self._judge.state, self._record, games.start, len(games), games.step)


@kernel
def _play_games(
    match: Record, rows: Record, turn: Record, record: Record, first_game: int, games: int, stride: int
) -> int:
    """As `game_loop.play_games`, which is kept apart so that it stays quick."""
    rules = match.table.shown.rules
    rows.size = played = 0
    while played < games and rows.size + match.rotations * rules.holes * rules.players <= CAPACITY:
        for rotation in range(1, match.rotations + 1):
            begin_game(match, first_game + played * stride, rotation)
            is_over = False
            while not is_over:
                if not _play_hole(match, turn, record):
                    return ILLEGAL_MOVE
                _write_column(record, rows.size, rules.players)
                is_over = finish_hole(match, rows)
        played += 1
    return played


@inlined
def _play_hole(match: Record, turn: Record, record: Record) -> bool:
    """Returns whether every move was legal."""
    begin_hole(match)
    judge_the_deal(record.luck, turn, match.table)
    while match.table.shown.phase != OVER:
        action = ask(match)
        judge_before(record.luck, turn, match.table, action)
        _credit_the_players(match, record)
        if not step(match, action):
            return False
        judge_after(record.luck, turn, match.table)
    _credit_the_players(match, record)
    return True


@inlined
def _credit_the_players(match: Record, record: Record) -> None:
    for seat in range(match.table.shown.rules.players):
        record.by_player[match.player_at[seat]] += record.luck.by_seat[seat]
        record.luck.by_seat[seat] = 0.0


@inlined
def _write_column(record: Record, first: int, players: int) -> None:
    for player in range(players):
        record.column[first + player] = round(LUCK_UNIT * record.by_player[player] * (players - 1) / players)
        record.by_player[player] = 0.0
