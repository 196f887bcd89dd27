"""`Blank`: what a blank sheet says, whatever it is written as."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Unpack

from golfstat.common.errors import InputError
from golfstat.common.text import counted, pick, quoted, sentence
from golfstat.experiments.parse_numbers import read_one_table
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_settings
from golfstat.rules.prose import describe
from golfstat.rules.settings import as_assignments
from golfstat.sheets.headings import is_a_name
from golfstat.sheets.words import RULES_LABEL, cleaned

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # in millimetres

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


def blank_sheet(
    *,
    names: str | Sequence[str] | None = None,
    players: int | str | None = None,
    paper: str | None = None,
    **options: Unpack[RuleOptions],
) -> Blank:
    rules = Rules(**chosen_settings(options))
    blank = Blank(rules, _seated(read_names(names), players, rules), pick(paper or "a4", PAPERS, "paper"))
    if len(blank.holes) > MAX_HOLES:
        raise InputError(f"One page has room for {MAX_HOLES} holes, not {len(blank.holes)}.")
    return blank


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


def _seated(names: list[str], players: int | str | None, rules: Rules) -> list[str]:
    size = len(names) or rules.form.usual_players if players is None else read_one_table(players)
    if size < len(names):
        raise InputError(f"{counted(len(names), 'name')} were given for {size} players.")
    rules.packs_for(size)
    return names + [""] * (size - len(names))
