"""The verdicts on one set of rules: on the closer, the first seat, the players, and the kinds of player."""

import operator

from golfstat.analysis.figure_key import FigureKey
from golfstat.analysis.figures import judge_gaps
from golfstat.analysis.headline_metrics import CLOSER, FIRST_SEAT, Measure
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.trend import Trend, even_share, trend_against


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
