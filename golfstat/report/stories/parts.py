"""Pieces that more than one story uses."""

from collections.abc import Sequence
from typing import TypeVar

from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report import gallery, numbers
from golfstat.report.chart import Chart
from golfstat.report.grid import Grid
from golfstat.report.measures import CLOSER, FACE_DOWN, HOLES, KNOCK_HAND, KNOCK_TURN, Measure, title_of
from golfstat.report.story import Section
from golfstat.report.words import say
from golfstat.runs.plan import Arm

Item = TypeVar("Item")

_MOST_TOLD = 3


def few(items: Sequence[Item]) -> Sequence[Item]:
    """A sentence has room for three table sizes. Of more, it tells the smallest and the largest."""
    return items if len(items) <= _MOST_TOLD else [items[0], items[-1]]


def with_players(texts: dict[int, str]) -> list[str]:
    """`a with 2 players`, `b with 3`, …"""
    return [f"{text} with {size}{'' if index else ' players'}" for index, (size, text) in enumerate(texts.items())]


def game_length_varies(result: RunAnalysis) -> bool:
    lengths = {arm.rules.holes for arm in result.plan.arms}
    return "off" in lengths or len(lengths) > 1


def that_apply(result: RunAnalysis, measures: Sequence[Measure]) -> list[Measure]:
    """Those that say something about every table of this result, in its game's words."""
    varies = game_length_varies(result)
    kept = [each for each in measures if (each.seat or result.has(each.name)) and (varies or each is not HOLES)]
    return [each.spoken(result.plan) for each in kept]


def shown_keys(result: RunAnalysis, arm: Arm, players: int, by_player: bool) -> list[FigureKey]:
    """A table's figures. Those of single players say nothing when all play alike."""
    return [key for key in result.estimates if key[:2] == (arm.name, players) and (by_player or not key.player)]


def figure_text(result: RunAnalysis, key: FigureKey) -> str:
    estimate = result.estimates.get(key)
    return numbers.figure(estimate, METRICS[key.metric]) if estimate else numbers.UNKNOWN


def full_table(result: RunAnalysis, arm: Arm, players: int, by_player: bool, named: bool = False) -> Grid:
    rows = [
        [title_of(result.plan, key), figure_text(result, key), f"{result.estimates[key].n:,}"]
        for key in shown_keys(result, arm, players, by_player)
    ]
    return Grid(["", "Figure", "Sample"], [rows], title=f"{arm.name}, " * named + f"{players} players")


def lineup_table(result: RunAnalysis, arm: Arm) -> Grid:
    """How each player did at a mixed table."""
    metrics = [METRICS[name] for name in ("hole_score", "close_rate", "game_win_share")]
    size = len(arm.strategies)
    rows = [
        [
            f"{player}: {spec.label}",
            *(figure_text(result, FigureKey(arm.name, size, each.name, None, player)) for each in metrics),
        ]
        for player, spec in enumerate(arm.strategies, start=1)
    ]
    title = arm.name if len(result.plan.arms) > 1 else ""
    fed = size > 2 and result.plan.seating == "fixed" and arm == result.plan.arms[-1]
    note = "Each player takes the discards of the one before. --seating shuffle evens that out." * fed
    return Grid(["Player", *(say(result.plan, metric.title) for metric in metrics)], [rows], title=title, note=note)


def table_sections(result: RunAnalysis, mixed: bool) -> list[Section]:
    """The charts of how play goes at a table."""
    lengths = [gallery.distribution(result, "turns", "hole-length", "The length of a hole", "Turns for a player")]
    if game_length_varies(result):
        lengths.append(gallery.by_table(result, HOLES, "game-length", "The length of a game"))
    return [
        *([Section("The players", [gallery.players(result)])] if mixed else []),
        Section(say(result.plan, "Going out"), _closing_charts(result)),
        Section("Seats", [gallery.seats(result)]),
        Section(
            "Scores",
            [
                gallery.distribution(result, "hole_score", "hole-scores", "Hole scores", "Strokes"),
                gallery.distribution(result, "game_score", "game-totals", "Game totals", "Strokes"),
            ],
        ),
        Section("Length", lengths),
    ]


def _closing_charts(result: RunAnalysis) -> list[Chart]:
    charts = [gallery.by_table(result, CLOSER, "closer-win-rate", "How often the closer wins the hole")]
    if result.has(FACE_DOWN.name):
        charts += [
            gallery.by_table(result, FACE_DOWN, "face-down-mean", "Cards left face down: the mean"),
            gallery.distribution(
                result, FACE_DOWN.name, "face-down-spread", "Cards left face down: the spread", "Cards left"
            ),
        ]
    if result.has(KNOCK_TURN.name):
        charts += [
            gallery.by_table(result, KNOCK_TURN, "knock-turn", "The turn on which the closer goes out"),
            *gallery.success(result, KNOCK_HAND.name, "success-by-hand", "the hand held", "Strokes really held"),
            *gallery.success(result, KNOCK_TURN.name, "success-by-turn", "the turn", "The closer's turn"),
        ]
    return charts
