"""Rules as a commented TOML file, ready to edit."""

import json
import textwrap

from golfstat.rules.key import Key
from golfstat.rules.keys import KEYS
from golfstat.rules.model import Rules

_HEAD = """\
# Rules for golfstat. Check them with:  golfstat rules --rules FILE
# A rule that starts with # is at its default. Remove the # to change it."""


def as_toml(rules: Rules) -> str:
    """Defaults stay as comments, so that changing `game` changes those that depend on it."""
    live = {"ending": rules.ending} | rules.settings
    if rules.holes == "off":
        del live["holes"]  # play_to says so
    blocks = [_HEAD]
    for name, value in (Rules(game=rules.game).model_dump() | live).items():
        if name == "values":
            continue
        blocks.append(f"{_explained(KEYS[name])}\n{'' if name in live else '# '}{name} = {json.dumps(value)}")
    ranks = [f"{json.dumps(rank)} = {value}" for rank, value in rules.values.items()] or ["# K = -1"]
    blocks.append("\n".join([_explained(KEYS["values"]), "# Keep this table last.", "[values]", *ranks]))
    return "\n\n".join(blocks) + "\n"


def _explained(key: Key) -> str:
    return textwrap.fill(f"{key.meaning} Takes {key.choices}.", 78, initial_indent="# ", subsequent_indent="# ")
