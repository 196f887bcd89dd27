"""Settings: the rules that one source (a file, the options, an arm) names, and laying one over another."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from golfstat.common.errors import InputError
from golfstat.common.text import fold, pick, quoted
from golfstat.rules.cards import ALL_NAMES, BLACK_KING, RED_KING, read_name
from golfstat.rules.key_types import Key
from golfstat.rules.keys import KEYS, TABLES

Settings = dict[str, Any]

_EXCLUSIVE = {"holes": "play_to", "play_to": "holes"}


def read_settings(typed: Iterable[tuple[str, object]]) -> Settings:
    """Settings with clean names and values. A source that contradicts itself is refused."""
    settings: Settings = {}
    for name, text in _flattened(typed):
        table, dot, rank = name.partition(".")
        if dot and _table_named(table):
            _set_rank(settings, KEYS[_table_named(table)], rank, text)
            continue
        key = KEYS[pick(name, KEYS, "rule")]
        if key.name in TABLES:
            raise InputError(f"{key.name} needs a rank, as in {key.name}.K=…, not {quoted(text)}.")
        _set_once(settings, key.name, key.read(text))
    return _with_one_game_length(settings)


def overlaid(*layers: Settings) -> Settings:
    """The settings of all the layers, later ones winning."""
    merged: Settings = {}
    for layer in layers:
        tables = {name: _ranks_overlaid(merged.get(name, {}), layer[name]) for name in TABLES if name in layer}
        if layer.get("play_to") == merged.get("holes") == "off":
            del merged["holes"]  # it was off only because of the play_to that this layer undoes
        merged |= layer | tables
    return merged


def _ranks_overlaid(under: Settings, over: Settings) -> Settings:
    kept = {name: value for name, value in under.items() if not (name in (BLACK_KING, RED_KING) and "K" in over)}
    return _in_rank_order(kept | over)


def _table_named(typed: str) -> str:
    return next((name for name in TABLES if fold(typed) in (name, name.removesuffix("s"))), "")


def _flattened(typed: Iterable[tuple[str, object]]) -> Iterator[tuple[str, object]]:
    for name, value in typed:
        if not isinstance(value, Mapping):
            yield str(name), value
        elif _table_named(name):
            yield from ((f"{_table_named(name)}.{rank}", entry) for rank, entry in value.items())
        else:
            raise InputError(
                f"Unknown table {quoted(name)}. Rules stand at the top, and only [values] and [powers] below."
            )


def _set_rank(settings: Settings, table: Key, rank: str, text: object) -> None:
    if fold(rank) in map(fold, KEYS):
        raise InputError(f"{quoted(rank)} is a rule, not a card. Move it above [{table.name}].")
    entries = settings.get(table.name, {})
    _set_once(entries, read_name(rank), table.read(text), prefix=f"{table.name}.")
    settings[table.name] = _in_rank_order(entries)


def _set_once(settings: Settings, name: str, value: object, prefix: str = "") -> None:
    if settings.setdefault(name, value) != value:
        raise InputError(f"{prefix}{name} is set twice, to {settings[name]} and to {value}. Keep one.")


def _in_rank_order(values: Settings) -> Settings:
    return {name: values[name] for name in ALL_NAMES if name in values}


def _with_one_game_length(settings: Settings) -> Settings:
    given = [name for name in _EXCLUSIVE if settings.get(name, "off") != "off"]
    if len(given) > 1:
        raise InputError(
            f"holes={settings['holes']} and play_to={settings['play_to']} are two ways to end a game. Keep one."
        )
    if given:
        return settings | {_EXCLUSIVE[given[0]]: "off"}
    return settings


def flat_settings(settings: Settings) -> Settings:
    """Settings with each rank spelled out as `values.K`, and without the `off` that `holes` or `play_to` implies."""
    implied = {_EXCLUSIVE[name] for name in _EXCLUSIVE if settings.get(name, "off") != "off"}
    return {name: value for name, value in _flattened(settings.items()) if name not in implied}


def as_assignments(settings: Settings) -> list[str]:
    """`key=value` texts that read back as these settings."""
    return [f"{name}={value}" for name, value in flat_settings(settings).items()]
