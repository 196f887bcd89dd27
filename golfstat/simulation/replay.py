"""Playing a run's games again, for its rows and moves as lazy frames.

Another golfstat may have played the run, and a user's strategy may not play the same way twice. So what is played again
is held against what was saved.
"""

import itertools
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl
from polars.io.plugins import register_io_source

from golfstat.common.errors import InputError
from golfstat.common.text import counted
from golfstat.engine import GROUPS
from golfstat.runs.plan import Plan, Table
from golfstat.runs.rows import rows_files
from golfstat.runs.run import Run
from golfstat.runs.strategy_copies import refuse_unless_trusted
from golfstat.runs.sums import KEYS, TOTALS, at_table, compact, merged
from golfstat.simulation.batch import batches_at, expert_column, full_batches, lineup_for, play
from golfstat.simulation.executors import ExecutorSetup, play_in_order
from golfstat.simulation.pool import InProcess
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import WarmUps, warm_up, warm_ups_for, with_stand_ins
from golfstat.strategies.python.source import Source

if TYPE_CHECKING:
    from golfstat.engine.recording import Recording


Batches = Callable[[Collection[str]], Iterator[pl.DataFrame]]  # given the columns that are needed

_STRATEGY_DIFFERS = (
    "A strategy may keep something from one game to the next, or use other random numbers than view.rng."
)

_HOLE = ("game", "rotation", "hole")
_MOST_WORK = 40  # in full batches, which is a few seconds

_ON_THREADS = ExecutorSetup(partial(InProcess, 2), in_flight=4)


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
            for batch in batches_at(self.plan, table, self.games, keep_rows=True):
                yield from map(pl.read_parquet, play(batch).rows.values())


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


def refuse_if_it_plays_differently(
    run: Run,
    tables: Sequence[Table],
    wanted: Sequence[range],
    setup: ExecutorSetup,
    progress: Progress,
    with_luck: bool = True,
) -> None:
    """If other code played the run, play some of it again and hold the result against its sums.

    That is all of a short run. Of a long one it is a few whole groups of games, those of the `wanted` games first.
    Where that leaves a wanted game unchecked, the user is warned. Moves do not depend on who judged their luck.
    """
    if run.manifest.is_of_this_code:
        return
    spans = _games_to_check(run.games, tables, wanted)
    # No release could repeat a strategy that makes its own random numbers.
    repeatable = [table for table in tables if not any(source.seems_unseeded for source in _sources(table))]
    for table in repeatable if run.games else []:
        finished = play_in_order(batches_at(run.plan, table, spans, keep_rows=False), setup)
        with closing(finished):
            again = compact(merged(played.sums for _, played in finished))
        if _differ(
            again if with_luck else again.remove(metric="strokes_lost_adjusted"), run.sums.filter(at_table(table))
        ):
            where = f"{table.arm.name} with {table.players} players" + (f" among {table.among}" if table.among else "")
            cause = ", perhaps because its strategy keeps something from game to game" if _sources(table) else ""
            raise run.manifest.plays_differently(run.folder, f"its games came out otherwise for {where}{cause}")
    checked = sum(map(len, spans)) if repeatable == list(tables) else 0
    is_covered = checked and all(
        span[-1] <= run.games
        and (checked == run.games or all(any(game in each for each in spans) for game in span[:GROUPS]))
        for span in wanted
    )
    if not is_covered:
        progress.warn(
            f"another version of golfstat played this run. {counted(checked, 'game')} of its {run.games:,} "
            "came out the same here, but a rare difference in the others cannot be ruled out."
        )


def _sources(table: Table) -> list[Source]:
    return [spec.source for spec in table.arm.strategies if spec.source]


def _games_to_check(games: int, tables: Sequence[Table], wanted: Sequence[range]) -> list[range]:
    if full_batches(tables, games) <= _MOST_WORK:
        return [range(1, games + 1)]
    count = max(int(_MOST_WORK / full_batches(tables, games // GROUPS + 1)), 1)
    numbers = itertools.chain(*(span[:GROUPS] for span in wanted), range(1, GROUPS + 1))
    firsts = [first for first in dict.fromkeys((game - 1) % GROUPS + 1 for game in numbers) if first <= games]
    return [range(first, games + 1, GROUPS) for first in firsts[:count]]


def _differ(again: pl.DataFrame, stored: pl.DataFrame) -> bool:
    """Whether any sum that both have differs. Histograms are left out, since they have other groups."""
    both = again.filter(pl.col("bin").is_null()).join(stored, on=list(KEYS), nulls_equal=True)
    return both.is_empty() or any((both[total] != both[f"{total}_right"]).any() for total in TOTALS)


def first_departure(folder: Path, table: int, recording: "Recording") -> int | None:
    """The first game whose scores differ from the saved rows. None if there is none, or if no rows can be read."""
    from golfstat.game.move_table import hole_scores

    again, files = hole_scores(recording), rows_files(folder, table)
    first, last = again["game"][0], again["game"][-1]
    start = max((game for game in files if game <= first), default=first)
    try:
        saved = pl.concat(
            pl.read_parquet(path, glob=False, columns=[*_HOLE, "player", "score"])
            for game, path in files.items()
            if start <= game <= last
        )
    except (OSError, ValueError, pl.exceptions.PolarsError):
        return None
    differing = saved.join(again, on=[*_HOLE, "player"]).filter(pl.col("score") != pl.col("score_right"))
    return min(differing["game"], default=None)


def select_games(
    run: Run, tables: Sequence[Table], games: Sequence[range], trust: bool, progress: Progress
) -> Selection:
    """Some of a run's games, ready to be played again. Python code that this process has not played needs `trust`."""
    run.manifest.refuse_if_outdated(run.folder)
    refuse_unless_trusted(run.plan, run.folder, trust or run.was_played_here)
    may_differ = bool(run.plan.sources) or not run.manifest.is_of_this_code
    selection = Selection(run.plan, tables, games, run.folder, progress, may_differ, run.manifest.release)
    for source in run.plan.sources:
        has_changed = source.has_changed
        if has_changed or source.seems_unseeded:
            why = f"{source.name} has changed since the run" if has_changed else "a strategy seems not to use view.rng"
            progress.warn(f"{why}, so this replay may not be the run.")
    warm_up(selection.warm_ups, progress)
    with redirect_stdout(sys.stderr):  # a user's strategy may print
        refuse_if_it_plays_differently(run, tables, games, _ON_THREADS, progress, with_luck=False)
    return selection
