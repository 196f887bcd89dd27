"""`Block`: the cells of one game, always with its players across."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from golfstat.sheets.cells import Line
from golfstat.sheets.words import hole_in, is_a_name, strokes_in


@dataclass(frozen=True)
class Block:
    """One game. The header, and each line under it, begins with its label."""

    header: Line
    lines: list[Line]
    guess: str = ""  # what had to be assumed

    def only(self, names: Collection[str]) -> "Block":
        """This block with only the columns of `names`, which are in lower case."""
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


def adds_up(holes: Sequence[Line], total: Line, players: Collection[int]) -> bool:
    """Whether a line is the sum of the others for at least half of the players, since anybody can slip."""
    right = (sum(strokes_in(line[at].text) or 0 for line in holes) == strokes_in(total[at].text) for at in players)
    return 2 * sum(right) >= len(players)


def names_in(cells: Line) -> int:
    return sum(is_a_name(cell.text) for cell in cells)


def numbers_in(cells: Line) -> int:
    return sum(strokes_in(cell.text) is not None for cell in cells)
