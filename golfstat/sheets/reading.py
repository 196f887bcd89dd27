"""From a file to the games on it."""

import itertools
from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.text import assignments, printable
from golfstat.rules.model import Rules
from golfstat.rules.settings import Settings, overlaid, read_settings
from golfstat.sheets.block import Block
from golfstat.sheets.cells import Page, read_pages
from golfstat.sheets.checks import remarks
from golfstat.sheets.game import WrittenGame
from golfstat.sheets.numbered import numbered_blocks
from golfstat.sheets.scores import read_block
from golfstat.sheets.unnumbered import unnumbered_blocks
from golfstat.sheets.words import RULES_LABEL

MAX_GAMES = 200


def games_on(path: Path, settings: Settings, running: bool, names: Collection[str] = ()) -> list[WrittenGame]:
    """The games in a file. `settings` override any rules that it names. With `names`, only those players are read."""
    pages = [page for page in read_pages(path) if page.rows]
    games: list[WrittenGame | None] = []
    skipped, wanted = [], {name.casefold() for name in names}
    for page in pages:
        blocks = numbered_blocks(page) or unnumbered_blocks(page)
        place = printable(f"{path} [{page.title}]" if len(pages) > 1 else str(path))
        if len(games) + len(blocks) > MAX_GAMES:
            raise InputError(f"{path} holds over {MAX_GAMES} games, which is the most that are read at once.")
        skipped += [] if blocks else [f"{place} has no names with holes, and is left out."]
        for number, block in enumerate(blocks, start=1):
            where = place + (f", game {number}" if len(blocks) > 1 else "")
            try:
                games.append(_game(block.only(wanted) if wanted else block, page, where, settings, running))
            except InputError as error:
                raise InputError(f"{where}: {error}") from error
    if not games:
        raise InputError(
            f"{path} {'holds no score sheet' if pages else 'is empty'}. It needs two or more names along one side and "
            "the holes, as 1 or Hole 1, along the other. 'golfstat sheet --out sheet.xlsx' writes one to fill in."
        )
    filled = [game for game in games if game]
    if not filled:
        raise InputError(f"{path} has no scores {'for those --names' if names else 'on it yet'}.")
    return [replace(filled[0], warnings=(*skipped, *filled[0].warnings)), *filled[1:]]


def _rules(block: Block, page: Page, settings: Settings) -> tuple[Rules, list[str]]:
    """The rules that a sheet is read under, and any remark on them. Its house rules belong to its own game."""
    for cell in itertools.chain(*block.lines, *page.rows):
        if cell.text.startswith(RULES_LABEL):
            written = read_settings(assignments(cell.text.removeprefix(RULES_LABEL)))
            if settings.get("game", written.get("game")) == written.get("game"):
                return Rules(**overlaid(written, settings)), []
            return Rules(**settings), [f"The rules in {cell.name} are for another game, and are not used."]
    return Rules(**settings), []


def _game(block: Block, page: Page, place: str, settings: Settings, running: bool) -> WrittenGame | None:
    written, (rules, told) = read_block(block), _rules(block, page, settings)
    if not written.numbers:
        return None
    rules.packs_for(len(written.numbers))
    scores = {name: _steps(numbers) if running else numbers for name, numbers in written.numbers.items()}
    game = WrittenGame(place, rules, scores, written.holes_listed, running)
    told += [*([f"{block.guess}."] if block.guess else []), *remarks(game, written)]
    return replace(game, warnings=tuple(f"{place}: {remark}" for remark in told))


def _steps(totals: list[int]) -> list[int]:
    return [after - before for before, after in itertools.pairwise([0, *totals])]
