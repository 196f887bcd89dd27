"""A recording as a table with a row for each turn. docs/your-own-question.md describes the columns."""

import functools
import itertools
from collections.abc import Callable, Collection
from typing import Any

import numpy as np
import polars as pl

from golfstat.engine.recording import SOURCES, Recording
from golfstat.engine.rulebook import DOWN, KINDS
from golfstat.game.transcript import card_names
from golfstat.rules.keys import POWERS
from golfstat.rules.layouts import FACE_DOWN, GAP
from golfstat.rules.model import Rules

Column = Callable[[Recording, Rules], pl.Series]

# After the kinds of card come a slot that holds none, and one that is beyond the hand.
_EMPTY, _UNUSED, _CODES = range(KINDS, KINDS + 3)
_SLOTS_AT_A_TIME = 3  # a layout's text is joined from parts, each of which is looked up whole


def _field(recording: Recording, name: str) -> pl.Series:
    """A field of the turns. That of a power or a snap is named as in `snap.player`."""
    values: Any = functools.reduce(lambda record, part: record[part], name.split("."), recording.turns)
    return pl.Series(np.ascontiguousarray(values))


def _of_the_hole(name: str) -> Column:
    return lambda recording, rules: pl.Series(recording.holes[name].repeat(recording.holes["turn_count"]))


def _plain(name: str) -> Column:
    return lambda recording, rules: _field(recording, name)


def _only_with(condition: str, name: str) -> Column:
    """A field, in the turns in which another is not 0."""
    return lambda recording, rules: pl.select(
        pl.when(_field(recording, condition) != 0).then(_field(recording, name))
    ).to_series()


def _named(name: str, names: Callable[[Rules], Collection[str | None]] = card_names) -> Column:
    return lambda recording, rules: pl.Series(list(names(rules))).gather(_field(recording, name))


def _layouts(recording: Recording, rules: Rules) -> pl.Series:
    """Each layout as it would be typed, such as `9 ? 4 / ? ? 4`."""
    layouts, filled, parts = recording.turns["layout"], recording.turns["filled"].astype(np.int32), []
    for start in range(0, rules.most_cards, _SLOTS_AT_A_TIME):
        slots, codes = range(start, min(start + _SLOTS_AT_A_TIME, rules.most_cards)), np.zeros(len(filled), np.uint32)
        for slot in slots:
            is_written = slot < rules.form.slots or filled >> slot != 0
            kinds = np.where(filled >> slot & 1, layouts[:, slot], np.where(is_written, _EMPTY, _UNUSED).astype("u1"))
            codes = codes * _CODES + kinds
        parts.append(_texts(rules, slots).gather(codes))
    return pl.select(pl.concat_str(parts)).to_series()


@functools.lru_cache(maxsize=256)
def _texts(rules: Rules, slots: range) -> pl.Series:
    """Every way that these slots can read. They are in the order of their codes."""
    cards = [*(name or "" for name in card_names(rules)[:DOWN]), FACE_DOWN, GAP]
    gaps = ("" if not slot else " " if slot % rules.form.columns else " / " for slot in slots)
    return pl.Series(map("".join, itertools.product(*([*(gap + card for card in cards), ""] for gap in gaps))))


COLUMNS: dict[str, tuple[type[pl.DataType], Column]] = {
    "game": (pl.Int64, _of_the_hole("game")),
    "rotation": (pl.Int64, _of_the_hole("rotation")),
    "hole": (pl.Int64, _of_the_hole("number")),
    "player": (pl.Int64, _plain("player")),
    "seat": (pl.Int64, _plain("seat")),
    "turn": (pl.Int64, _plain("number")),
    "source": (pl.String, _named("source", lambda rules: SOURCES)),
    "card": (pl.String, _named("card")),
    "slot": (pl.Int64, _only_with("slot", "slot")),
    "discard": (pl.String, _named("discard")),
    "flip": (pl.Int64, _only_with("flip", "flip")),
    "pile_top": (pl.String, _named("pile_top")),
    "layout": (pl.String, _layouts),
    "face_down": (pl.Int64, _plain("face_down")),
    "showing": (pl.Int64, _plain("showing")),
    "best_other_showing": (pl.Int64, _plain("best_other_showing")),
    "closes": (pl.Boolean, _plain("closes")),
    "placed": (pl.Boolean, _plain("placed")),
    "closer": (pl.Int64, _only_with("closer", "closer")),
}
HIDDEN_CARD_COLUMNS: dict[str, tuple[type[pl.DataType], Column]] = {
    "matched": (pl.Boolean, _only_with("also", "matched")),
    "power": (pl.String, _named("power.name", lambda rules: [None, *POWERS[1:]])),
    "snap_player": (pl.Int64, _only_with("snap.player", "snap.player")),
    "snap_right": (pl.Boolean, _only_with("snap.player", "snap.right")),
}


def move_table(recording: Recording, rules: Rules, wanted: Collection[str]) -> pl.DataFrame:
    """Only the `wanted` columns are worked out."""
    columns = (COLUMNS | HIDDEN_CARD_COLUMNS).items()
    return pl.DataFrame({name: make(recording, rules).cast(dtype) for name, (dtype, make) in columns if name in wanted})


def hole_scores(recording: Recording) -> pl.DataFrame:
    """A row for each player in each hole, with their `score`."""
    holes = recording.holes
    players = np.count_nonzero(holes["order"][0])
    keys = {
        name: holes[field].repeat(players)
        for name, field in (("game", "game"), ("rotation", "rotation"), ("hole", "number"))
    }
    scores = holes["scores"][:, :players].ravel().astype(np.int64)
    return pl.DataFrame(keys | {"player": np.tile(np.arange(1, players + 1), len(holes)), "score": scores})
