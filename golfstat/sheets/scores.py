"""The scores, sums and adjustments of one game. Whatever is missing or unreadable is refused by its cell."""

from dataclasses import dataclass, field

from golfstat.common.errors import InputError, option
from golfstat.common.text import quoted
from golfstat.sheets.cells import Cell
from golfstat.sheets.doubts import Doubt
from golfstat.sheets.entries import Entry
from golfstat.sheets.grouping import Group, grouped
from golfstat.sheets.headings import Role, Sum, is_a_handicap, is_a_reduction, owner_and_role, sum_in
from golfstat.sheets.numbering import adds_up
from golfstat.sheets.words import is_a_number, is_blank, strokes_in

MAX_HOLES = 99
LONGEST_NAME = 60


@dataclass(frozen=True)
class WrittenSum:
    kind: Sum
    label: str
    after: int  # holes listed before it
    cells: dict[str, Cell]  # by name
    is_a_column: bool = False


@dataclass(frozen=True)
class Written:
    numbers: dict[str, list[int]]  # by name, for each hole played
    holes_listed: int
    sums: list[WrittenSum]
    left_out: list[str]  # what might have been a player's scores, and why it is not taken so
    adjustments: dict[str, dict[str, list[int]]] = field(default_factory=dict)  # by label and name, as written
    absent: list[Cell] = field(default_factory=list)  # the names that have no scores
    are_totals: bool = False


def read_group(group: Group) -> Written:
    holes, by_player = _holes(group), grouped(group.scores, lambda entry: entry.player)
    present = {player: own for player, own in by_player.items() if any(not is_blank(each.cell.text) for each in own)}
    if not present and (totals := _totals_alone(group)):
        return read_group(totals)
    played = max(
        (each.hole or 0 for own in present.values() for each in own if not is_blank(each.cell.text)), default=0
    )
    names = {player: _name(own[0].name) for player, own in present.items()}
    numbers = {names[player]: _scores(own, played, group.are_totals) for player, own in present.items()}
    entries = [entry for entry in group.entries if entry.player in present]
    sums, left_out = _sums(entries, names, holes)
    absent = [own[0].name for player, own in by_player.items() if player not in present]
    adjustments = _adjustments(entries, names)
    if group.are_totals and not adjustments:
        _refuse_a_second_total(sums, numbers)
    return Written(numbers, holes, sums, left_out, adjustments, absent, group.are_totals)


def _holes(group: Group) -> int:
    """How many holes are listed."""
    holes = group.holes
    counted = next(count for count in range(len(holes) + 1) if count + 1 not in holes)
    if counted < len(holes):
        first_stray = min(hole for hole in holes if not 1 <= hole <= counted)
        stray = next(entry.label for entry in group.entries if entry.hole == first_stray)
        raise InputError(f"Hole {counted + 1} is missing, and {stray.name} says {quoted(stray.text)}.")
    if counted > MAX_HOLES:
        raise InputError(f"A game on a sheet holds up to {MAX_HOLES} holes, not {counted}.")
    return counted


def _totals_alone(group: Group) -> Group | None:
    """A game whose holes are all blank, but whose totals are written. An empty sheet's totals are 0."""
    sums = [entry for entry in group.entries if entry.role is Role.SUM and _kind(entry) == "total"]
    last = [own[-1] for own in grouped(sums, lambda entry: entry.player).values()]
    if not any(strokes_in(entry.cell.text) for entry in last):
        return None
    return Group([entry._replace(role=Role.SCORE, hole=1) for entry in last], are_totals=True)


def _refuse_a_second_total(sums: list[WrittenSum], numbers: dict[str, list[int]]) -> None:
    for line in (line for line in sums if line.kind == "total"):
        for name, cell in line.cells.items():
            if strokes_in(cell.text) not in (None, *numbers[name]) and line.is_a_column:
                claim = f"{name} has a score of {numbers[name][0]}, but may have scored the {cell.text} in {cell.name}"
                raise Doubt.of_column(claim, line.label, Role.SCORE, Role.OTHER).refusal


def _name(cell: Cell) -> str:
    if len(cell.text) > LONGEST_NAME:
        raise InputError(f"{cell.name} is too long for a name, which holds up to {LONGEST_NAME} letters.")
    return cell.text


def _scores(own: list[Entry], played: int, are_totals: bool) -> list[int]:
    name, cells = own[0].name, {entry.hole: entry.cell for entry in own}
    for hole in range(1, played + 1):
        if hole not in cells:
            raise InputError(f"{name.text}, who is named in {name.name}, has no score for hole {hole}.")
    what = "total" if are_totals else "score for hole {}"
    try:
        return [_number(cells[hole], name.text, what, hole) for hole in range(1, played + 1)]
    except InputError as error:
        if are_totals:
            raise InputError(f"{error} If they did not play, leave it blank.") from error
        if played > 1 and [hole for hole in range(1, played + 1) if not is_a_number(cells[hole].text)] == [played]:
            raise InputError(f"{error} To see the game after hole {played - 1}, clear hole {played}.") from error
        raise


def _number(cell: Cell, name: str, what: str, hole: int = 0) -> int:
    if (strokes := strokes_in(cell.text)) is not None:
        return strokes
    whose = f"{name}'s {what.format(hole)}"
    if not cell.text:
        raise InputError(f"{cell.name} is empty: {whose} is missing.")
    if kind := {"=": "formula", "#": "error"}.get(cell.text[0]):
        raise InputError(f"{cell.name}, {whose}, is the {kind} {quoted(cell.text)}. Type its value there.")
    raise InputError(f"Cannot read {quoted(cell.text)} in {cell.name}, {whose}. Write a whole number, such as 7 or -4.")


def _adjustments(entries: list[Entry], names: dict[str, str]) -> dict[str, dict[str, list[int]]]:
    found: dict[str, dict[str, list[int]]] = {}
    for entry in entries:
        if entry.role is Role.ADJUSTMENT and not is_blank(entry.cell.text):
            name = names[entry.player]
            found.setdefault(_own_label(entry), {}).setdefault(name, []).append(_number(entry.cell, name, "adjustment"))
    return found


def _sums(entries: list[Entry], names: dict[str, str], holes: int) -> tuple[list[WrittenSum], list[str]]:
    """The written sums. Other numbers with no known label are refused, or left out if they follow the final total."""
    sums: dict[object, WrittenSum] = {}
    left_out: dict[Cell, str] = {}
    listed, has_ended = dict.fromkeys(names, 0), set[str]()
    unlabelled = grouped((entry for entry in entries if entry.role is None), lambda entry: entry.label)
    for entry in entries:
        player, label = entry.player, entry.label
        if entry.role is Role.SCORE:
            listed[player] += 1
        elif entry.role is Role.ADJUSTMENT or (entry.role is None and not is_a_number(entry.cell.text)):
            continue
        elif entry.role is None and player in has_ended:
            left_out.setdefault(label, f"The line with {entry.cell.name} comes after the total")
        elif entry.role is Role.SUM or _is_a_total(unlabelled[label], entries, listed[player]):
            line = WrittenSum(
                _kind(entry), _own_label(entry) or "total", listed[player], {}, label.row != entry.cell.row
            )
            sums.setdefault((label, line.after), line).cells[names[player]] = entry.cell
            has_ended |= {player} if line.kind == "total" and line.after == holes else set()
        else:
            found = f"says {quoted(label.text)}" if label.text else "is empty"
            raise InputError(
                f"{entry.cell.name} holds a score, but {label.name} {found}. "
                "Write a hole's number, Total, Penalty or Handicap there."
            )
    return list(sums.values()), list(left_out.values())


def _is_a_total(line: list[Entry], entries: list[Entry], holes_before: int) -> bool:
    """Whether a line with no known label adds up the holes before it. With a label, it must do so for everybody."""
    earlier = [entry for entry in entries if entry.hole is not None and entry.hole <= holes_before]
    return holes_before > 1 and adds_up(earlier, line, 1 if line[0].label.text else 0.5)


def _own_label(entry: Entry) -> str:
    """An entry's label without its player's name: `total`, from `Ann total`."""
    label, (owner, _) = entry.label.text, owner_and_role(entry.label.text)
    return label.replace(owner, "", 1).removeprefix("'s").strip(" _:-") if owner.casefold() == entry.player else label


def _kind(entry: Entry) -> Sum:
    return sum_in(_own_label(entry)) or "total"


def adjustments_of(written: Written, gross: dict[str, int], handicap: str | None) -> dict[str, dict[str, int]]:
    """The strokes to add, by name and label. `handicap` says whether a handicap is added or subtracted."""
    amounts = {
        label: {name: _amount(label, numbers) for name, numbers in by_name.items()}
        for label, by_name in written.adjustments.items()
    }
    unsigned = [
        label
        for label, by_name in amounts.items()
        if is_a_reduction(label) and any(by_name.values()) and (handicap or min(by_name.values()) >= 0)
    ]
    added, subtracted = _signed(amounts, []), _signed(amounts, unsigned)
    if not unsigned or handicap:
        return subtracted if handicap == "subtract" else added
    confirmed = [reading for reading in (added, subtracted) if _is_confirmed(reading, written, gross)]
    if len(confirmed) != 1:
        raise InputError(
            f"{quoted(unsigned[0])} has no minus sign, so it could be added to the totals or taken off them. "
            f"Add {option('handicap', 'subtract')} or {option('handicap', 'add')}."
        )
    return confirmed[0]


def _amount(label: str, numbers: list[int]) -> int:
    """A handicap that is repeated on each of a player's rows counts once."""
    return numbers[0] if is_a_handicap(label) and len(set(numbers)) == 1 else sum(numbers)


def _signed(amounts: dict[str, dict[str, int]], subtracted: list[str]) -> dict[str, dict[str, int]]:
    by_name: dict[str, dict[str, int]] = {}
    for label, each in amounts.items():
        for name, amount in each.items():
            if amount:
                by_name.setdefault(name, {})[label] = -amount if label in subtracted else amount
    return by_name


def _is_confirmed(adjustments: dict[str, dict[str, int]], written: Written, gross: dict[str, int]) -> bool:
    """Whether the sheet has the net total that these adjustments give, for each player who has any."""
    said = {(name, strokes_in(cell.text)) for line in written.sums for name, cell in line.cells.items()}
    return all((name, gross[name] + sum(amounts.values())) in said for name, amounts in adjustments.items())
