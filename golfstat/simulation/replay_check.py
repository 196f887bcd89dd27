"""Whether games that are played again are the run's own.

Another golfstat may have played the run, and a user's strategy may not play the same way twice.
"""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from golfstat.common.text import counted
from golfstat.engine import GROUPS
from golfstat.runs.plan import Table
from golfstat.runs.run import Run
from golfstat.runs.store import rows_files
from golfstat.runs.sums import KEYS, TOTALS, at_table, compact, merged
from golfstat.simulation.batch import Batch, full_batches, games_at_a_time
from golfstat.simulation.dispatch import play_in_order
from golfstat.simulation.executors import ExecutorSetup
from golfstat.simulation.progress import Progress
from golfstat.strategies.python.source import Source

if TYPE_CHECKING:
    from golfstat.engine.recording import Recording

_HOLE = ("game", "rotation", "hole")
_MOST_WORK = 40  # in full batches, which is a few seconds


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
        finished = play_in_order(_batches(run, table, spans), setup.start, setup.in_flight)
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
        progress.note(
            f"Warning: another version of golfstat played this run. {counted(checked, 'game')} of its {run.games:,} "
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


def _batches(run: Run, table: Table, spans: Sequence[range]) -> Iterator[Batch]:
    size, shuffle = games_at_a_time(table), run.plan.seating == "shuffle"
    for span in spans:
        yield from (
            Batch(table, span[at : at + size], run.plan.seed, shuffle, False) for at in range(0, len(span), size)
        )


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
