"""Handicaps, bonuses and penalties: what each adds to a player's total."""

from golfstat.common.errors import InputError
from golfstat.common.text import quoted
from golfstat.sheets.headings import is_a_handicap, is_a_reduction
from golfstat.sheets.scores import Written
from golfstat.sheets.words import strokes_in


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
            "Add --handicap subtract or --handicap add."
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
