"""Where the games are on a page, and which way round. A block always comes out with its players across."""

from dataclasses import dataclass
from itertools import pairwise

from golfstat.sheets.cells import Line, Page
from golfstat.sheets.words import hole_in, is_a_name, is_aside, is_corner, strokes_in, sum_in

_FURTHEST_LABEL = 20  # the last column in use that may hold the holes' numbers


@dataclass(frozen=True)
class Block:
    """One game. The header, and each line under it, begins with its label."""

    header: Line
    lines: list[Line]

    @property
    def numbers(self) -> list[int]:
        return [number for line in self.lines if (number := hole_in(line[0].text)) is not None]

    @property
    def holes(self) -> int:
        """How far the labels count from 1."""
        numbers = set(self.numbers)
        return next(count for count in range(len(numbers) + 1) if count + 1 not in numbers)


def find_blocks(page: Page) -> list[Block]:
    """The reading that accounts for the most holes. Only if there is none are the holes taken to be unnumbered."""
    ways = (page.rows, page.columns)
    readings = [
        _numbered(_labelled_by(column, lines))
        for lines in filter(None, ways)
        for column in range(min(_FURTHEST_LABEL, len(lines[0])))
    ]
    best = max(filter(None, readings), key=lambda blocks: sum(block.holes for block in blocks), default=None)
    return best or next(filter(None, map(_unnumbered, ways)), [])


def _labelled_by(column: int, lines: list[Line]) -> list[Line]:
    """With that column first. Those before it are a margin, unless they hold scores."""
    holes = [line for line in lines if hole_in(line[column].text) is not None]

    def holds_scores(at: int) -> bool:
        numbers = [number for line in holes if (number := strokes_in(line[at].text)) is not None]
        counts_the_lines = all(after == before + 1 for before, after in pairwise(numbers))
        return 2 * len(numbers) > len(holes) and not counts_the_lines

    kept = [column, *filter(holds_scores, range(column)), *range(column + 1, len(lines[0]))]
    return [[line[at] for at in kept] for line in lines]


def _numbered(lines: list[Line]) -> list[Block]:
    """The nearest names above a hole are its header. The same names start a new game only over a hole 1."""
    starts: list[int] = []
    header = None
    for index, line in enumerate(lines):
        hole = hole_in(line[0].text)
        if hole is None:
            header = index if _has_names(line) else header
        elif header is not None:
            if not starts or hole == 1 or _texts(lines[header]) != _texts(lines[starts[-1]]):
                starts.append(header)
            header = None
    ends = [*starts[1:], len(lines)] if starts else []
    blocks = [Block(lines[start], lines[start + 1 : end]) for start, end in zip(starts, ends, strict=True)]
    return blocks if blocks and _has_real_labels(blocks[0]) else []


def _has_real_labels(block: Block) -> bool:
    """Bare numbers under a name are that player's scores, unless they count up from 1."""
    worded = all(strokes_in(line[0].text) is None for line in block.lines)
    counting = block.numbers == sorted(block.numbers) and block.numbers[:2] == [1, 2]
    return worded or counting or is_corner(block.header[0].text)


def _unnumbered(lines: list[Line]) -> list[Block]:
    """Names, and under them nothing but scores. Were there any other labels, either side could be the players."""
    first = next((index for index, line in enumerate(lines) if _numbers_in(line) > 1), 0)
    scores = [line for line in lines[first:] if _numbers_in(line)]
    margin = _margin_of(scores)
    header, scores = lines[first - 1][margin:] if first else [], [line[margin:] for line in scores]
    if _names_in(header) < 2 or not _numbers_in([line[0] for line in scores]):
        return []
    labels = [str(number) for number in range(1, len(scores) + 1)]
    if len(scores) > 2 and _adds_up(scores):
        labels[-1] = "Total"
    labelled = [[line[0]._replace(text=label), *line] for label, line in zip(labels, scores, strict=True)]
    return [Block([header[0]._replace(text=""), *header], labelled)]


def _margin_of(scores: list[Line]) -> int:
    """How many leading columns are no more than a title's: mostly empty, and naming no sum."""
    columns = ([cell.text for cell in column if cell.text] for column in zip(*scores, strict=True))
    return next((at for at, texts in enumerate(columns) if 2 * len(texts) > len(scores) or any(map(sum_in, texts))), 0)


def _adds_up(scores: list[Line]) -> bool:
    """Whether the last line is the total of the others for at least half the players."""
    columns = [[strokes_in(cell.text) or 0 for cell in column] for column in zip(*scores, strict=True)]
    return 2 * sum(sum(column[:-1]) == column[-1] for column in columns) > len(columns)


def _has_names(line: Line) -> bool:
    label, *cells = line
    is_a_heading = not (sum_in(label.text) and label.text.lower() not in ("score", "scores")) and not is_aside(
        label.text
    )
    return is_a_heading and _names_in(cells) > max(_numbers_in(cells), 1)


def _names_in(cells: Line) -> int:
    return sum(is_a_name(cell.text) for cell in cells)


def _numbers_in(cells: Line) -> int:
    return sum(strokes_in(cell.text) is not None for cell in cells)


def _texts(header: Line) -> list[str]:
    return [cell.text.casefold() for cell in header[1:]]
