"""The verdicts on any run: whether its sample can be trusted, and on the closer, the first seat and the players."""

import operator

from golfstat.analysis.figures import judge_gaps
from golfstat.analysis.measures import CLOSER, FIRST_SEAT, Measure
from golfstat.analysis.precision import headline_in, is_the_headline
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.trend import Trend, even_share, trend_against
from golfstat.runs.plan import FigureKey

FEW_GAMES = 30
CUT_SHORT_METRICS = ("run_out_rate", "turn_limit_rate", "hole_limit_rate")

_WIDE = 10  # an interval is too wide at this many times the smallest noticeable change
_OFTEN = 0.01


def is_too_small(result: RunAnalysis) -> bool:
    """Whether there are very few games, or so few that a headline figure could be anywhere in a wide range."""
    metric = headline_in(result.plan)
    headlines = [figure for key, figure in result.estimates.items() if is_the_headline(result.plan, key)]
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


def closer_against_half(result: RunAnalysis) -> Trend:
    """Whether the closer wins more holes than they lose."""
    return trend_against(result, CLOSER.keys(result.plan.tables), lambda key: 1 / 2)


def kinds_that_never_close(result: RunAnalysis) -> list[str | None]:
    """The kinds of player among whom no hole had a closer."""
    closed = {key.among for key in CLOSER.keys(result.plan.tables) if result.estimates[key].n}
    return [kind for kind in result.plan.kinds if kind not in closed]


def first_seat_wins(result: RunAnalysis) -> Trend:
    """The first seat's share of the holes, less an even share."""
    return trend_against(result, FIRST_SEAT.keys(result.plan.tables), even_share)


def first_seat_strokes(result: RunAnalysis) -> Trend:
    """The first seat's strokes against the table's mean. It is empty for a run that lacks them."""
    keys = Measure("seat_strokes").keys(result.plan.tables)
    return trend_against(result, (key for key in keys if key in result.estimates), lambda key: 0)


def outstanding_player(result: RunAnalysis) -> FigureKey | None:
    """At a mixed table, the share of games won that is furthest from even, if any is clearly so."""
    table = result.plan.tables[0]
    keys = [FigureKey.at(table, "game_win_share", player=player) for player in range(1, table.players + 1)]
    trend = trend_against(result, keys, even_share)
    return max(trend.clear, key=lambda key: trend.sizes([key]), default=None)


def kinds_by_extremes(result: RunAnalysis, measure: Measure) -> list[str | None]:
    """The kinds of player with the lowest and the highest figure, and then any others that have one."""
    values = {key: result.estimates[key].value for key in measure.keys(result.plan.tables)}
    ranked = sorted((key for key, value in values.items() if value is not None), key=lambda key: values[key] or 0)
    return list(dict.fromkeys(key.among for key in (ranked[0], *reversed(ranked))))


def gaps_between_kinds(result: RunAnalysis, measure: Measure) -> Trend:
    """A measure among each kind of player, less the same among the first kind that has it."""
    measured = [key for key in measure.keys(result.plan.tables) if result.estimates[key].value is not None]
    first_kind = measured[0].among
    keys = [key for key in measured if key.among != first_kind]
    return Trend(
        judge_gaps({key: result.combined([key, key._replace(among=first_kind)], operator.sub) for key in keys})
    )
