"""Whether a run's sample can be trusted: is it large enough, and were its holes played to their end?"""

from golfstat.analysis.figure_key import FigureKey
from golfstat.analysis.precision import headline_in
from golfstat.analysis.run_analysis import RunAnalysis

FEW_GAMES = 30
CUT_SHORT_METRICS = ("run_out_rate", "turn_limit_rate", "hole_limit_rate")

_WIDE = 10  # an interval is too wide at this many times the smallest noticeable change
_OFTEN = 0.01


def is_too_small(result: RunAnalysis) -> bool:
    """Whether there are very few games, or so few that a headline figure could be anywhere in a wide range."""
    metric = headline_in(result.plan)
    headlines = [figure for key, figure in result.estimates.items() if key.metric == metric.name]
    # Skip a large cost, which is informative even with a wide interval, and a rare closer, who has another warning.
    return result.games < FEW_GAMES or any(
        (figure.reach or 0) > max(_WIDE * metric.noticeable, 0 if metric.is_rate else abs(figure.value or 0) / 2)
        for figure in headlines
        if figure.n >= result.games
    )


def often_cut_short(result: RunAnalysis) -> list[FigureKey]:
    """For each way of ending early that is common at some table, the table where it is commonest."""
    rates = {key: figure.value or 0 for key, figure in result.estimates.items() if key.metric in CUT_SHORT_METRICS}
    common = [key for key, rate in rates.items() if rate > _OFTEN]
    by_metric = ([key for key in common if key.metric == metric] for metric in CUT_SHORT_METRICS)
    return [max(keys, key=rates.__getitem__) for keys in by_metric if keys]
