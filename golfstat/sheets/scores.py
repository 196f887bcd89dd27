"""The names and scores in a block. Whatever is missing or unreadable is refused by its cell."""

from collections.abc import Iterator
from dataclasses import dataclass

from golfstat.common.errors import InputError
from golfstat.common.text import quoted
from golfstat.sheets.block import Block, adds_up
from golfstat.sheets.cells import Cell, Line
from golfstat.sheets.words import Sum, hole_in, is_aside, is_blank, strokes_in, sum_in

MAX_HOLES = 99
LONGEST_NAME = 60


@dataclass(frozen=True)
class WrittenSum:
    kind: Sum
    label: str
    after: int  # holes listed above it
    cells: dict[str, Cell]  # by name


@dataclass(frozen=True)
class Written:
    numbers: dict[str, list[int]]  # by name, for each hole played
    holes_listed: int
    sums: list[WrittenSum]
    left_out: list[str]  # what might have been a player's scores, and why it is not taken so


def read_block(block: Block) -> Written:
    holes = _holes(block)
    present, left_out = _columns(block.header, holes)
    played = list(holes)
    while played and all(is_blank(played[-1][at].text) for at in present.values()):
        played.pop()
    rows = [[_score(line[at], name, hole) for name, at in present.items()] for hole, line in enumerate(played, start=1)]
    numbers = dict(zip(present, map(list, zip(*rows, strict=True)), strict=True))
    sums, passed_over = _sums(block, present)
    return Written(
        numbers, len(holes), sums, [*left_out, *passed_over, *_odd_sums_across(block.header, holes, present)]
    )


def _holes(block: Block) -> list[Line]:
    """The lines that are holes, in order."""
    found: dict[int, Line] = {}
    for line in block.lines:
        number = hole_in(line[0].text)
        if number in found:
            raise InputError(
                f"Hole {number} is in both {found[number][0].name} and {line[0].name}. "
                "Number the holes straight through, or start another game with the players' names."
            )
        if number is not None:
            found[number] = line
    if block.holes < len(found):
        stray = found[min(number for number in found if not 1 <= number <= block.holes)][0]
        raise InputError(f"Hole {block.holes + 1} is missing, and {stray.name} says {quoted(stray.text)}.")
    if len(found) > MAX_HOLES:
        raise InputError(f"A game on a sheet holds up to {MAX_HOLES} holes, not {len(found)}.")
    return [found[number] for number in sorted(found)]


def _columns(header: Line, holes: list[Line]) -> tuple[dict[str, int], list[str]]:
    """The players' own, and what was left out."""
    columns: dict[str, int] = {}
    left_out = []
    for at, cell in enumerate(header[1:], start=1):
        scored = next((line[at] for line in holes if strokes_in(line[at].text) is not None), None)
        if not cell.text and scored:
            raise InputError(f"{scored.name} holds a score, but {cell.name} has no player's name.")
        if is_blank(cell.text) or sum_in(cell.text):
            continue
        if is_aside(cell.text) or cell.text.lower() in ("hole", "round"):
            left_out += [f"{quoted(cell.text)} in {cell.name} is not taken for a player"] if scored else []
            continue
        if all(is_blank(line[at].text) for line in holes):
            left_out += [f"{quoted(cell.text)} in {cell.name} has no scores"] if len(cell.text.split()) < 4 else []
            continue
        if len(cell.text) > LONGEST_NAME:
            raise InputError(f"{cell.name} is too long for a name, which holds up to {LONGEST_NAME} letters.")
        for name in (name for name in columns if name.casefold() == cell.text.casefold()):
            both = f"{header[columns[name]].name} and {cell.name}"
            raise InputError(f"Two players are called {quoted(name)}, in {both}. Tell them apart.")
        columns[cell.text] = at
    return columns, left_out


def _score(cell: Cell, name: str, hole: int) -> int:
    strokes, whose = strokes_in(cell.text), f"{name}'s score for hole {hole}"
    if strokes is not None:
        return strokes
    if not cell.text:
        raise InputError(f"{cell.name} is empty: {whose} is missing.")
    if cell.text.startswith("="):
        raise InputError(f"{cell.name}, {whose}, is the formula {quoted(cell.text)}. Type its value there.")
    raise InputError(f"Cannot read {quoted(cell.text)} in {cell.name}, {whose}. Write a whole number, such as 7 or -4.")


def _sums(block: Block, players: dict[str, int]) -> tuple[list[WrittenSum], list[str]]:
    """The lines that are sums. Any other line of scores is refused, or left out if it is below the final total."""
    sums: list[WrittenSum] = []
    above: list[Line] = []
    listed, left_out = len(block.numbers), []
    for line in block.lines:
        label, cells = line[0], {name: line[at] for name, at in players.items()}
        scored = [cell for cell in cells.values() if strokes_in(cell.text) is not None]
        is_past_the_total = bool(sums) and sums[-1].after == listed and sums[-1].kind == "total"
        if hole_in(label.text) is not None:
            above.append(line)
        elif kind := sum_in(label.text):
            sums.append(WrittenSum(kind, label.text, len(above), cells))
        elif not scored or is_aside(label.text):
            continue
        elif is_past_the_total:
            left_out.append(f"The line with {scored[0].name} comes after the total")
        elif not label.text and above and adds_up(above, line, players.values()):
            sums.append(WrittenSum("total", "total", len(above), cells))
        else:
            found = f"says {quoted(label.text)}" if label.text else "is empty"
            raise InputError(
                f"{scored[0].name} holds a score, but {label.name} {found}. Write a hole's number or Total there, "
                "or add that line to a hole's."
            )
    return sums, left_out


def _odd_sums_across(header: Line, holes: list[Line], players: dict[str, int]) -> Iterator[str]:
    """A remark on each column that has a heading such as Tot, but does not add up the players' scores."""
    for at, cell in enumerate(header):
        written = [(strokes_in(line[at].text), line) for line in holes] if at and sum_in(cell.text) else []
        across = ((said, sum(strokes_in(line[each].text) or 0 for each in players.values())) for said, line in written)
        if any(said not in (None, real) for said, real in across):
            yield f"{quoted(cell.text)} in {cell.name} is neither taken for a player nor the sum of the others"
