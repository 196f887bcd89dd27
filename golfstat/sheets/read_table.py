"""Reading one table: its shape, its rules, and its entries grouped into games."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from golfstat.common.errors import InputError
from golfstat.common.text import assignments, fold, quoted
from golfstat.rules.model import Rules
from golfstat.rules.settings import Settings, overlaid, read_settings
from golfstat.sheets.cells import Cell, Line
from golfstat.sheets.entries import EntryReader
from golfstat.sheets.group import Group
from golfstat.sheets.headings import Role, role_of
from golfstat.sheets.hints import Hints
from golfstat.sheets.numbering import numbered_games
from golfstat.sheets.players import sift
from golfstat.sheets.shapes.column import Shape
from golfstat.sheets.shapes.roles import shape_of
from golfstat.sheets.tables import SheetTable
from golfstat.sheets.words import RULES_LABEL, strokes_in

_GAMES_LOOKED_AT = 50  # enough to tell what a column does


@dataclass(frozen=True)
class Request:
    """How the user asked for sheets to be read."""

    settings: Settings  # these override any rules that a sheet names
    running: bool
    wanted: set[str]  # the names to read, in lower case; empty for everybody
    hints: Hints


@dataclass(frozen=True)
class ReadTable:
    start: Cell
    shape: Shape
    rules: Rules
    groups: list[Group]
    passed_over: tuple[str, ...]
    warnings: list[str]

    @property
    def is_a_list_of_totals(self) -> bool:
        """Whether it is just names and totals, which beside other tables is their summary."""
        has_games = self.shape.has_keys or any(column.game for column in self.shape.columns)
        return not (has_games or self.shape.names_are_headings) and [each.are_totals for each in self.groups] == [True]


def read_table(table: SheetTable, request: Request, page_footer: Cell | None) -> ReadTable | None:
    """A table as games, or None if it holds none. `page_footer` names the rules, unless the table has its own."""
    shape = shape_of(table, request.hints, request.wanted)
    if not shape:
        return None
    reader = EntryReader(table, shape, request.hints)
    entries = list(reader.entries())
    if not any(entry.role is Role.SCORE for entry in entries):
        return None
    given = {column.player.casefold() for column in shape.columns if column.is_given}
    sifted = sift(entries, shape.names_are_headings, request.wanted, given)
    rules, on_the_rules = _rules(rules_cell(table.lines) or page_footer, request.settings)
    groups = numbered_games(sifted.entries, shape, rules, request.hints.each) if sifted.entries else []
    _refuse_loose_adjustments(groups, shape)
    _refuse_unknown_game_columns(table, groups, shape)
    _check_the_written_winners(table, groups, shape)
    for group in groups[:1]:
        group.warnings += on_the_rules if request.running else [*on_the_rules, *_doubts_about_running_totals(shape)]
    others = [column.heading for column in shape.having(Role.OTHER) if column.values]
    passed_over = dict.fromkeys(cell.text or cell.name for cell in (*others, *reader.passed_over, *sifted.passed_over))
    return ReadTable(table.start, shape, rules, groups, tuple(passed_over), [*shape.warnings, *sifted.warnings])


def rules_cell(lines: Iterable[Line]) -> Cell | None:
    return next((cell for line in lines for cell in line if cell.text.startswith(RULES_LABEL)), None)


def _rules(footer: Cell | None, settings: Settings) -> tuple[Rules, list[str]]:
    """The rules that a table is read under, and any remark on them. Its house rules belong to its own game."""
    if not footer:
        return Rules(**settings), []
    written = read_settings(assignments(footer.text.removeprefix(RULES_LABEL)))
    if settings.get("game", written.get("game")) == written.get("game"):
        return Rules(**overlaid(written, settings)), []
    return Rules(**settings), [f"The rules in {footer.name} are for another game, and are not used."]


def _check_the_written_winners(table: SheetTable, groups: list[Group], shape: Shape) -> None:
    """Warn where a Winner column, beside a game's totals, names a player whose total is not the lowest."""
    if shape.having(Role.ADJUSTMENT):
        return
    for column in (each for each in shape.having(Role.OTHER) if fold(each.title) in ("winner", "won-by")):
        for group in (group for group in groups if group.are_totals and group.scores):
            totals = {each.player: total for each in group.scores if (total := strokes_in(each.cell.text)) is not None}
            said = table.lines[group.scores[0].row.number][column.at]
            if said.text.casefold() in totals and totals[said.text.casefold()] > min(totals.values()):
                group.warnings.append(f"{said.name} says that {said.text} won, but the totals disagree, and are used.")


def _doubts_about_running_totals(shape: Shape) -> list[str]:
    sums = [each for each in shape.having(Role.SCORE) if role_of(each.title) is Role.SUM and not each.is_given]
    if shape.names_are_headings or not (sums and shape.having(Role.HOLE)):
        return []
    return [f"{quoted(sums[0].title)} is taken for each hole's score. If it is the total so far, add --running."]


def _refuse_unknown_game_columns(table: SheetTable, groups: list[Group], shape: Shape) -> None:
    """Refuse a column of unknown meaning that parts a game's players into tables, each of which could be a game."""
    if shape.names_are_headings or shape.having(Role.GAME):
        return
    for column in (each for each in shape.having(Role.OTHER) if not (each.is_given or role_of(each.title))):
        values = [line[column.at].text for line in table.lines]
        parts = [_runs_of_players(group, values) for group in groups[:_GAMES_LOOKED_AT]]
        if all(parts) and any(len(each) > 1 for each in parts):
            title = column.title or column.heading.name
            raise InputError(
                f"{quoted(title)} parts the players into groups, which may be different games. Add --column "
                f"{quoted(f'{title}=game')} if they are, or --column {quoted(f'{title}=other')}."
            )


def _runs_of_players(group: Group, values: list[str]) -> list[set[str]]:
    """The players of each run of equal values. It is empty unless each run has its own value and its own players."""
    by_value = groupby(group.scores, lambda entry: values[entry.row.number])
    runs = [(value, {entry.player for entry in entries}) for value, entries in by_value]
    are_apart = len(dict(runs)) == len(runs) and sum(len(players) for _, players in runs) == len(group.players)
    are_tables = len(runs) == 1 or all(value and len(players) > 1 for value, players in runs)
    return [players for _, players in runs] if are_apart and are_tables else []


def _refuse_loose_adjustments(groups: list[Group], shape: Shape) -> None:
    """Refuse an adjustment that stands beside the totals of several games, and so belongs to none of them."""
    if sum(group.are_totals for group in groups) > 1:
        for group in groups:
            for entry in group.entries:
                is_on_its_own_row = shape.names_are_headings and entry.label.row == entry.cell.row
                if entry.role is Role.ADJUSTMENT and (is_on_its_own_row or not group.scores):
                    raise InputError(
                        f"{quoted(entry.label.text)} in {entry.label.name} could belong to each game or to the whole "
                        "season. Add it into the totals, or give each game a row for each player with such a column."
                    )
