"""A run's rows and moves as lazy frames. Collecting one plays its games again, a batch at a time."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl
from polars.io.plugins import register_io_source

from golfstat.common.errors import InputError
from golfstat.runs.plan import Plan, Table
from golfstat.simulation.batch import Batch, expert_column, games_at_a_time, play
from golfstat.simulation.progress import Progress
from golfstat.simulation.replay_check import first_departure
from golfstat.simulation.seating import lineup_for
from golfstat.simulation.warmup import WarmUps, warm_ups_for, with_stand_ins

if TYPE_CHECKING:
    from golfstat.engine.recording import Recording

Batches = Callable[[Collection[str]], Iterator[pl.DataFrame]]  # given the columns that are needed

_STRATEGY_DIFFERS = (
    "A strategy may keep something from one game to the next, or use other random numbers than view.rng."
)


@dataclass(frozen=True)
class Selection:
    """Some of a run's games, at some of its tables."""

    plan: Plan
    tables: Sequence[Table]
    games: Sequence[range]
    folder: Path  # of the run
    progress: Progress
    may_differ: bool  # whether a user's strategy plays, or other code played the run
    release: str  # the one that played it

    @property
    def game_count(self) -> int:
        return len(self.tables) * sum(map(len, self.games))

    @property
    def warm_ups(self) -> WarmUps:
        stand_ins = {table.arm.rules.form.family.name: with_stand_ins(table) for table in self.tables}
        recorders = {f"recording-{family}": partial(_record_a_game, table) for family, table in stand_ins.items()}
        return {**warm_ups_for(self.tables), **recorders}

    def recordings(self, keeps_hands: bool = False) -> Iterator[tuple[Table, "Recording"]]:
        from golfstat.engine.recording import record_games  # it loads numba

        for table in self.tables:
            lineup = lineup_for(table, self.plan.seed, self.plan.seating == "shuffle")
            for games in self.games:
                for recording in record_games(lineup, games, keeps_hands and table.arm.rules.form.hidden):
                    self._refuse_unless_the_runs_own(table, recording)
                    yield table, recording

    def _refuse_unless_the_runs_own(self, table: Table, recording: "Recording") -> None:
        """Refuse games that differ from the saved rows. Only a selection that `may_differ` is checked."""
        game = first_departure(self.folder, self.plan.tables.index(table), recording) if self.may_differ else None
        if game:
            cause = _STRATEGY_DIFFERS if self.plan.sources else f"Use golfstat {self.release} to replay it."
            raise InputError(
                f"Game {game:,} came out differently from the run's, so its moves cannot be shown. {cause}"
            )

    def move_schema(self) -> pl.Schema:
        from golfstat.game.move_table import COLUMNS, HIDDEN_CARD_COLUMNS

        columns = COLUMNS | (HIDDEN_CARD_COLUMNS if any(arm.rules.form.hidden for arm in self.plan.arms) else {})
        labels = {"arm": pl.String, **({"among": pl.String} if self.plan.among else {}), "players": pl.Int64}
        expert = {"expert": pl.Int64} if self.plan.panel > 1 else {}
        return pl.Schema(labels | {name: dtype for name, (dtype, _) in columns.items()} | expert)

    def move_batches(self, wanted: Collection[str]) -> Iterator[pl.DataFrame]:
        from golfstat.game.move_table import move_table

        for table, recording in self.recordings():
            moves = move_table(recording, table.arm.rules, {"game", *wanted})
            self.progress.advance(recording.games_finished, len(recording.holes))
            yield moves.select(
                *_labels(table), pl.lit(table.players, pl.Int64).alias("players"), pl.all(), *expert_column(table)
            )

    def row_batches(self) -> Iterator[pl.DataFrame]:
        """The rows just as they would have been saved, with all their columns."""
        for table in self.tables:
            size, shuffle = games_at_a_time(table), self.plan.seating == "shuffle"
            for games in (span[start : start + size] for span in self.games for start in range(0, len(span), size)):
                files = play(Batch(table, games, self.plan.seed, shuffle, keep_rows=True)).rows
                yield from map(pl.read_parquet, files.values())


def lazily(batches: Batches, schema: pl.Schema) -> pl.LazyFrame:
    def scan(
        columns: list[str] | None, predicate: pl.Expr | None, row_count: int | None, _: int | None
    ) -> Iterator[pl.DataFrame]:
        selected = schema.names() if columns is None else columns
        for whole in batches({*selected, *([] if predicate is None else predicate.meta.root_names())}):
            batch = whole if row_count is None else whole.head(row_count)
            yield (batch if predicate is None else batch.filter(predicate)).select(selected)
            if row_count is not None and not (row_count := row_count - batch.height):
                return

    return register_io_source(scan, schema=schema, is_pure=True)


def _record_a_game(table: Table) -> None:
    from golfstat.engine.recording import record_games

    next(record_games(lineup_for(table, seed=0, shuffle_seating=False), range(1, 2)))


def _labels(table: Table) -> list[pl.Expr]:
    return [pl.lit(text).alias(name) for name, text in (("arm", table.arm.name), ("among", table.among)) if text]
