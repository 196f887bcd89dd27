"""`Result`: what the API's functions return. It adds a run's verdicts, words, pictures and data to its figures."""

import warnings
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import polars as pl

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import best_frame
from golfstat.analysis.verdicts.league import ranking_frame, standings_of
from golfstat.analysis.verdicts.study import claims_frame
from golfstat.experiments.replay import chosen_games
from golfstat.report.commands import report_of
from golfstat.runs.plan import Plan
from golfstat.runs.store import rows_files
from golfstat.runs.strategy_copies import refuse_unless_trusted
from golfstat.simulation.playing_again import Selection, lazily
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up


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
        selection = Selection(self.replayable_plan(trust), tables, chosen_games(None, self.games))
        first_game = next(replace(selection, games=[range(1, 2)]).row_batches())
        return lazily(selection.row_batches, first_game.schema)

    def moves(self, games: int | str | Iterable[int] | None = None, *, trust: bool = False) -> pl.LazyFrame:
        """A row for each turn of every game, or of `games` such as "1-500". They are played again from the seed."""
        selection = Selection(self.replayable_plan(trust), self.plan.tables, chosen_games(games, self.games, "games"))
        warm_up(selection.warm_ups, Progress())
        return lazily(selection.move_batches, selection.move_schema())

    def replayable_plan(self, trust: bool) -> Plan:
        """The plan, if its games can be played again. Python code that this process did not play needs `trust`."""
        self.run.manifest.refuse_if_outdated(self.run.folder)
        refuse_unless_trusted(self.plan, self.run.folder, trust or self.run.was_played_here)
        for source in self.plan.sources:
            if source.seems_unseeded or source.has_changed:
                why = "has changed since the run" if source.has_changed else "seems not to use view.rng"
                warnings.warn(f"{source.name} {why}, so these games may not be the run's.", stacklevel=3)
        return self.plan

    def _repr_html_(self) -> str:
        """What a notebook shows: the answer, its table and its chart."""
        from golfstat.report.html import render_for_notebook  # matplotlib is slow to load

        return render_for_notebook(report_of(self))
