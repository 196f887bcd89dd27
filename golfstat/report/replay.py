"""A replayed hole, as JSON and as an account to read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from golfstat.common.text import listed, signed
from golfstat.game.drawing import EMPTY, boxed, inline, side_by_side
from golfstat.game.transcript import HiddenTurn, Turn
from golfstat.game.wording import aftermath, in_brief, removal
from golfstat.report.parts import Lines, Paragraph, Part
from golfstat.rules.layouts import FACE_DOWN
from golfstat.rules.model import Rules
from golfstat.runs.plan import Plan, Table

if TYPE_CHECKING:
    from golfstat.game.transcript import Hole


_ENDS = {
    "out": "The hole is over.",
    "stock": "The stock has run out for good, so the hole ends as it lies.",
    "limit": "The turn limit is met, so the hole ends as it lies.",
}


@dataclass(frozen=True)
class ReplayedHole:
    table: Table
    game: int
    rotation: int
    told: "Hole"
    totals_before: Sequence[int] = ()  # by player

    @property
    def fields(self) -> dict[str, Any]:
        table, among = self.table, {"among": self.table.among} if self.table.among else {}
        which = {"arm": table.arm.name, "players": table.players, "game": self.game, "rotation": self.rotation}
        return which | among | vars(self.told) | {"moves": list(map(vars, self.told.moves))}


def replay_parts(plan: Plan, holes: Sequence[ReplayedHole]) -> Iterator[Part]:
    for hole in holes:
        yield Paragraph(_heading(hole, len(plan.arms) > 1), "bold")
        yield Lines([*_account(hole), ""])
    yield Paragraph("? is a face-down card, and · an empty slot. Slots count row by row from 1.", "dim")


def _heading(hole: ReplayedHole, plan_has_arms: bool) -> str:
    table = hole.table
    rotation = f", rotation {hole.rotation}" if table.rotations > 1 else ""
    arm = f", {table.arm.name}" if plan_has_arms else ""
    among = f", among {table.among}" if table.among else ""
    return f"Game {hole.game}{rotation}, hole {hole.told.hole}: {table.players} players{arm}{among}"


def _account(hole: ReplayedHole) -> Iterator[str]:
    told, rules = hole.told, hole.table.arm.rules
    cards = [list(dealt) for dealt in told.dealt]
    faces = [
        [card if slot in opened or rules.form.hidden else FACE_DOWN for slot, card in enumerate(dealt, start=1)]
        for dealt, opened in zip(told.dealt, told.opening, strict=True)
    ]
    yield from _table(hole, faces)
    if rules.form.hidden:
        seen = f"Each has seen slots {listed(told.opening[0])}" if told.opening[0] else "Nobody has seen any"
        yield f"These cards are face down. {seen}."
    why = ", who shows the highest sum," if told.hole == 1 and rules.highest_starts else ""
    yield f"The pile starts with {told.pile}, and P{told.first}{why} moves first."
    for player, slots in enumerate(told.opening_removed, start=1):
        if slots:
            _remove(slots, cards[player - 1], faces[player - 1])
            yield f"P{player}'s {removal(slots)}."
    for number, move in enumerate(told.moves, start=1):
        if number in told.reshuffles:
            yield "The stock is empty, so the pile is shuffled into a new one."
        if isinstance(move, HiddenTurn):
            cards = list(map(hand_of, move.hands))
            yield from move_lines(number, move, rules)
        else:
            yield from _open_move(hole, number, move, cards[move.player - 1], faces[move.player - 1])
    yield _ENDS[told.end]
    yield from _table(hole, cards, scored=True)
    for player, (before, score, total) in enumerate(zip(hole.totals_before, told.scores, told.totals, strict=False), 1):
        if total != before + score:
            yield f"P{player} reaches exactly {before + score}, and falls back to {total}."


def _table(hole: ReplayedHole, layouts: list[list[str]], scored: bool = False) -> list[str]:
    columns, blocks = hole.table.arm.rules.form.columns, []
    for player in hole.told.order:
        cards = layouts[player - 1] + [EMPTY] * (-len(layouts[player - 1]) % columns)
        name = f"P{player} {hole.table.lineup[player - 1].name}"
        blocks.append([name, *boxed(cards, columns), *(_scored(hole, player) if scored else [])])
    return side_by_side(blocks)


def _open_move(hole: ReplayedHole, number: int, move: Turn, own: list[str], seen: list[str]) -> Iterator[str]:
    """Plays the move on `own` and `seen`, and ends with what the table can then see of the mover's layout."""
    was_in_play, covers = FACE_DOWN in seen, move.slot is not None and seen[move.slot - 1] == FACE_DOWN
    words = in_brief(move, hole.table.arm.rules, covers, own[move.flip - 1] if move.flip else None)
    if move.slot and move.card:
        own[move.slot - 1] = move.card
    if slot := move.slot or move.flip:
        seen[slot - 1] = own[slot - 1]
    _remove(move.removed, own, seen)
    yield f"{number:>3} P{move.player:<2} {words:<38} {inline(seen, hole.table.arm.rules.form.columns)}"
    if move.removed:
        yield f"{'':8}{removal(move.removed)}"
    if move.player == hole.told.closer and was_in_play and FACE_DOWN not in seen:
        yield f"P{move.player} goes out."


def _remove(slots: list[int], own: list[str], seen: list[str]) -> None:
    for slot in slots:
        own[slot - 1] = seen[slot - 1] = EMPTY


def move_lines(number: int, turn: HiddenTurn, rules: Rules) -> Iterator[str]:
    """A hidden-card turn. The reader sees every card, though the players did not."""
    hand = " ".join(f"{card:>2}" for card in hand_of(turn.hands[turn.player - 1]))
    yield f"{number:>3} P{turn.player:<2} {in_brief(turn, rules):<44} {hand}"
    yield from (f"{'':8}{line}" for line in aftermath(turn))


def hand_of(cards: list[str | None]) -> list[str]:
    return [card or EMPTY for card in cards]


def _scored(hole: ReplayedHole, player: int) -> list[str]:
    told, form = hole.told, hole.table.arm.rules.form
    score, layout, total = (each[player - 1] for each in (told.scores, told.layout_scores, told.totals))
    has_knocked = form.hidden or any(move.source == "knock" for move in told.moves)
    closed = f"{form.call.capitalize()}ed" if has_knocked else "Went out"
    lines = [f"Cards {signed(layout)}"] if score != layout else []
    lines += [f"Score {signed(score)}", f"Total {signed(total)}"]
    return [*lines, closed] if player == told.closer else lines
