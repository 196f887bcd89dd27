"""The data that is shared by the views of one table, or of one hole."""

import ctypes
import functools
import itertools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from types import MappingProxyType
from typing import Any

import numpy as np
from immutabledict import immutabledict

from golfstat.engine import actions
from golfstat.engine.actions import PASS
from golfstat.engine.game_loop import LOGGED
from golfstat.engine.hidden import view as hidden_view
from golfstat.engine.jit.compiler import Record, address_of, callback, copy_of, record_type
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE, RULEBOOK, rulebook
from golfstat.engine.scoring import cancelled_slots, layout_score
from golfstat.engine.stepper import legal_actions
from golfstat.game.action_codes import move_of, moves_of
from golfstat.game.move import Card, Layout, Phase, Played
from golfstat.game.view import View
from golfstat.rules.model import Rules

_LAYOUT = record_type(cards=("u1", LAYOUT_SIZE))


@callback(RULEBOOK, _LAYOUT)
def _score(rules: Record, layout: Record) -> int:
    return layout_score(rules, layout.cards)


@callback(RULEBOOK, _LAYOUT)
def _matched(rules: Record, layout: Record) -> int:
    return cancelled_slots(rules, layout.cards)


_OF_A_LAYOUT = ctypes.PYFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_char_p)
_score_bytes, _matched_bytes = _OF_A_LAYOUT(_score.address), _OF_A_LAYOUT(_matched.address)


class TableContext:
    """What holds for one table in every game: its cards, its scorer, and how to read its engine's view."""

    phase_names: Mapping[int, Phase] = {
        actions.OPENING: "opening",
        actions.CHOOSING: "choosing",
        actions.HOLDING: "holding",
        actions.OVER: "over",
        hidden_view.USING_POWER: "power",
        hidden_view.DECIDING: "deciding",
        hidden_view.SNAPS: "snapping",
        hidden_view.GIVING: "giving",
        actions.CALLING: "calling",
    }
    moves = staticmethod(moves_of)

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, form, names = rules, rules.form, rules.deck.names
        ranks = ["K" if name.startswith("K") else name for name in names]
        cards = list(map(Card, names, ranks, rules.card_values, rules.card_powers))
        self.cards: list[Card | None] = [*cards, *[None] * (KINDS - len(cards))]  # by kind
        counts = (count * rules.packs_for(players) for count in rules.pack)
        self.deck = MappingProxyType({card: count for card, count in zip(cards, counts, strict=True) if count})
        self.columns = tuple(tuple(range(top, form.slots + 1, form.columns)) for top in range(1, form.columns + 1))
        self._kinds = {card: kind for kind, card in enumerate(cards)} | {None: DOWN}
        self._slots, self._is_hidden = range(1, rules.most_cards + 1), form.hidden
        self._has_gaps = form.hidden or rules.removes_columns
        self._slot_set = set(self._slots)
        self._rulebook = copy_of(rulebook(rules, players))
        self._rulebook_at = address_of(self._rulebook)

    def layout(self, shown: Any, seat: int) -> Layout:
        cards = zip(self._slots, map(self.cards.__getitem__, bytes(shown.faces[seat])), strict=False)
        if self._has_gaps:
            filled = shown.filled[seat]
            return MappingProxyType({slot: card for slot, card in cards if filled >> slot - 1 & 1})
        return MappingProxyType(dict(cards))

    def seen_by_owner(self, shown: Any, seat: int) -> tuple[int, ...]:
        if self._is_hidden:
            return tuple(slot for slot in self._slots if shown.owner_knows[seat] >> slot - 1 & 1)
        return tuple(slot for slot, card in self.layout(shown, seat).items() if card)

    def face_up(self, shown: Any, seat: int) -> tuple[int, ...]:
        if self._is_hidden:
            return tuple(slot for slot in self._slots if shown.sighting[seat][slot - 1] == hidden_view.FACE_UP)
        return self.seen_by_owner(shown, seat)

    def score(self, layout: Layout) -> int:
        return int(_score_bytes(self._rulebook_at, self._as_bytes(layout)))

    def matched(self, layout: Layout) -> frozenset[int]:
        cancelled = _matched_bytes(self._rulebook_at, self._as_bytes(layout))
        slots = {slot for slot in layout if cancelled >> slot - 1 & 1}
        for column in self.columns if self.rules.pairs in ("column", "lines") else ():
            if layout.get(column[0]) and len(set(map(layout.get, column))) == 1:
                slots.update(column)
        return frozenset(slots)

    def _as_bytes(self, layout: Layout) -> bytes:
        if not (hasattr(layout, "keys") and layout.keys() <= self._slot_set):
            raise ValueError(f"A layout maps slots, from 1 to {len(self._slots)}, to cards")
        kinds = bytes(map(self._kinds.__getitem__, map(layout.get, self._slots)))
        return kinds.ljust(LAYOUT_SIZE, bytes([DOWN]))


table_context = functools.lru_cache(maxsize=64)(TableContext)


@dataclass
class HoleContext:
    """What holds for one player during one hole."""

    table: TableContext
    number: int
    order: tuple[int, ...]  # the players by seat
    totals: Mapping[int, int]
    seed: int
    log: bytearray = field(default_factory=bytearray)  # the hole's moves so far, in the engine's format

    def history(self, length: int, top_now: int) -> tuple[Played, ...]:
        """The moves in the first `length` bytes of the log."""
        log, cards = np.frombuffer(self.log[:length], LOGGED), self.table.cards
        tops = itertools.pairwise([*log["top"].tolist(), top_now])
        return tuple(
            Played(player + 1, move_of(action, self.order), cards[before], cards[after])
            for (player, action), (before, after) in zip(log[["player", "action"]].tolist(), tops, strict=True)
            if action != PASS
        )

    @functools.cached_property
    def rng(self) -> Random:
        return Random(self.seed)

    def rewind_rng(self) -> None:
        self.rng.seed(self.seed)

    def reseated(self, order: tuple[int, ...]) -> "HoleContext":
        """The same hole, with its log and its generator, once the opening flips have chosen who starts."""
        other = replace(self, order=order)
        other.rng = self.rng
        return other

    def with_log(self, log: bytearray) -> "HoleContext":
        """A copy that reads another log, and whose generator goes on independently."""
        other = replace(self, log=log)
        other.rng.setstate(self.rng.getstate())
        return other


@functools.cache
def structure_type(dtype: Any) -> Any:
    """The ctypes form of a record type. ctypes reads a field several times faster than NumPy does."""
    return np.ctypeslib.as_ctypes_type(dtype)


def as_structure(record: Record) -> Any:
    return structure_type(record.dtype).from_buffer_copy(record.tobytes())


def typed_view(rules: Rules, record: Any) -> View:
    """The view of a position that was typed, and not played. It is the first hole, and has no history."""
    order = tuple(range(1, record["rules"]["players"] + 1))
    hole = HoleContext(table_context(rules, len(order)), 1, order, immutabledict(dict.fromkeys(order, 0)), seed=0)
    return View(as_structure(record), legal_actions(record), hole)
