"""Where the games are on a page, and which way round. A block always comes out with its players across."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from golfstat.rules.text import counted, quoted
from golfstat.sheets.cells import Line, Page
from golfstat.sheets.words import hole_in, is_a_name, is_aside, is_corner, strokes_in, sum_in

_FURTHEST_LABEL = 20  # the last column in use that may hold the holes' numbers


@dataclass(frozen=True)
class Block:
    """One game. The header, and each line under it, begins with its label."""

    header: Line
    lines: list[Line]
    guess: str = ""  # what had to be assumed

    def only(self, names: Collection[str]) -> "Block":
        """With no other columns. `names` are in lower case."""
        kept = [at for at, cell in enumerate(self.header) if not at or cell.text.casefold() in names]
        return replace(
            self, header=[self.header[at] for at in kept], lines=[[line[at] for at in kept] for line in self.lines]
        )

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
    """By a word such as Hole, which tells the names from surnames or teams below them."""
    return bool(line[0].text) and is_corner(line[0].text)


def _side_by_side(block: Block) -> list[Block]:
    """Where the holes are numbered over again, another game begins."""

    def numbers_holes(at: int) -> bool:
        numbers = [number for line in block.lines if (number := hole_in(line[at].text)) is not None]
        heading = block.header[at].text
        counts = len(numbers) > 1 and numbers == list(range(1, len(numbers) + 1))
        return counts and (is_corner(heading) or is_aside(heading)) and _names_in(block.header[at + 1 :]) > 1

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
    """Bare numbers under a name are that player's scores, unless they count up from 1."""
    counting = block.numbers == sorted(block.numbers) and block.numbers[:2] == [1, 2]
    return _is_worded(block) or counting or is_corner(block.header[0].text)


def _unnumbered(lines: list[Line]) -> list[Block]:
    """Names, and under them nothing but scores. Were there any other labels, either side could be the players."""
    scored = [index for index, line in enumerate(lines) if _numbers_in(line) > 1]
    margin = _margin_of([lines[index] for index in scored])
    lines = [line[margin:] for line in lines]
    headers = [at for at in range(min(scored, default=0)) if _names_in(lines[at]) > 1 and not _numbers_in(lines[at])]
    if not headers or not _numbers_in([lines[index][0] for index in scored]):
        return []
    last = max(index for index, line in enumerate(lines) if _numbers_in(line))
    header, *scores = lines[headers[-1] : last + 1]
    has_a_total = len(scores) > 2 and adds_up(scores[:-1], scores[-1], range(len(header)))
    holes = len(scores) - has_a_total
    guess = f"The holes are not numbered, so the {counted(holes, 'line')} from {scores[0][0].name} are taken for holes"
    guess += f", and the one from {scores[-1][0].name} for their total" * has_a_total
    labels = [*map(str, range(1, holes + 1)), "Total"]
    labelled = [[line[0]._replace(text=label), *line] for label, line in zip(labels, scores, strict=False)]
    return [Block([header[0]._replace(text=""), *header], labelled, guess)]


def _margin_of(scores: list[Line]) -> int:
    """How many leading columns are no more than a title's: mostly empty, and naming no sum."""
    columns = ([cell.text for cell in column if cell.text] for column in zip(*scores, strict=True))
    return next((at for at, texts in enumerate(columns) if 2 * len(texts) > len(scores) or any(map(sum_in, texts))), 0)


def adds_up(holes: Sequence[Line], total: Line, players: Collection[int]) -> bool:
    """For at least half of the players, since anybody can slip."""
    right = (sum(strokes_in(line[at].text) or 0 for line in holes) == strokes_in(total[at].text) for at in players)
    return 2 * sum(right) >= len(players)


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
