"""The JSON that golfstat prints and saves."""

import json
from typing import Any

SCHEMA = 1


def as_json(fields: dict[str, Any]) -> str:
    return json.dumps({"schema": SCHEMA} | fields, indent=1, allow_nan=False) + "\n"
