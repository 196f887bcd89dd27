"""Finding the games on a page by their holes' numbers, whichever way round they are."""

from dataclasses import replace
from itertools import pairwise

from golfstat.common.text import quoted
from golfstat.sheets.block import Block, names_in, numbers_in
from golfstat.sheets.cells import Line, Page
from golfstat.sheets.words import hole_in, is_a_name, is_aside, is_corner, strokes_in, sum_in

_FURTHEST_LABEL = 20  # the last column in use that may hold the holes' numbers


def numbered_blocks(page: Page) -> list[Block]:
    """The reading that accounts for the most holes."""
    readings = (
        _numbered(_labelled_by(column, lines))
        for lines in filter(None, (page.rows, page.columns))
        for column in range(min(_FURTHEST_LABEL, len(lines[0])))
    )
    return max(filter(None, readings), key=lambda blocks: sum(block.holes for block in blocks), default=[])


def _labelled_by(column: int, lines: list[Line]) -> list[Line]:
    """The lines with their label column first. Columns before it are a margin, unless they hold scores."""
    holes = [line for line in lines if hole_in(line[column].text) is not None]
    just_above = lines[: lines.index(holes[0])][-1:] if holes else []

    def holds_scores(at: int) -> bool:
        numbers = [number for line in holes if (number := strokes_in(line[at].text)) is not None]
        counts_the_lines = all(after == before + 1 for before, after in pairwise(numbers))
        is_named = any(is_a_name(line[at].text) and not is_corner(line[at].text) for line in just_above)
        return 2 * len(numbers) > len(holes) and (is_named or not counts_the_lines)

    kept = [column, *filter(holds_scores, range(column)), *range(column + 1, len(lines[0]))]
    return [[line[at] for at in kept] for line in lines]


def _numbered(lines: list[Line]) -> list[Block]:
    """The nearest names above a hole are its header. The same names start a new game only over a hole 1."""
    starts: list[int] = []
    header = None
    for index, line in enumerate(lines):
        hole = hole_in(line[0].text)
        if hole is None:
            is_second_heading = header == index - 1 and _is_headed(lines[index - 1]) and not _is_headed(line)
            header = index if _has_names(line) and not is_second_heading else header
        elif header is not None:
            if not starts or hole == 1 or _texts(lines[header]) != _texts(lines[starts[-1]]):
                starts.append(header)
            header = None
    ends = [*starts[1:], len(lines)] if starts else []
    blocks = [Block(lines[start], lines[start + 1 : end]) for start, end in zip(starts, ends, strict=True)]
    if not (blocks and _has_real_labels(blocks[0])):
        return []
    return [_with_its_guess(part) for block in blocks for part in _side_by_side(block)]


def _is_headed(line: Line) -> bool:
    """Whether a line starts with a word such as Hole, which tells the names from surnames or teams below them."""
    return bool(line[0].text) and is_corner(line[0].text)


def _side_by_side(block: Block) -> list[Block]:
    """Split games that lie side by side. Another begins wherever the holes are numbered over again."""

    def numbers_holes(at: int) -> bool:
        numbers = [number for line in block.lines if (number := hole_in(line[at].text)) is not None]
        heading = block.header[at].text
        counts = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
        return counts and (is_corner(heading) or is_aside(heading)) and names_in(block.header[at + 1 :]) > 1

    starts = [0, *filter(numbers_holes, range(3, len(block.header))), len(block.header)]
    return [Block(block.header[a:b], [line[a:b] for line in block.lines]) for a, b in pairwise(starts)]


def _with_its_guess(block: Block) -> Block:
    corner = block.header[0]
    if is_corner(corner.text) or not is_a_name(corner.text) or _is_worded(block):
        return block
    return replace(block, guess=f"{quoted(corner.text)} in {corner.name} is taken to head the holes, not for a player")


def _is_worded(block: Block) -> bool:
    return all(strokes_in(line[0].text) is None for line in block.lines)


def _has_real_labels(block: Block) -> bool:
    """Whether a column numbers the holes.

    Bare numbers under a name are that player's scores, unless they count up from 1.
    """
    counting = block.numbers == sorted(block.numbers) and block.numbers[:2] == [1, 2]
    return _is_worded(block) or counting or is_corner(block.header[0].text)


def _has_names(line: Line) -> bool:
    """Whether a line can be a header of names. A line such as Dealer's may be full of names, and still be no header."""
    label, *cells = line
    may_be_a_corner = label.text.lower().startswith(("score", "game")) or not (
        sum_in(label.text) or is_aside(label.text)
    )
    return may_be_a_corner and names_in(cells) > max(numbers_in(cells), 1)


def _texts(header: Line) -> list[str]:
    return [cell.text.casefold() for cell in header[1:]]
