"""The charts of a season and of its games."""

import math

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.report.charts.figures import bars
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.numbers import decimal
from golfstat.seasons import tables
from golfstat.seasons.season import Season
from golfstat.seasons.wording import RATE, STROKES

_MOST_BARS = 16
_MOST_LINES = 6
_MOST_POINTS = 60  # on a line; a longer season is drawn at even steps


def standings(season: Season, title: str) -> Chart:
    rows = list(season.standings.head(_MOST_BARS).iter_rows(named=True))
    estimates = {
        ("Too few games to be ranked" if row["provisional"] else "", row["name"]): tables.standing(row) for row in rows
    }
    subtitle = "Strokes a hole, above or below the average of those they played with; lower is better"
    subtitle += f". These are the first {_MOST_BARS}" if season.standings.height > _MOST_BARS else ""
    return bars("standings", title, subtitle, estimates, STROKES, signed=True)


def history(season: Season, title: str) -> Chart:
    """The leading players' strokes against their tables, added up game by game."""
    names = season.standings.filter(~pl.col("provisional"))["name"].head(_MOST_LINES).to_list()
    so_far, points = season.history, []
    for name in names:
        own = so_far.filter(name=name).select("game", "strokes").rows()
        points += [_point(name, *row) for row in own[:: -math.ceil(len(own) / _MOST_POINTS)][::-1]]
    panel = Panel("", points, "Game, in the order of the sheets", "Strokes", "steps", reference=0)
    whose = "Each player's" if len(names) == season.standings.height else f"The first {len(names)} players'"
    subtitle = f"{whose} strokes so far, above or below the average of their tables; lower is better"
    return Chart("season", title, "", [panel], so_far, subtitle=subtitle)


def game(season: Season, index: int, title: str) -> Chart:
    """The race of one game, hole by hole or, if only its totals are known, their placings."""
    written = season.games[index]
    if written.totals_alone:
        return placings(season, index, title)
    order = [name.casefold() for name in season.standings["name"]]  # so that regular players keep their colours
    races = sorted(season.race(index).items(), key=lambda race: order.index(race[0].casefold()))
    points = [_point(name, hole, gap) for name, gaps in races for hole, gap in enumerate(gaps, start=1)]
    panel = Panel("", points, "Hole", "Strokes", "steps", reference=0)
    total = "gross total" if written.adjustments else "total"
    subtitle = f"Each {total} so far, above or below the table's average; lower is better"
    return Chart(f"race-{index}", title, "", [panel], pl.DataFrame(), subtitle=subtitle)


def placings(season: Season, index: int, title: str) -> Chart:
    shares = {("", name): share for name, share in season.beaten[index].items()}
    return bars(f"placings-{index}", title, "Share of simulated totals that each player beats", shares, RATE)


def chances(season: Season, index: int, title: str) -> Chart:
    shares = {("", name): chance for name, chance in season.chances[index].items()}
    return bars(f"chances-{index}", title, "Each player's chance of winning from here", shares, RATE)


def _point(name: str, at: int, strokes: float) -> Point:
    return Point(name, at, Estimate(strokes, None, None, 1), decimal(strokes, 1, signed=True))
