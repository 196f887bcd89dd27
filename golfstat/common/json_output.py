"""The JSON that golfstat prints and saves."""

import json
from typing import Any

from pydantic_core import to_json

SCHEMA = 1


def as_json(fields: dict[str, Any]) -> str:
    return json.dumps({"schema": SCHEMA} | fields, indent=1, allow_nan=False) + "\n"


def as_large_json(fields: dict[str, Any]) -> str:
    """A faster `as_json` for replays. It is not used elsewhere, because it formats floats differently."""
    return _dumped(fields, indent=1).decode() + "\n"


def as_data(fields: dict[str, Any]) -> dict[str, Any]:
    """What a program would get by reading the JSON."""
    data: dict[str, Any] = json.loads(_dumped(fields))
    return data


def _dumped(fields: dict[str, Any], indent: int | None = None) -> bytes:
    return to_json({"schema": SCHEMA} | fields, indent=indent, ensure_ascii=True)
