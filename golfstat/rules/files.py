"""Rules files: reading one however it was saved, and writing one to edit."""

import json
import os
import re
import textwrap
import tomllib
from pathlib import Path
from typing import Any

from golfstat.common.errors import InputError
from golfstat.common.files import decoded, reason
from golfstat.common.text import plain, printable, quoted
from golfstat.rules.key_types import Key
from golfstat.rules.keys import KEYS, TABLES
from golfstat.rules.model import Rules
from golfstat.rules.settings import Settings, read_settings

MAX_BYTES = 1_000_000
_LONGEST_LINE = 1_000  # comments aside; parsing is slow on a very long one

_LOOSE_LINE = re.compile(r"""([^=:#\[\]]+)[=:]([^=#{}\[\]]+)""")

_HEAD = """\
# Rules for golfstat. Check them with:  golfstat rules --rules FILE
# A rule that starts with # is at its default. Remove the # to change it."""


def read_rules_file(path: Path) -> Settings:
    name = printable(str(path))
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        hint = f" Did you mean '{name}.toml'?" if os.path.isfile(f"{path}.toml") else ""  # noqa: PTH113 (never raises)
        raise InputError(f"Cannot read the rules file {name}: {reason(error)}.{hint}") from error
    try:
        return read_rules_bytes(data)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error


def read_rules_bytes(data: bytes) -> Settings:
    if len(data) > MAX_BYTES:
        raise InputError("The file is over 1 MB, which is too large for a rules file.")
    text = decoded(data)[0].rstrip("\x1a\0")
    if "\0" in text:
        raise InputError("The file is not plain text. 'golfstat rules --format toml' prints a rules file to edit.")
    typed = re.split(r"\r\n|\r|\n", text)
    lines = [_without_comment(number, line) for number, line in enumerate(typed, start=1)]
    settings = read_settings(_parsed(lines).items())
    if not settings:
        raise InputError("The file sets no rule. 'golfstat rules --format toml' prints one to start from.")
    return settings


def _without_comment(number: int, line: str) -> str:
    """A line up to its first #, which no rule or value contains."""
    rule = line.partition("#")[0].strip()
    if len(rule) > _LONGEST_LINE:
        raise InputError(f"Line {number} is too long to be a rule.")
    if rule.count("[") != rule.count("]"):
        raise InputError(f"Line {number}, {quoted(rule)}, has a bracket without its partner.")
    return plain(rule)


def _parsed(lines: list[str]) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(map(_as_toml, lines)))
    except RecursionError as error:
        raise InputError("The file nests too deeply to be a rules file.") from error
    except ValueError as error:
        raise InputError(_where(error, lines)) from error


def _as_toml(line: str) -> str:
    """A simple line with both sides quoted, so that `ending = sudden` and `* = -5` read as meant."""
    match = _LOOSE_LINE.fullmatch(line.strip())
    if not match:
        return "" if line.startswith("```") else line  # the fence of a block pasted from a web page
    key, value = (side.strip().strip("\"'") for side in match.groups())
    key = re.sub("[\"']", "", key)  # as in values."10"
    return f"{json.dumps(key, ensure_ascii=False)} = {json.dumps(value, ensure_ascii=False)}"


def _where(error: ValueError, lines: list[str]) -> str:
    at = re.search(r"at line (\d+)", str(error))
    number = int(at[1]) if at else len(lines)
    twice = "overwrite" in str(error) or "twice" in str(error)
    cause = "sets something that is already set" if twice else "is not of the form key = value"
    return f"Line {number}, {quoted(lines[number - 1].strip())}, {cause}."


def as_toml(rules: Rules) -> str:
    """Rules as a commented TOML file.

    Defaults stay as comments, so that changing `game` changes those that depend on it.
    """
    live: dict[str, Any] = {"ending": rules.ending} | rules.settings
    if rules.holes == "off":
        live.pop("holes", None)  # `play_to` already turns it off
    blocks = [_HEAD]
    usual = Rules(**{key: value for key, value in live.items() if key in ("game", "edition")}).model_dump()
    for name, value in (usual | live).items():
        if not isinstance(value, dict):
            blocks.append(f"{_explained(KEYS[name])}\n{'' if name in live else '# '}{name} = {json.dumps(value)}")
    blocks.append("# Keep what follows last.")
    any_rank = "7" if "7" in rules.deck.names else rules.deck.names[0]
    for name in (table for table in TABLES if table in usual):
        ranks = [f"{json.dumps(rank)} = {json.dumps(entry)}" for rank, entry in getattr(rules, name).items()]
        example = f'# "{any_rank}" = {0 if name == "values" else json.dumps("peek")}'
        blocks.append("\n".join([_explained(KEYS[name]), f"[{name}]", *(ranks or [example])]))
    if not isinstance(rules.cards, str):
        counts = [f"{json.dumps(number)} = {count}" for number, count in rules.cards.items()]
        blocks.append("\n".join(["# The pack: how many cards have each number.", "[cards]", *counts]))
    return "\n\n".join(blocks) + "\n"


def _explained(key: Key) -> str:
    return textwrap.fill(f"{key.meaning} Takes {key.choices}.", 78, initial_indent="# ", subsequent_indent="# ")
