"""The charts of how play goes at a table, which `simulate` and `compare` always offer."""

from collections.abc import Callable

from golfstat.analysis.headline_metrics import CLOSER, FIRST_SEAT, Measure, measures_of
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report.charts import distributions, figures
from golfstat.report.charts.model import Chart

Titles = Callable[[Measure], str]

# By metric: the chart's file name, and its axis.
_DISTRIBUTIONS = {
    "face_down_others": ("face-down-spread", "Cards left face down"),
    "hole_score": ("hole-scores", "Hole score"),
    "game_score": ("game-totals", "Game total"),
    "turns": ("hole-length", "Turns in a hole"),
}
_ALWAYS_BY_TABLE = (CLOSER.name, "face_down_others", "knock_turn", "holes_per_game")


def spread_of(result: RunAnalysis, measure: Measure, title: str) -> Chart | None:
    """The chart of a measure's values or seats, if it has one."""
    if measure.wording.seat:
        return distributions.seats(result, title, measure.name)
    if measure.name not in _DISTRIBUTIONS:
        return None
    name, axis = _DISTRIBUTIONS[measure.name]
    return distributions.distribution(result, measure.name, name, title, axis)


def standard_charts(result: RunAnalysis, title_of: Titles) -> list[Chart]:
    """The usual charts of a run. `title_of` gives the sentence that states what was found about a measure."""
    charts: list[Chart | None] = [figures.players(result)] if result.plan.is_mixed else []
    for measure in measures_of(result):
        if measure.name in _ALWAYS_BY_TABLE:
            charts.append(figures.by_table(result, measure, figures.file_name(measure), title_of(measure)))
        if measure.name in _DISTRIBUTIONS or measure.wording.seat == FIRST_SEAT.wording.seat:
            charts.append(spread_of(result, measure, title_of(measure)))
    if result.has("knock_turn"):
        charts += distributions.success(result, "knock_hand", "success-by-hand", "the hand held", "Strokes really held")
        charts += distributions.success(result, "knock_turn", "success-by-turn", "the turn", "Turns taken")
    return [chart for chart in charts if chart]
