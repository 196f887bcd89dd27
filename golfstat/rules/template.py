"""Rules as a commented TOML file, ready to edit."""

import json
import textwrap
from typing import Any

from golfstat.rules.key_types import Key
from golfstat.rules.keys import KEYS, TABLES
from golfstat.rules.model import Rules

_HEAD = """\
# Rules for golfstat. Check them with:  golfstat rules --rules FILE
# A rule that starts with # is at its default. Remove the # to change it."""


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
