"""Finding the rows of a page that head a table."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from golfstat.sheets.cells import Line
from golfstat.sheets.headings import Role, is_a_name, is_corner, role_of
from golfstat.sheets.lines import first_text, has_any, numbers_in, texts_of
from golfstat.sheets.words import hole_in, is_a_number, is_blank, names_a_game, strokes_in

_KEYS = (Role.GAME, Role.DATE, Role.HOLE, Role.PLAYER, Role.SCORE)
_FORMULA = re.compile(r"=\w+\(")
LINES_LOOKED_AT = 3  # under a line, to see whether it heads numbers


def header_rows(rows: list[Line]) -> Iterator[int]:
    """The rows that head a table. Among several rows of words above some numbers, one is chosen."""
    current: Line = []
    words: list[int] = []
    for index, row in enumerate(rows):
        if not numbers_in(row):
            words.append(index)
            continue
        below = list(takewhile(numbers_in, rows[index : index + LINES_LOOKED_AT])) if words else []
        worded = _best_header([at for at in words if _may_head(rows, at, below, current)], rows)
        is_data = worded is not None and has_any(rows[worded], _KEYS) and _heads(rows[worded], below) > 1
        is_numbered = (not is_data or _has_a_corner(row)) and _numbers_the_holes(rows, index, current)
        if (found := index if is_numbered else worded) is not None:
            yield found
            current = rows[found] if is_numbered or numbers_in(row) > 1 or has_any(rows[found], _KEYS) else []
        words = []


def _may_head(rows: list[Line], index: int, below: Sequence[Line], current: Line) -> bool:
    """Whether a row of words can head the numbers below. In the middle of a table it needs more to go on."""
    row = rows[index]
    if has_any(row, _KEYS) or _has_a_corner(row):
        return _heads(row, below) > 0 and len(texts_of(row)) > 1
    label = row[next(at for at, cell in enumerate(below[0]) if cell.text)].text
    starts_anew = not label or names_a_game(label) or texts_of(row) == texts_of(current) or _follows_a_gap(rows, index)
    return _heads(row, below) > 1 and (not current or (starts_anew and not _is_labelled(row)))


def _best_header(candidates: list[int], rows: list[Line]) -> int | None:
    def fitness(index: int) -> tuple[bool, bool, int]:
        row = rows[index]
        return _has_a_corner(row) or has_any(row, (Role.SCORE,)), not _is_labelled(row), index

    return max(candidates, key=fitness, default=None)


def _numbers_the_holes(rows: list[Line], index: int, current: Line) -> bool:
    """Whether a row of bare numbers is a header, and not somebody's scores."""
    row = rows[index]
    numbers = {at: number for at, cell in enumerate(row) if (number := strokes_in(cell.text)) is not None}
    first, different = min(numbers.values()), len(set(numbers.values()))
    counts = different == max(numbers.values()) - first + 1
    if not (counts or _has_a_corner(row)):
        return False
    following = next((line for line in rows[index + 1 : index + 1 + LINES_LOOKED_AT] if len(texts_of(line)) > 1), [])
    is_plainly_a_header = counts and different > 1 and _has_a_corner(row)
    if not (numbers_in(following) or is_plainly_a_header) or _has_a_corner(following):
        return False
    known = texts_of(current)
    strangers = [text for text in texts_of(row) if not (is_a_number(text) or text in known or names_a_game(text))]
    if _has_a_corner(row) and (different > 1 or first == 1):
        return not current or is_corner(first_text(row)) or not any(map(is_a_name, strangers))
    earlier = [number for cell in current if (number := hole_in(cell.text))]
    starts_well = first in (1, max(earlier, default=0) + 1) and (different > 1 or not row[0].text)
    has_names_below = any(cell.text and not is_a_number(cell.text) for cell in following[: min(numbers)])
    if not (counts and starts_well and has_names_below and any(is_a_number(following[at].text) for at in numbers)):
        return False
    is_apart = bool(earlier) or _follows_a_gap(rows, index) or numbers_in(rows[index - 1]) < 2
    return not current or (is_apart and not _is_labelled(row) and all(map(role_of, strangers)))


def _heads(row: Line, below: Sequence[Line]) -> int:
    """How many different words of a row have a number under them."""
    places = (at for at, cell in enumerate(row) if not is_blank(cell.text) and not _FORMULA.match(cell.text))
    texts = [row[at].text for at in places if any(is_a_number(line[at].text) for line in below)]
    return len(set(texts)) if len(texts) > 2 else len(texts)


def _has_a_corner(row: Line) -> bool:
    return any(len(cell.text) > 2 and is_corner(cell.text) and cell.text[0].isalpha() for cell in row)


def _is_labelled(row: Line) -> bool:
    """Whether a row starts with a label such as Dealer or Total."""
    label = first_text(row)
    return not is_a_name(label) and role_of(label) in (Role.SUM, Role.ADJUSTMENT, Role.OTHER)


def _follows_a_gap(rows: list[Line], index: int) -> bool:
    return not index or rows[index][0].row > rows[index - 1][0].row + 1 or len(texts_of(rows[index - 1])) == 1
