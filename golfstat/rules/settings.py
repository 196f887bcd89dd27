"""Settings: the rules that one source (a file, the options, an arm) names, and laying one over another."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from golfstat.common.errors import InputError
from golfstat.common.text import fold, pick, quoted, whole_number
from golfstat.rules.cards import BLACK_KING, MAX_NUMBER, RED_KING, rank_order, read_name
from golfstat.rules.games import MAX_CARDS
from golfstat.rules.key_types import Key
from golfstat.rules.keys import KEYS, TABLES

Settings = dict[str, Any]

_EXCLUSIVE = {"holes": "play_to", "play_to": "holes"}
_OTHER_NAMES = {"knock": "call", "knocking": "call", "deck": "cards"}
_OWN_DECK = "For your own, write a [cards] table with a line for each number, as in 5 = 10."
_TWO_DECKS = "cards is set twice, by name and by a table. Keep one."


def read_settings(typed: Iterable[tuple[str, object]]) -> Settings:
    """Settings with clean names and values. A source that contradicts itself is refused."""
    settings: Settings = {}
    for name, text in _flattened(typed):
        table, dot, rank = name.partition(".")
        if dot and _table_named(table) == "cards":
            _set_count(settings, rank, text)
            continue
        if dot and _table_named(table):
            _set_rank(settings, KEYS[_table_named(table)], rank, text)
            continue
        if fold(name) in ("layout", "grid"):
            raise InputError(f"{quoted(name)} is not a rule. Set rows and columns, as in rows=3,columns=4.")
        key = KEYS[pick(name, KEYS, "rule", _OTHER_NAMES)]
        if key.name == "cards" and key.word(str(text)) is None:
            raise InputError(f"cards cannot be {quoted(text)}. It takes {key.choices}. {_OWN_DECK}")
        if key.name in TABLES:
            raise InputError(f"{key.name} needs a rank, as in {key.name}.K=…, not {quoted(text)}.")
        if isinstance(settings.get(key.name), dict):
            raise InputError(_TWO_DECKS)
        _set_once(settings, key.name, key.read(text))
    if isinstance(counts := settings.get("cards"), dict) and not any(counts.values()):
        raise InputError("[cards] has no card in it: every count is 0.")
    return _with_one_game_length(settings)


def overlaid(*layers: Settings) -> Settings:
    """The settings of all the layers, later ones winning. A table of cards is a whole pack, so it is never merged."""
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
    return next((name for name in (*TABLES, "cards") if fold(typed) in (name, name.removesuffix("s"))), "")


def _flattened(typed: Iterable[tuple[str, object]]) -> Iterator[tuple[str, object]]:
    for name, value in typed:
        if not isinstance(value, Mapping):
            yield str(name), value
        elif _table_named(name) == "cards" and not value:
            raise InputError("The [cards] table is empty. Give it a line for each number, as in 5 = 10.")
        elif _table_named(name):
            yield from ((f"{_table_named(name)}.{rank}", entry) for rank, entry in value.items())
        else:
            raise InputError(
                f"Unknown table {quoted(name)}. Rules stand at the top, and only [values], [powers] and [cards] below."
            )


def _set_rank(settings: Settings, table: Key, rank: str, text: object) -> None:
    _refuse_a_rule(rank, table.name)
    entries = settings.get(table.name, {})
    _set_once(entries, read_name(rank), table.read(text), prefix=f"{table.name}.")
    settings[table.name] = _in_rank_order(entries)


def _set_count(settings: Settings, typed_number: str, text: object) -> None:
    _refuse_a_rule(typed_number, "cards")
    counts, number = settings.get("cards", {}), whole_number(typed_number)
    if isinstance(counts, str):
        raise InputError(_TWO_DECKS)
    if number is None or abs(number) > MAX_NUMBER:
        raise InputError(
            f"{quoted(typed_number)} cannot name a card of your own pack. "
            f"Each is named by what it scores, a whole number from -{MAX_NUMBER} to {MAX_NUMBER}."
        )
    _set_once(counts, str(number), Key(f"cards.{number}", "", span=(0, MAX_CARDS)).read(text), prefix="cards.")
    settings["cards"] = _in_rank_order(counts)


def _refuse_a_rule(rank: str, table: str) -> None:
    if fold(rank) in map(fold, KEYS):
        raise InputError(f"{quoted(rank)} is a rule, not a card. Move it above [{table}].")


def _set_once(settings: Settings, name: str, value: object, prefix: str = "") -> None:
    if settings.setdefault(name, value) != value:
        raise InputError(f"{prefix}{name} is set twice, to {settings[name]} and to {value}. Keep one.")


def _in_rank_order(values: Settings) -> Settings:
    return {name: values[name] for name in sorted(values, key=rank_order)}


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
