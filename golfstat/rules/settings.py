"""Settings: the rules that one source (a file, the options, an arm) names, and laying one over another."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from golfstat.errors import InputError
from golfstat.rules.cards import NAMES, read_rank
from golfstat.rules.keys import KEYS
from golfstat.rules.text import fold, pick, quoted

Settings = dict[str, Any]

_EXCLUSIVE = {"holes": "play_to", "play_to": "holes"}


def read_settings(typed: Iterable[tuple[str, object]]) -> Settings:
    """Settings with clean names and values. A source that contradicts itself is refused."""
    settings: Settings = {}
    values: Settings = {}
    for name, text in _flattened(typed):
        table, dot, rank = name.partition(".")
        if dot and fold(table) in ("values", "value"):
            if fold(rank) in map(fold, KEYS):
                raise InputError(f"{quoted(rank)} is a rule, not a card. Move it above [values].")
            _set_once(values, NAMES[read_rank(rank)], KEYS["values"].read(text), prefix="values.")
            continue
        key = KEYS[pick(name, KEYS, "rule")]
        if key.name == "values":
            raise InputError(f"values needs a rank, as in values.K=-1, not {quoted(text)}.")
        _set_once(settings, key.name, key.read(text))
    if values:
        settings["values"] = _in_rank_order(values)
    return _with_one_game_length(settings)


def overlaid(*layers: Settings) -> Settings:
    """The settings of all the layers, later ones winning."""
    merged: Settings = {}
    for layer in layers:
        values = _in_rank_order(merged.get("values", {}) | layer.get("values", {}))
        if layer.get("play_to") == merged.get("holes") == "off":
            del merged["holes"]  # it was off only because of the play_to that this layer undoes
        merged |= layer | {"values": values}
    return merged


def _flattened(typed: Iterable[tuple[str, object]]) -> Iterator[tuple[str, object]]:
    for name, value in typed:
        if not isinstance(value, Mapping):
            yield str(name), value
        elif fold(name) in ("values", "value"):
            yield from ((f"values.{rank}", points) for rank, points in value.items())
        else:
            raise InputError(f"Unknown table {quoted(name)}. Rules stand at the top, and only [values] below.")


def _set_once(settings: Settings, name: str, value: object, prefix: str = "") -> None:
    if settings.setdefault(name, value) != value:
        raise InputError(f"{prefix}{name} is set twice, to {settings[name]} and to {value}. Keep one.")


def _in_rank_order(values: Settings) -> Settings:
    return {name: values[name] for name in NAMES if name in values}


def _with_one_game_length(settings: Settings) -> Settings:
    given = [name for name in _EXCLUSIVE if settings.get(name, "off") != "off"]
    if len(given) > 1:
        raise InputError(
            f"holes={settings['holes']} and play_to={settings['play_to']} are two ways to end a game. Keep one."
        )
    if given:
        return settings | {_EXCLUSIVE[given[0]]: "off"}
    return settings


def as_assignments(settings: Settings) -> list[str]:
    """`key=value` texts that read back as these settings."""
    implied = {_EXCLUSIVE[name] for name in _EXCLUSIVE if settings.get(name, "off") != "off"}
    return [f"{name}={value}" for name, value in _flattened(settings.items()) if name not in implied]
