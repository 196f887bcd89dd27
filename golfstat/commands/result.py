"""`Result`: what a command that saves a run returns. It adds verdicts, words and data to the run's figures."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any

import polars as pl

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import best_frame, is_sweep
from golfstat.analysis.verdicts.league import ranking_frame, standings_of
from golfstat.analysis.verdicts.study import claims_frame
from golfstat.commands.options import read_ranges
from golfstat.report import compare, duel, league, simulate, study, sweep
from golfstat.report.parts import Report
from golfstat.runs.rows import rows_files
from golfstat.simulation.progress import Progress
from golfstat.simulation.replay import lazily, select_games

_REPORTS = {"simulate": simulate, "compare": compare, "duel": duel, "league": league, "study": study}


class Result(RunAnalysis):
    @cached_property
    def report(self) -> Report:
        report: Report = (sweep if is_sweep(self.plan) else _REPORTS[self.plan.command]).report(self)
        return report

    @property
    def answer(self) -> str:
        """The sentences that the command prints first."""
        return self.report.answer

    @cached_property
    def ranking(self) -> pl.DataFrame:
        """A league's strategies from first to last, at each table size. It is empty for any other run."""
        return ranking_frame(standings_of(self) if self.plan.command == "league" else {})

    @cached_property
    def best(self) -> pl.DataFrame:
        """A sweep's best value at each table size, and those that it cannot be told from. Empty for any other run."""
        return best_frame(self)

    @cached_property
    def claims(self) -> pl.DataFrame:
        """A study's verdict on each published figure. It is empty for any other run."""
        return claims_frame(self)

    def rows(self, *, trust: bool = False) -> pl.LazyFrame:
        """A row for each player in each hole. Unless they are all saved and intact, they are played again."""
        run, tables = self.run, self.plan.tables
        if not (self.plan.summary_only or run.missing_rows()):
            files = (rows_files(run.folder, table).items() for table in range(len(tables)))
            saved = [path.absolute() for each in files for first_game, path in each if first_game <= self.games]
            return pl.scan_parquet(saved, glob=False).filter(pl.col("game") <= self.games)
        selection = select_games(run, tables, [range(1, self.games + 1)], trust, Progress())
        first_game = next(replace(selection, games=[range(1, 2)]).row_batches())
        return lazily(lambda wanted: selection.row_batches(), first_game.schema)

    def moves(self, games: int | str | Iterable[int] | None = None, *, trust: bool = False) -> pl.LazyFrame:
        """A row for each turn of every game, or of `games` such as "1-500". They are played again from the seed."""
        selection = select_games(self.run, self.plan.tables, read_ranges(games, "games", self.games), trust, Progress())
        return lazily(selection.move_batches, selection.move_schema())

    def __getstate__(self) -> dict[str, Any]:
        """The report holds functions, so it is left out of a pickle."""
        return {name: value for name, value in vars(self).items() if name != "report"}

    def _repr_html_(self) -> str:
        """What a notebook shows: the answer, its table and its chart."""
        from golfstat.report.html import render_run  # matplotlib is slow to load

        return render_run(self, self.report, "notebook.html.j2")
