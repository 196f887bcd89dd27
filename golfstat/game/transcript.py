"""The engine's record, read as the holes and turns of replays and saved games. Players and slots count from 1."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from golfstat.engine import ENDS
from golfstat.engine.recording import SOURCES, Recording
from golfstat.engine.rulebook import DOWN, KINDS, LAYOUT_SIZE
from golfstat.game.action_codes import slots_in
from golfstat.rules.keys import POWERS
from golfstat.rules.model import Rules

Names = list[str | None]  # of the cards, by kind


@dataclass
class Turn:
    player: int
    source: str  # "stock", "pile", "flip" or "knock"
    card: str | None = None
    slot: int | None = None  # None for a refusal
    discard: str | None = None  # the card that was replaced or refused
    flip: int | None = None
    removed: list[int] = field(default_factory=list, kw_only=True)  # the slots of a column that then left the layout


@dataclass
class HiddenTurn(Turn):
    also: list[int] = field(default_factory=list)  # slots claimed to match `slot`
    matched: bool | None = None
    power: dict[str, Any] | None = None
    snap: dict[str, Any] | None = None
    hands: list[list[str | None]] = field(default_factory=list)  # afterwards, by player; None is an empty slot


@dataclass(frozen=True)
class Hole:
    """Lists are in player order. Players and slots count from 1."""

    hole: int
    first: int
    dealt: list[list[str]]
    pile: str
    opening: list[list[int]]
    moves: list[Turn]
    closer: int | None
    end: str
    scores: list[int]
    order: list[int]  # the players by seat
    layout_scores: list[int]
    totals: list[int]
    reshuffled_at: int | None  # the first move whose draw found the stock empty
    reshuffles: list[int] = field(default_factory=list)  # all such moves
    opening_removed: list[list[int]] = field(default_factory=list)  # the slots of columns that matched in the opening


class RecordedHole(NamedTuple):
    game: int
    rotation: int
    told: Hole


def card_names(rules: Rules) -> Names:
    return [*rules.deck.names, *[None] * (KINDS - len(rules.deck.names))]


def holes_in(recording: Recording, rules: Rules, players: int) -> Iterator[RecordedHole]:
    form, names = rules.form, rules.deck.names
    turns = _hidden_turns(recording, rules, players) if form.hidden else _open_turns(recording, card_names(rules))
    marked = zip(turns, *(recording.turns[name].tolist() for name in ("then_knocks", "reshuffles")), strict=True)
    for hole in recording.holes:
        moves, reshuffles = _moves_and_reshuffles(itertools.islice(marked, hole["turn_count"]))
        reshuffles += [len(moves) + 1] if hole["ends_on_a_reshuffle"] else []
        order, flips = hole["order"][:players].tolist(), hole["opening"][:players, : rules.opening_flips].tolist()
        told = Hole(
            hole=int(hole["number"]),
            first=order[0],
            dealt=[[names[kind] for kind in each] for each in hole["dealt"][:players, : form.slots].tolist()],
            pile=names[hole["pile"]],
            opening=[list(rules.peeked_slots) for _ in order] if form.hidden else flips,
            moves=moves,
            closer=int(hole["closer"]) or None,
            end=ENDS[hole["end"]],
            scores=hole["scores"][:players].tolist(),
            order=order,
            layout_scores=hole["layout_scores"][:players].tolist(),
            totals=hole["totals"][:players].tolist(),
            reshuffled_at=next(iter(reshuffles), None),
            reshuffles=reshuffles,
            opening_removed=[list(slots_in(each)) for each in hole["opening_removed"][:players].tolist()],
        )
        yield RecordedHole(int(hole["game"]), int(hole["rotation"]), told)


def _moves_and_reshuffles(turns: Iterator[tuple[Turn, bool, int]]) -> tuple[list[Turn], list[int]]:
    """In a replay, a knock at the end of a turn is a move of its own."""
    moves: list[Turn] = []
    reshuffles: list[int] = []
    for turn, then_knocks, count in turns:
        moves.append(turn)
        if count:
            reshuffles += [len(moves)] * count
        if then_knocks and isinstance(turn, HiddenTurn):
            moves.append(HiddenTurn(turn.player, "knock", hands=turn.hands))
        elif then_knocks:
            moves.append(Turn(turn.player, "knock"))
    return moves, reshuffles


def _open_turns(recording: Recording, names: Names) -> Iterator[Turn]:
    fields = (
        recording.turns[name].tolist() for name in ("player", "source", "card", "slot", "discard", "flip", "removed")
    )
    for player, source, card, slot, discard, flip, removed in zip(*fields, strict=True):
        gone = list(slots_in(removed)) if removed else []
        yield Turn(player, SOURCES[source], names[card], slot or None, names[discard], flip or None, removed=gone)


def _hidden_turns(recording: Recording, rules: Rules, players: int) -> Iterator[HiddenTurn]:
    names = card_names(rules)
    fields = (recording.turns[name].tolist() for name in ("number", "also", "matched", "power", "snap"))
    in_use = (recording.hands[:, :players] != DOWN).any(axis=1)
    widths, width = (in_use * range(1, LAYOUT_SIZE + 1)).max(axis=1).tolist(), 0
    for index, (turn, number, also, matched, power, snap) in enumerate(
        zip(_open_turns(recording, names), *fields, strict=True)
    ):
        # The hands are written as wide as any has been in this hole.
        width = max(widths[index], width if number > 1 else rules.form.slots)
        hands = [[names[kind] for kind in hand] for hand in recording.hands[index, :players, :width].tolist()]
        yield HiddenTurn(
            **vars(turn),
            also=list(slots_in(also)),
            matched=matched if also else None,
            power=_power(*power),
            snap=_snap(snap, names, hands),
            hands=hands,
        )


def _power(name: int, slot: int, owner: int, owner_slot: int, swapped: bool) -> dict[str, Any] | None:
    places = {"slot": slot or None, "owner": owner or None, "owner_slot": owner_slot or None}
    return {"name": POWERS[name], **places, "swapped": swapped} if name else None


def _snap(snap: tuple[Any, ...], names: Names, hands: list[Names]) -> dict[str, Any] | None:
    player, owner, slot, card, right, gave, penalty = snap
    if not player:
        return None
    snapped = {"player": player, "owner": owner, "owner_slot": slot, "card": names[card], "right": right}
    return snapped | {"gave": gave or None, "last_card": not any(hands[player - 1]), "penalty": names[penalty]}
