"""From a file to the games on it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.text import counted, listed, pick, printable, quoted
from golfstat.rules.settings import Settings
from golfstat.sheets.build_game import build_game
from golfstat.sheets.cells import Cell, Page
from golfstat.sheets.files import read_pages
from golfstat.sheets.game import WrittenGame
from golfstat.sheets.hints import Hints
from golfstat.sheets.lines import numbers_in
from golfstat.sheets.read_table import Request, read_table, rules_cell
from golfstat.sheets.repeats import joined
from golfstat.sheets.scores import read_group
from golfstat.sheets.tables import headless_table, tables_on

MAX_GAMES = 5_000

_MOST_LISTED = 3
_CHOOSE_TABS = " If this tab holds no games, name those that do with --tab."


def games_on(
    path: Path, settings: Settings, running: bool, names: Collection[str] = (), hints: Hints | None = None
) -> list[WrittenGame]:
    """The games in a file. `settings` override any rules that it names. With `names`, only those players are read."""
    request = Request(settings, running, {name.casefold() for name in names}, hints or Hints())
    every_page = [page for page in read_pages(path, request.hints.encoding) if page.rows]
    pages = _chosen(every_page, request.hints.tabs, path)
    readers = [_PageReader(page, path, len(every_page) > 1, request) for page in pages]
    tables = [table for reader in readers for table in reader.tables]
    if not tables:
        raise InputError(
            f"{path} {'holds no score sheet' if pages else 'is empty'}. It needs two or more names and their scores, "
            "under headings such as Hole, Game or Player. 'golfstat sheet --out sheet.xlsx' writes one to fill in."
        )
    has_other_tables = not all(table.is_a_list_of_totals for table in tables)
    games = [game for reader in readers for game in reader.games(skip_summaries=has_other_tables)]
    if not games:
        lack = "but one player's, and a game needs two" if any(reader.lone for reader in readers) else "on it yet"
        raise InputError(f"{path} has no scores {'for two of those --names' if names else lack}.")
    told = [*(warning for reader in readers for warning in reader.warnings), *_encoding_warning(path, pages[0], games)]
    return [replace(games[0], warnings=(*told, *games[0].warnings)), *games[1:]]


def _chosen(pages: list[Page], tabs: Sequence[str], path: Path) -> list[Page]:
    """The worksheets that `--tab` names. A text file has none, and is read whole."""
    titles = [page.title for page in pages if page.title]
    with _errors_at(str(path)):
        wanted = {pick(tab, titles, "tab") for tab in tabs if titles}
    return [page for page in pages if page.title in wanted or not wanted]


class _PageReader:
    def __init__(self, page: Page, path: Path, is_one_of_several: bool, request: Request) -> None:
        self._tab = page.title if is_one_of_several else ""
        self._place, self._request = printable(f"{path} [{self._tab}]" if self._tab else str(path)), request
        self.lone: list[str] = []  # where a game has only one player
        found, footer = tables_on(page), rules_cell(page.rows)
        with _errors_at(self._place, _CHOOSE_TABS if self._tab else ""):
            read = [read_table(table, request, footer) for table in found]
            self.tables = list(filter(None, read if any(read) else [read_table(headless_table(page), request, footer)]))
        self._remarks = [
            f"The table at {table.start.name} holds no games, and is passed over."
            for table, understood in zip(found, read, strict=True)
            if any(read) and not understood and sum(bool(numbers_in(line)) for line in table.lines) > 1
        ]

    @property
    def warnings(self) -> list[str]:
        if not self.tables:
            return [f"{self._place} holds no games, and is passed over."]
        told = [*self._remarks, *(warning for table in self.tables for warning in table.warnings)]
        if self.lone:
            at = listed(self.lone, most=_MOST_LISTED)
            told.append(f"Only one player has scores in {counted(len(self.lone), 'game')}, passed over at {at}.")
        return [f"{self._place}: {remark}" for remark in told]

    def games(self, skip_summaries: bool) -> list[WrittenGame]:
        """The games of the page. One may go on from a table to the next."""
        for table in [table for table in self.tables if skip_summaries and table.is_a_list_of_totals]:
            self.tables.remove(table)
            self._remarks.append(f"The totals at {table.start.name} are taken for a summary, and passed over.")
        table_of = {id(group): table for table in self.tables for group in table.groups}
        groups = joined(group for table in self.tables for group in table.groups)
        if len(groups) > MAX_GAMES:
            raise InputError(f"{self._place} holds over {MAX_GAMES:,} games, which is the most that are read at once.")
        games, absent = [], dict[str, Cell]()
        for number, group in enumerate(groups, start=1):
            place = self._place + (f", game {number}" if len(groups) > 1 else "")
            with _errors_at(place):
                written = read_group(group)
                if len(written.numbers) > 1:
                    games.append(build_game(written, table_of[id(group)], self._request, place, self._tab))
                    absent |= {name.text.casefold(): name for name in written.absent}
                elif written.numbers:
                    self.lone.append(group.scores[0].cell.name)
        played = {name.casefold() for game in games for name in game.scores}
        never = (name for player, name in absent.items() if player not in played)
        self._remarks += [f"{quoted(name.text)} in {name.name} has no scores, and is left out." for name in never]
        self._remarks += ["It has no scores yet."] if self._tab and not (games or self.lone) else []
        return games


@contextmanager
def _errors_at(place: str, advice: str = "") -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}{advice}") from error


def _encoding_warning(path: Path, page: Page, games: list[WrittenGame]) -> list[str]:
    names = [name for game in games for name in game.scores if not name.isascii()] if page.assumed_encoding else []
    return [
        f"{path} is not Unicode, so it is read as {page.assumed_encoding}, which gives the name {quoted(name)}. "
        "If that is wrong, add --encoding, such as cp1250 for Central Europe or cp1251 for Cyrillic."
        for name in names[:1]
    ]
