"""`Result`: what the API's functions return. It adds a run's verdicts, words, pictures and data to its figures."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import polars as pl

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import best_frame
from golfstat.analysis.verdicts.league import ranking_frame, standings_of
from golfstat.analysis.verdicts.study import claims_frame
from golfstat.experiments.replay import chosen_games, select_games
from golfstat.report.commands import report_of
from golfstat.runs.store import rows_files
from golfstat.simulation.progress import WarningProgress
from golfstat.simulation.replay_frames import Selection, lazily


class Result(RunAnalysis):
    @cached_property
    def answer(self) -> str:
        """The sentences that the command prints first."""
        return report_of(self).answer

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
        selection = self._selection(None, trust)
        first_game = next(replace(selection, games=[range(1, 2)]).row_batches())
        return lazily(lambda wanted: selection.row_batches(), first_game.schema)

    def moves(self, games: int | str | Iterable[int] | None = None, *, trust: bool = False) -> pl.LazyFrame:
        """A row for each turn of every game, or of `games` such as "1-500". They are played again from the seed."""
        selection = self._selection(games, trust)
        return lazily(selection.move_batches, selection.move_schema())

    def _selection(self, games: int | str | Iterable[int] | None, trust: bool) -> Selection:
        return select_games(
            self.run, self.plan.tables, chosen_games(games, self.games, "games"), trust, WarningProgress()
        )

    def _repr_html_(self) -> str:
        """What a notebook shows: the answer, its table and its chart."""
        from golfstat.report.html import render_for_notebook  # matplotlib is slow to load

        return render_for_notebook(report_of(self))
