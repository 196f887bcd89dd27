"""A replay, as JSON and as an account to read."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, cast

from golfstat.common.text import listed, signed
from golfstat.experiments.replay import Replay, ReplayedHole
from golfstat.report.cards import boxed, inline, side_by_side
from golfstat.report.export import plan_fields
from golfstat.report.hidden_replay import EMPTY, hand_of, move_lines
from golfstat.rules.layout import FACE_DOWN

if TYPE_CHECKING:
    from golfstat.engine.hidden.transcript import HiddenMove
    from golfstat.engine.transcript import Move

_ENDS = {
    "out": "The hole is over.",
    "stock": "The stock has run out for good, so the hole ends as it lies.",
    "limit": "The turn limit is met, so the hole ends as it lies.",
}


def replay_fields(replay: Replay) -> dict[str, Any]:
    holes = [
        {"arm": each.table.arm.name, "players": each.table.players, "game": each.game, "rotation": each.rotation}
        | ({"among": each.table.among} if each.table.among else {})
        | asdict(each.told)
        for each in replay.holes
    ]
    return {"seed": replay.plan.seed} | plan_fields(replay.plan) | {"holes": holes}


def heading(hole: ReplayedHole, plan_has_arms: bool) -> str:
    table = hole.table
    rotation = f", rotation {hole.rotation}" if table.rotations > 1 else ""
    arm = f", {table.arm.name}" if plan_has_arms else ""
    among = f", among {table.among}" if table.among else ""
    return f"Game {hole.game}{rotation}, hole {hole.told.hole}: {table.players} players{arm}{among}"


def account(hole: ReplayedHole) -> Iterator[str]:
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
    yield f"The pile starts with {told.pile}, and P{told.first} moves first."
    for number, move in enumerate(told.moves, start=1):
        if number == told.reshuffled_at:
            yield "The stock is empty, so the pile is shuffled into a new one."
        if rules.form.hidden:
            cards = list(map(hand_of, cast("HiddenMove", move).hands))
            yield from move_lines(number, cast("HiddenMove", move), rules)
        else:
            yield from _open_move(hole, number, cast("Move", move), cards[move.player - 1], faces[move.player - 1])
    yield _ENDS[told.end]
    yield from _table(hole, cards, scored=True)


def _table(hole: ReplayedHole, layouts: list[list[str]], scored: bool = False) -> list[str]:
    columns, blocks = hole.table.arm.rules.form.columns, []
    for player in hole.told.order:
        cards = layouts[player - 1] + [EMPTY] * (-len(layouts[player - 1]) % columns)
        name = f"P{player} {hole.table.lineup[player - 1].name}"
        blocks.append([name, *boxed(cards, columns), *(_scored(hole, player) if scored else [])])
    return side_by_side(blocks)


def _open_move(hole: ReplayedHole, number: int, move: "Move", own: list[str], seen: list[str]) -> Iterator[str]:
    """Plays the move on `own` and `seen`, and ends with what the table can then see of the mover's layout."""
    was_in_play, words = FACE_DOWN in seen, _in_words(move, own, seen)
    if move.slot:
        own[move.slot - 1] = move.card
    if slot := move.slot or move.flip:
        seen[slot - 1] = own[slot - 1]
    yield f"{number:>3} P{move.player:<2} {words:<38} {inline(seen, hole.table.arm.rules.form.columns)}"
    if move.player == hole.told.closer and was_in_play and FACE_DOWN not in seen:
        yield f"P{move.player} goes out."


def _in_words(move: "Move", own: list[str], seen: list[str]) -> str:
    got = f"takes the {move.card}" if move.source == "pile" else f"draws {move.card}"
    if move.slot:
        hidden = "hidden " * (seen[move.slot - 1] == FACE_DOWN)
        return f"{got}, drops {hidden}{move.discard} (slot {move.slot})"
    return f"{got}, refuses it" + (f", turns {own[move.flip - 1]} (slot {move.flip})" if move.flip else "")


def _scored(hole: ReplayedHole, player: int) -> list[str]:
    told, form = hole.told, hole.table.arm.rules.form
    score, layout, total = (each[player - 1] for each in (told.scores, told.layout_scores, told.totals))
    closed = f"{form.call.capitalize()}ed" if form.hidden else "Went out"
    return [
        *[f"Cards {signed(layout)}"] * (score != layout),
        f"Score {signed(score)}",
        f"Total {signed(total)}",
        *[closed] * (player == told.closer),
    ]
