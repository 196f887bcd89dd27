"""Cards drawn in text."""

import itertools
from collections.abc import Mapping, Sequence

from golfstat.common.text import WIDTH, signed
from golfstat.game.move import Layout
from golfstat.rules.games import Form

EMPTY = "·"  # a slot whose card has gone

_GAP = "   "


def table_lines(
    layouts: Mapping[int, Layout], names: Mapping[int, str], scores: Mapping[int, int], form: Form
) -> list[str]:
    """Layouts side by side, each over its score if it shows a card. An unseen card is drawn as its slot, like [3]."""
    rows = -(-max(max(layout, default=0) for layout in layouts.values()) // form.columns)
    slots = range(1, max(rows, form.rows) * form.columns + 1)
    blocks = []
    for player, layout in layouts.items():
        faces = {slot: card.name if card else f"[{slot}]" for slot, card in layout.items()}
        score = [f"Showing {signed(scores[player])}"] if any(layout.values()) else []
        blocks.append([names[player], *boxed([faces.get(slot, "") for slot in slots], form.columns), *score])
    return side_by_side(blocks)


def boxed(cards: Sequence[str], columns: int) -> list[str]:
    """A layout as lines of equal width."""
    rows = [cards[start : start + columns] for start in range(0, len(cards), columns)]
    top, between, bottom = (
        f"{left}{mid.join(['────'] * columns)}{right}" for left, mid, right in ("┌┬┐", "├┼┤", "└┴┘")
    )
    lines = [line for row in rows for line in (between, "│" + "".join(f"{card:>3}".ljust(4) + "│" for card in row))]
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
