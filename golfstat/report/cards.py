"""Cards drawn in text."""

import itertools
from collections.abc import Sequence

from golfstat.report.text_table import WIDTH

_GAP = "   "


def boxed(cards: Sequence[str], columns: int) -> list[str]:
    """A layout as lines of equal width."""
    rows = [cards[start : start + columns] for start in range(0, len(cards), columns)]
    top, between, bottom = (
        f"{left}{mid.join(['────'] * columns)}{right}" for left, mid, right in ("┌┬┐", "├┼┤", "└┴┘")
    )
    lines = [
        line for row in rows for line in (between, "│" + "".join(f"{card + ' ' * (len(card) < 4):>4}│" for card in row))
    ]
    return [top, *lines[1:], bottom]


def inline(cards: Sequence[str], columns: int) -> str:
    """A layout on one line, as `golfstat score` reads it."""
    rows = (cards[start : start + columns] for start in range(0, len(cards), columns))
    return " / ".join(" ".join(f"{card:>2}" for card in row) for row in rows)


def side_by_side(blocks: Sequence[Sequence[str]]) -> list[str]:
    """Blocks of lines, as many across as fit."""
    width = max(len(line) for block in blocks for line in block)
    across = max((WIDTH + len(_GAP)) // (width + len(_GAP)), 1)
    return [
        _GAP.join(line.ljust(width) for line in lines).rstrip()
        for start in range(0, len(blocks), across)
        for lines in itertools.zip_longest(*blocks[start : start + across], fillvalue="")
    ]
