"""`Blank`: what a blank sheet says, and that as CSV and as a web page."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from golfstat.common.errors import InputError
from golfstat.common.text import quoted, sentence
from golfstat.report.export import as_csv
from golfstat.report.templates import rendered
from golfstat.rules.model import Rules
from golfstat.rules.prose import describe
from golfstat.rules.settings import as_assignments
from golfstat.sheets.headings import is_a_name
from golfstat.sheets.words import RULES_LABEL, cleaned

MAX_HOLES = 27  # more rows would leave no room to write
LONGEST_NAME = 30
_HOLES_TO_A_SCORE = 18


@dataclass(frozen=True)
class Blank:
    rules: Rules
    names: Sequence[str]  # empty where the table will write its own
    paper: str

    @property
    def title(self) -> str:
        return sentence(self.rules.form.title)

    @property
    def holes(self) -> range:
        return range(1, (_HOLES_TO_A_SCORE if self.rules.holes == "off" else self.rules.holes) + 1)

    @property
    def typed_names(self) -> list[str]:
        """The names for a file that will be read back, in which every column needs one."""
        return [name or f"Player {number}" for number, name in enumerate(self.names, start=1)]

    @property
    def foot(self) -> dict[str, str]:
        return describe(self.rules, [len(self.names)])

    @property
    def foot_lines(self) -> list[str]:
        """The lines under a spreadsheet's grid. The last names the rules, so that the filled sheet is read by them."""
        rules = f"{RULES_LABEL} {', '.join(as_assignments(self.rules.settings))}"
        return [*(f"{heading}: {text}" for heading, text in self.foot.items()), rules]


def split_names(typed: str | Sequence[str] | None) -> list[str]:
    return list(map(cleaned, re.split("[,;]", typed.strip(" ,;")) if isinstance(typed, str) else typed or []))


def read_names(typed: str | Sequence[str] | None) -> list[str]:
    """The names for a blank sheet, each of which must read back as a player's."""
    names = split_names(typed)
    for index, name in enumerate(names):
        if len(name) > LONGEST_NAME:
            raise InputError(f"The name {quoted(name)} is too long for a column, which holds {LONGEST_NAME} letters.")
        if name and not is_a_name(name):
            raise InputError(f"{quoted(name)} would not be read back as a player's name. Add a letter or a word to it.")
        if name and name.casefold() in (earlier.casefold() for earlier in names[:index]):
            raise InputError(f"Two players are called {quoted(name)}. Tell them apart.")
    return names


def blank_csv(blank: Blank) -> bytes:
    """It has a byte-order mark, without which Excel misreads any name that is not ASCII."""
    labels = [*map(str, blank.holes), "Total", None, *blank.foot_lines]
    rows = [["Hole", *blank.typed_names], *([label, *[None] * len(blank.names)] for label in labels)]
    return as_csv(pl.DataFrame(rows, orient="row", infer_schema_length=None), header=False).encode("utf-8-sig")


def blank_html(blank: Blank) -> bytes:
    return rendered("blank.html.j2", blank=blank).encode()
