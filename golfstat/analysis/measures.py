"""`Measure`: one of the figures that people ask about, followed across the tables of a run."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from golfstat.analysis.metrics import METRICS, Metric, Wording
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.runs.plan import FigureKey, Table


@dataclass(frozen=True)
class Measure:
    name: str  # of a metric
    player: int | None = None

    @property
    def metric(self) -> Metric:
        return METRICS[self.name]

    @property
    def wording(self) -> Wording:
        """The metric's own, with plain words for whatever it leaves unsaid."""
        metric, seat = self.metric, 1 if self.metric.splits == ("seat",) else None
        amount = "{amount} in 100" if metric.is_rate else f"{{amount}} {metric.unit.removesuffix('s')}{{s}}"
        noun = f"the figure “{metric.title_template.lower()}”" + (" for {player}" if self.player else "")
        own = metric.wording or Wording(noun, f"that figure is {amount}", seat=seat)
        return own if own.change else replace(own, change=f"that figure is {amount} {{way}}", ways=("lower", "higher"))

    @property
    def chart_name(self) -> str:
        return self.wording.chart or self.name.replace("_", "-")

    def key(self, arm: str, players: int, among: str | None = None) -> FigureKey:
        return FigureKey(arm, players, self.name, self.wording.seat, self.player, among)

    def keys(self, tables: Iterable[Table]) -> list[FigureKey]:
        return [self.key(table.arm.name, table.players, table.among) for table in tables]


CLOSER, FIRST_SEAT = Measure("closer_win_rate"), Measure("seat_win_share")


def measure_of(metric: str) -> Measure:
    """A metric of the whole table or, if it has no such figure, of the first seat or the first player."""
    return Measure(metric, 1 if METRICS[metric].splits == ("player",) else None)


def games_won_by(player: int) -> Measure:
    return Measure("game_win_share", player)


def measures_of(result: RunAnalysis) -> list[Measure]:
    """The whole-table measures that say something about this run, in the order of the metrics."""
    measures = [Measure(name) for name, metric in METRICS.items() if metric.wording and not metric.wording.on_request]
    return [
        measure
        for measure in measures
        if result.has(measure.name, measure.wording.seat)
        and any(result.estimates[key].value is not None for key in measure.keys(result.plan.tables))
        and (measure.name not in ("holes_per_game", "turns_per_game") or game_length_varies(result))
    ]


def main_measures_of(result: RunAnalysis) -> list[Measure]:
    """The measures that have a finding of their own."""
    return [measure for measure in measures_of(result) if measure.metric.wording and measure.metric.wording.change]


def game_length_varies(result: RunAnalysis) -> bool:
    lengths = {arm.rules.holes for arm in result.plan.arms}
    return "off" in lengths or len(lengths) > 1
