"""A batch: some games at one table. Playing it depends on nothing else, so any worker may, at any time.

Seating a batch's strategies is where a process first loads numba and the kernels.
"""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

from golfstat.analysis.precision import FEWEST_GAMES
from golfstat.analysis.tally import tally
from golfstat.engine import ENDS, expert_of
from golfstat.rules.games import MAX_HOLES
from golfstat.rules.model import Rules
from golfstat.runs.plan import Plan, Table
from golfstat.runs.rows import as_parquet
from golfstat.runs.sums import merged
from golfstat.strategies.neural.store import shipped_text
from golfstat.strategies.spec import Spec, builtin_spec, new_bot

if TYPE_CHECKING:
    from golfstat.engine.lineup import Bot, Columns, Lineup


ROWS_IN_A_BATCH = 290_000  # enough to hide polars' overheads, few enough to stay in the processor's cache

_NOT_SAVED = "idle_turns"  # The stored rows have no such column, and all the files of a run must agree.
_SETTING_UP = 0.1  # what a table costs however few its games, as a share of a full batch
_LUCK_EFFORT = 150  # as `Spec.effort` counts

LOADING = threading.RLock()  # kernels load one thread at a time, since each moves numba's cache folder


@dataclass(frozen=True)
class Batch:
    table: Table
    games: range
    seed: int
    shuffle_seating: bool
    keep_rows: bool


@dataclass(frozen=True)
class BatchResult:
    sums: pl.DataFrame
    holes: int
    rows: dict[int, bytes]  # Parquet files, by their first game


class Regret(NamedTuple):
    """The margins that player 1 really had in some holes, and the tallies of `neural.regret`."""

    margins: NDArray[np.float64]
    total: float
    exact: float
    estimated: float
    blunders: float


def games_in_a_batch(plan: Plan) -> int:
    """The same for every table, so that the arms keep in step. Slow players get fewer, so that none takes long."""
    return min(map(games_at_a_time, plan.tables))


def games_at_a_time(table: Table) -> int:
    return max(ROWS_IN_A_BATCH // _weight_of_a_game(table), 1)


def batches(plan: Plan, first_game: int, size: int) -> Iterator[Batch]:
    """The batches of a plan, in rounds: the first games at every table, then the next, and so on."""
    tables, shuffle = plan.tables, plan.seating == "shuffle"
    for games in _rounds(plan, first_game, size):
        yield from (Batch(table, games, plan.seed, shuffle, not plan.summary_only) for table in tables)


def batches_at(plan: Plan, table: Table, spans: Iterable[range], keep_rows: bool) -> Iterator[Batch]:
    """The batches that play some games of one table again."""
    size, shuffle = games_in_a_batch(plan), plan.seating == "shuffle"
    for span in spans:
        yield from (
            Batch(table, span[at : at + size], plan.seed, shuffle, keep_rows) for at in range(0, len(span), size)
        )


def _rounds(plan: Plan, first_game: int, size: int) -> Iterator[range]:
    """The games of each round of batches.

    A run to a precision may stop after any. So they start small, and end at the same games whenever it began.
    """
    start = 1 if plan.precision else first_game
    while start <= plan.games:
        stop = start + (min(size, max(FEWEST_GAMES // 2, start // 4)) if plan.precision else size)
        if games := range(max(start, first_game), min(stop, plan.games + 1)):
            yield games
        start = stop


def likely_rows(plan: Plan, games: int) -> int:
    return games * sum(map(_rows_in_a_game, plan.tables))


def full_batches(tables: Sequence[Table], games: int) -> float:
    """How much work these games are at these tables. A full batch takes about a tenth of a second."""
    return sum(games * _weight_of_a_game(table) / ROWS_IN_A_BATCH + _SETTING_UP for table in tables)


def play(batch: Batch) -> BatchResult:
    table = batch.table
    sums, holes, files = [], 0, {}
    for rows in rows_of(batch):
        sums.append(tally(rows, table))
        holes += rows.height // table.players
        if batch.keep_rows:
            files[rows["game"][0]] = as_parquet(rows.drop(_NOT_SAVED), table.arm.name, table.among)
    return BatchResult(sums[0] if len(sums) == 1 else merged(sums), holes, files)


def rows_of(batch: Batch) -> Iterator[pl.DataFrame]:
    """A batch's rows, some whole games at a time. Each frame is overwritten by the next."""
    for columns in lineup_for(batch.table, batch.seed, batch.shuffle_seating).play(batch.games):
        yield _frame(columns, batch.table)


def regret_in(batch: Batch) -> tuple[Regret, int]:
    """What player 1's moves lose, as the table's expert judges them, and the holes played."""
    table, rules = batch.table, batch.table.arm.rules
    with LOADING:
        from golfstat.engine.lineup import Lineup
        from golfstat.strategies.neural.judging import Judge

        first, *others = (bot_at(table, spec) for spec in table.lineup)
        player = Judge(rules, bot_at(table, builtin_spec("expert"))).watching(first)
    lineup = Lineup(rules, [player, *others], batch.seed, table.rotations, batch.shuffle_seating)
    scores = np.concatenate(
        [rows["score"].reshape(-1, table.players).astype(float) for rows in lineup.play(batch.games)]
    )
    tallies = (float(player.state["regret"][name]) for name in Regret._fields[1:])
    return Regret(scores[:, 0] - scores[:, 1:].mean(axis=1), *tallies), len(scores)


def _weight_of_a_game(table: Table) -> int:
    effort = max(spec.effort for spec in table.arm.strategies) + (_LUCK_EFFORT if table.arm.luck_adjusted else 0)
    return _rows_in_a_game(table) * max(effort // 4, 1)


def _rows_in_a_game(table: Table) -> int:
    return table.players * table.rotations * likely_holes(table.arm.rules)


def likely_holes(rules: Rules) -> int:
    if rules.holes != "off":
        return rules.holes
    return min(max(int(rules.play_to) // 10, 9), MAX_HOLES)


def _frame(columns: "Columns", table: Table) -> pl.DataFrame:
    end = pl.col("end").cat.to(pl.Enum(ENDS))
    return pl.DataFrame(columns).with_columns(end, *expert_column(table), players=table.players)


def expert_column(table: Table) -> list[pl.Expr]:
    """In a run with a panel, the column that says which expert played. It is null at a table of other players."""
    if len(table.experts) == 1:
        return []
    expert = expert_of(pl.col("game"), table.panel) + 1 if table.seats_experts else pl.lit(None)
    return [expert.cast(pl.Int64).alias("expert")]


def lineup_for(table: Table, seed: int, shuffle_seating: bool) -> "Lineup":
    bots = {spec: _panel_at(table, spec) for spec in set(table.lineup)}
    return lineup_of([bots[spec] for spec in table.lineup], table, seed, shuffle_seating)


def lineup_of(bots: Sequence["Bot | None"], table: Table, seed: int, shuffle_seating: bool) -> "Lineup":
    seating = (table.arm.rules, bots, seed, table.rotations, shuffle_seating)
    with LOADING:
        from golfstat.engine.lineup import Lineup

        if table.arm.luck_adjusted:
            from golfstat.strategies.neural.open.luck_lineup import LuckLineup

            return LuckLineup(*seating, judge=bot_at(table, builtin_spec("expert")))
    return Lineup(*seating)


def _panel_at(table: Table, spec: Spec) -> "Bot":
    others = range(2, table.panel + 1) if spec.uses_the_tables_expert else ()
    first = bot_at(table, spec)
    return replace(first, alternates=[bot_at(table, spec, number) for number in others]) if others else first


def bot_at(table: Table, spec: Spec, number: int = 1) -> "Bot":
    """A strategy's bot. If it uses the table's expert, `number` says which of the panel."""
    rules, players = table.arm.rules, table.players
    if spec.uses_the_tables_expert:
        spec = spec.with_expert(table.experts[number - 1] or shipped_text(rules, players, number))
    with LOADING:
        return new_bot(spec, rules, players)
