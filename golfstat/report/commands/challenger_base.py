"""What the reports of a duel, a sweep and a league share: each is about one challenger among others."""

from functools import cached_property

from golfstat.analysis.figure_key import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.verdicts.duel import cost_name, costs, idle_habits
from golfstat.analysis.verdicts.trend import Trend
from golfstat.report import numbers, tables
from golfstat.report.run_report import RunReport
from golfstat.runs.plan import Table

LUCK_NOTE = "The luck of the cards is taken out of its cost, which leaves the mean alone and narrows the interval."


class ChallengerReport(RunReport):
    @cached_property
    def costs(self) -> Trend:
        return costs(self.result)

    @property
    def background(self) -> str:
        told = "One player plays differently from the rest, and takes every position in turn on the same deals."
        return f"{told} {LUCK_NOTE}" if self.plan.arms[0].luck_adjusted else told

    def warnings(self) -> list[str]:
        idle = [
            f"With {key.players} players, {key.arm} never changed a score. That habit may not come into play here: "
            "see 'golfstat strategies'."
            for key in idle_habits(self.result)[:1]
        ]
        return super().warnings() + idle

    def outcome_cells(self, table: Table) -> list[numbers.Cell]:
        """The challenger's cost, share of games and share of holes closed."""
        cost = FigureKey.at(table, cost_name(self.plan))
        shares = (FigureKey.at(table, metric, player=1) for metric in ("game_win_share", "close_rate"))
        return [tables.gap_cell(cost, self.costs.gaps[cost]), *(tables.figure_cell(self.result, key) for key in shares)]

    @property
    def outcome_header(self) -> list[str]:
        cost = "Strokes lost, less luck" if self.plan.arms[0].luck_adjusted else "Strokes lost a hole"
        return [cost, "Games won", METRICS["close_rate"].title_in(self.plan.form)]
