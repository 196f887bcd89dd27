"""`Hints`: the options that settle how a sheet is read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from golfstat.common.errors import InputError
from golfstat.common.text import fold, pick, quoted
from golfstat.sheets.headings import Role, role_of


@dataclass(frozen=True)
class Hints:
    encoding: str | None = None
    each: str | None = None  # "hole" or "game": what each number is the score of
    handicap: str | None = None  # "add" or "subtract"
    tabs: Sequence[str] = ()  # the worksheets to read; empty for all
    roles: Mapping[str, Role] = field(default_factory=dict)  # by folded heading or label

    def role_of(self, label: str) -> Role | None:
        return (self.roles and self.roles.get(fold(label))) or role_of(label)


def read_hints(
    encoding: str | None, each: str | None, handicap: str | None, columns: Sequence[str], tabs: Sequence[str] = ()
) -> Hints:
    return Hints(
        None if encoding is None else _read_encoding(encoding),
        None if each is None else pick(each, ("hole", "game"), "--each", {"holes": "hole", "games": "game"}),
        None if handicap is None else pick(handicap, ("add", "subtract"), "--handicap"),
        tabs,
        dict(map(_read_role, columns)),
    )


def _read_encoding(typed: str) -> str:
    try:
        b"text".decode(typed, errors="replace")
    except (LookupError, ValueError) as error:
        raise InputError(f"Unknown --encoding {quoted(typed)}. Some usual ones are cp1250, cp1251 and gbk.") from error
    return typed


def _read_role(typed: str) -> tuple[str, Role]:
    heading, _, role = typed.rpartition("=")
    if not heading.strip():
        raise InputError(f"Cannot read --column {quoted(typed)}: write it as HEADING=ROLE, such as Who=player.")
    return fold(heading), Role(pick(role, Role, "role"))
