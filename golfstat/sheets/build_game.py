"""Making a `WrittenGame` of the numbers that were read for one game."""

import itertools
import math
from dataclasses import replace

from golfstat.common.text import counted
from golfstat.sheets.adjustments import adjustments_of
from golfstat.sheets.checks import remarks
from golfstat.sheets.game import Origin, WrittenGame
from golfstat.sheets.read_table import ReadTable, Request
from golfstat.sheets.scores import Written


def build_game(written: Written, table: ReadTable, request: Request, place: str, tab: str) -> WrittenGame:
    """The game with its adjustments applied, and with warnings on whatever is odd in it."""
    table.rules.packs_for(len(written.numbers))
    game, told = _as_written(written, table, request.running, place), []
    game = replace(game, origin=replace(game.origin, tab=tab))
    if (last := game.last_hole) and last < game.holes:
        later = counted(game.holes - last, "later round")
        told.append(f"The game ended at round {last}, when a total passed {game.rules.play_to}. Left out: {later}.")
        game = replace(game, scores={name: scores[:last] for name, scores in game.scores.items()})
    if written.adjustments:
        game = replace(game, adjustments=adjustments_of(written, game.gross, request.hints.handicap))
    remarked = (*written.warnings, *told, *remarks(game, written))
    return replace(game, warnings=tuple(f"{place}: {remark}" for remark in remarked))


def _as_written(written: Written, table: ReadTable, running: bool, place: str) -> WrittenGame:
    numbers, shape = written.numbers, table.shape
    origin = Origin(f"a row for each {shape.row_holds(written.are_totals)}", shape.names_from, table.passed_over)
    if written.are_totals:
        totals = {name: total for name, (total,) in numbers.items()}
        return WrittenGame(place, table.rules, {name: [] for name in numbers}, 0, totals_alone=totals, origin=origin)
    scores = {name: _steps(each) if running else each for name, each in numbers.items()}
    holes_listed, planned = written.holes_listed, table.rules.holes
    if shape.has_keys and planned != "off":  # an export has room for its longest game, so spare holes mean nothing
        holes_listed = min(holes_listed, planned * math.ceil(len(next(iter(scores.values()))) / planned))
    return WrittenGame(place, table.rules, scores, holes_listed, running, origin=origin)


def _steps(totals: list[int]) -> list[int]:
    return [after - before for before, after in itertools.pairwise([0, *totals])]
