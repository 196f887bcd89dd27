"""`Result`: what the API's functions return. It adds a run's verdicts, words and pictures to its figures."""

from functools import cached_property

import polars as pl

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import best_frame
from golfstat.analysis.verdicts.league import ranking_frame, standings_of
from golfstat.analysis.verdicts.study import claims_frame
from golfstat.report.commands import report_of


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

    def _repr_html_(self) -> str:
        """What a notebook shows: the answer, its table and its chart."""
        from golfstat.report.html import render_for_notebook  # matplotlib is slow to load

        return render_for_notebook(report_of(self))
