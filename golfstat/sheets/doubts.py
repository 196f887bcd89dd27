"""`Reading`: one way to read a table. Each `Doubt` marks another, and the user's `Hints` settle them."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from golfstat.common.errors import InputError, option, option_with
from golfstat.common.text import fold, pick, quoted
from golfstat.rules.model import Rules
from golfstat.sheets.headings import Role, role_of

OVERWHELMING = math.log(100)  # evidence is the logarithm of the odds


class Option(NamedTuple):
    """An option that settles a doubt, as the user would type it."""

    name: str
    value: str | bool

    @classmethod
    def column(cls, heading: str, role: Role) -> "Option":
        return cls("column", f"{heading}={role}")

    def __str__(self) -> str:
        return option_with(self.name, quoted(self.value)) if self.name == "column" else option(self.name, self.value)


EACH_HOLE, EACH_GAME = Option("each", "hole"), Option("each", "game")
RUNNING, NOT_RUNNING = Option("running", True), Option("running", False)


@dataclass(frozen=True)
class Hints:
    """What the user has said of how to read the sheets."""

    running: bool | None = None
    names: frozenset[str] = frozenset()  # those to read, in lower case; empty for everybody
    encoding: str | None = None
    each: str | None = None  # "hole" or "game": what each number is the score of
    handicap: str | None = None  # "add" or "subtract"
    tabs: Sequence[str] = ()  # the worksheets to read; empty for all
    roles: Mapping[str, Role] = field(default_factory=dict)  # by folded heading or label

    def role_of(self, label: str) -> Role | None:
        return (self.roles and self.roles.get(fold(label))) or role_of(label)

    def plus(self, hint: Option) -> "Hints":
        if hint.name == "column":
            return replace(self, roles={**self.roles, **dict([_read_role(str(hint.value))])})
        return replace(self, each=hint.value) if isinstance(hint.value, str) else replace(self, running=hint.value)


class Doubt(NamedTuple):
    claim: str  # what the other reading says, as a sentence without its full stop
    if_so: Option
    if_not: Option
    evidence: float = 0.0  # for the claim

    @classmethod
    def of_column(cls, claim: str, heading: str, if_so: Role, if_not: Role, evidence: float = 0.0) -> "Doubt":
        return cls(claim, Option.column(heading, if_so), Option.column(heading, if_not), evidence)

    @property
    def is_open(self) -> bool:
        return abs(self.evidence) <= OVERWHELMING

    @property
    def rival(self) -> Option:
        """The option for the reading that is not taken."""
        return self.if_not if self.evidence > 0 else self.if_so

    @property
    def refusal(self) -> InputError:
        return InputError(f"{self.claim}. Add {self.if_so} if that is so, or {self.if_not} if not.")

    @property
    def remark(self) -> str:
        if self.evidence > 0:
            return f"{self.claim}. That is taken to be so. If it is not, add {self.if_not}."
        return f"{self.claim}. That would change no winner, and is taken not to be so. If it is, add {self.if_so}."


@dataclass
class Reading:
    rules: Rules
    hints: Hints
    doubts: list[Doubt] = field(default_factory=list)  # those that the user should hear of
    warnings: list[str] = field(default_factory=list)

    def believes(self, doubt: Doubt) -> bool:
        """Whether to go by a claim. Unless it is out of the question, it is kept to be checked and told."""
        self.doubts += [doubt] if doubt.evidence >= -OVERWHELMING else []
        return doubt.evidence > 0


def read_hints(
    running: bool | None = None,
    names: Sequence[str] = (),
    encoding: str | None = None,
    each: str | None = None,
    handicap: str | None = None,
    column: Sequence[str] = (),
    tab: Sequence[str] = (),
) -> Hints:
    return Hints(
        running,
        frozenset(name.casefold() for name in names),
        None if encoding is None else _read_encoding(encoding),
        None if each is None else pick(each, ("hole", "game"), option("each"), {"holes": "hole", "games": "game"}),
        None if handicap is None else pick(handicap, ("add", "subtract"), option("handicap")),
        tab,
        dict(map(_read_role, column)),
    )


def _read_encoding(typed: str) -> str:
    try:
        b"text".decode(typed, errors="replace")
    except (LookupError, ValueError) as error:
        usual = "Some usual ones are cp1250, cp1251 and gbk."
        raise InputError(f"Unknown {option_with('encoding', quoted(typed))}. {usual}") from error
    return typed


def _read_role(typed: str) -> tuple[str, Role]:
    heading, _, role = typed.rpartition("=")
    if not heading.strip():
        raise InputError(
            f"Cannot read {option_with('column', quoted(typed))}: write it as HEADING=ROLE, such as Who=player."
        )
    return fold(heading), Role(pick(role, Role, "role"))
