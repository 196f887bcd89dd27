"""The tables of a season and of its games."""

from typing import Any

from golfstat.analysis.estimate import Estimate
from golfstat.common.text import counted, signed
from golfstat.report import numbers
from golfstat.report.numbers import Cell, decimal
from golfstat.report.parts import TextTable
from golfstat.report.tables import CellRow, figure_table
from golfstat.seasons import wording
from golfstat.seasons.season import Season
from golfstat.seasons.standings import Lead
from golfstat.seasons.wording import RATE, STROKES
from golfstat.sheets.game import WrittenGame

_MOST_GAMES_NOTED = 5


def standing(row: dict[str, Any]) -> Estimate:
    """A row of the standings as a figure with its interval."""
    return Estimate(row["against_table"], row["low"], row["high"], row["holes"])


def standings(season: Season) -> TextTable:
    groups: list[list[CellRow]] = [[], []]
    for row in season.standings.iter_rows(named=True):
        name = row["name"] if row["provisional"] else f"{row['rank']}. {row['name']}"
        counts = [f"{row['games']:,}", f"{round(row['wins'], 2):,g}", f"{row['strokes']:,}".replace("-", "−")]
        figures = [decimal(row["strokes_a_hole"], 2), Cell(standing(row), STROKES, is_change=True)]
        groups[row["provisional"]].append([name, *counts, *figures])
    regular, provisional = groups
    noted = season.games if len(season.games) <= _MOST_GAMES_NOTED else []
    assert season.overall and season.differences_by_luck
    notes = [
        "Ranked by strokes a hole against the mean of the tables that each sat at. Tied players share a win.",
        "" if season.all_met_alike else "Not all met the same opponents, and this does not allow for that.",
        "Those below the line have played too few games to be ranked." if provisional else "",
        "A game to a score that is known by its totals counts as one of usual length."
        if any(not game.holes for game in season.games)
        else "",
        _chance_note(season.overall, "Two equal players end up so far apart"),
        f"Luck alone leaves a whole group this uneven {numbers.figure(season.differences_by_luck, RATE)} of the time.",
        *(
            f"{game.origin.tab or f'Game {at + 1}'}: {wording.result(game, season.leads[at])}."
            for at, game in enumerate(noted)
        ),
    ]
    header = ["", "Games", "Wins", "Strokes", "Per hole", "Against the table"]
    rows = [regular, provisional] if provisional else [regular]
    return figure_table(header, rows, title="Standings", note=" ".join(filter(None, notes)))


def totals(season: Season, index: int) -> TextTable:
    """The totals of one game, with any adjustments, and the chances if it is unfinished."""
    game, chances = season.games[index], season.chances.get(index)
    names = sorted(game.totals, key=game.totals.__getitem__)
    columns: dict[str, CellRow] = {"": names}
    if game.adjustments:
        columns["Gross"] = [signed(game.gross[name]) for name in names]
        columns["Adjusted by"] = [decimal(game.totals[name] - game.gross[name], 0, signed=True) for name in names]
    columns["Net" if game.adjustments else "Total"] = [signed(game.totals[name]) for name in names]
    if game.holes and not (game.adjustments or chances):
        columns["Per hole"] = [decimal(game.totals[name] / game.holes, 2) for name in names]
    if chances:
        columns["Chance of winning"] = [Cell(chances[name], RATE) for name in names]
    better = f"{'Gross better' if game.adjustments else 'Better'} than this share of {season.strategy} players"
    columns[better] = [Cell(season.beaten[index][name], RATE) for name in names]
    title = f"{game.place}: {counted(game.holes, 'hole') if game.holes else 'a game'} of {game.rules.form.title}"
    rows = list(zip(*columns.values(), strict=True))
    return figure_table(list(columns), [rows], title=title, note=_chance_note(season.leads[index]))


def hole_by_hole(game: WrittenGame) -> list[TextTable]:
    """The scores of one game, unless only its totals are known."""
    holes = [[str(hole), *map(signed, row)] for hole, row in enumerate(zip(*game.scores.values(), strict=True), 1)]
    labels = dict.fromkeys(label for each in game.adjustments.values() for label in each)
    adjusted = [
        [label, *(signed(game.adjustments.get(name, {}).get(label, 0)) for name in game.scores)] for label in labels
    ]
    foot = [*adjusted, ["Total", *map(signed, game.totals.values())]]
    return [TextTable(["Hole", *game.scores], [holes, foot], title="Hole by hole")] if holes else []


def _chance_note(lead: Lead, event: str = "Equal players give so large a lead") -> str:
    if len(lead.leaders) > 1:
        return ""
    return f"{event} {numbers.figure(lead.by_luck, RATE)} of the time."
