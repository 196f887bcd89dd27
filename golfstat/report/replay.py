"""A replay, as JSON and as an account to read."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from golfstat.experiments.replay import Replay, ReplayedHole
from golfstat.report.cards import boxed, inline, side_by_side
from golfstat.report.export import arm_fields
from golfstat.rules.layout import FACE_DOWN
from golfstat.rules.prose import signed

if TYPE_CHECKING:
    from golfstat.engine.transcript import Hole, Move

_ENDS = {
    "out": "The hole is over.",
    "stock": "The stock has run out a second time, so the hole ends as it lies.",
    "limit": "The turn limit is met, so the hole ends as it lies.",
}


def replay_fields(replay: Replay) -> dict[str, Any]:
    holes = [
        {"arm": each.table.arm.name, "players": each.table.players, "game": each.game, "rotation": each.rotation}
        | asdict(each.told)
        for each in replay.holes
    ]
    return {"seed": replay.plan.seed, "arms": list(map(arm_fields, replay.plan.arms)), "holes": holes}


def heading(hole: ReplayedHole, plan_has_arms: bool) -> str:
    table = hole.table
    rotation = f", rotation {hole.rotation}" * (table.rotations > 1)
    return (
        f"Game {hole.game}{rotation}, hole {hole.told.hole}: {table.players} players"
        + f", {table.arm.name}" * plan_has_arms
    )


def account(hole: ReplayedHole) -> Iterator[str]:
    """Slots count row by row from 1. After each move stands what the table can see of the mover's layout."""
    told, columns = hole.told, hole.table.arm.rules.form.columns
    cards = [list(dealt) for dealt in told.dealt]
    faces = [
        [card if slot in opened else FACE_DOWN for slot, card in enumerate(dealt, start=1)]
        for dealt, opened in zip(told.dealt, told.opening, strict=True)
    ]
    names = [f"P{player} {spec.name}" for player, spec in enumerate(hole.table.lineup, start=1)]
    yield from side_by_side([[names[player - 1], *boxed(faces[player - 1], columns)] for player in told.order])
    yield f"The pile starts with {told.pile}, and P{told.first} moves first."
    for number, move in enumerate(told.moves, start=1):
        own, seen = cards[move.player - 1], faces[move.player - 1]
        if number == told.reshuffled_at:
            yield "The stock is empty, so the pile is shuffled into a new one."
        was_in_play, words = FACE_DOWN in seen, _in_words(move, own, seen)
        if move.slot:
            own[move.slot - 1] = move.card
        if slot := move.slot or move.flip:
            seen[slot - 1] = own[slot - 1]
        yield f"{number:>3} P{move.player:<2} {words:<38} {inline(seen, columns)}"
        if move.player == told.closer and was_in_play and FACE_DOWN not in seen:
            yield f"P{move.player} goes out."
    yield _ENDS[told.end]
    yield from side_by_side(
        [[names[player - 1], *boxed(cards[player - 1], columns), *_scored(told, player)] for player in told.order]
    )


def _in_words(move: "Move", own: list[str], seen: list[str]) -> str:
    got = f"takes the {move.card}" if move.source == "pile" else f"draws {move.card}"
    if move.slot:
        hidden = "hidden " * (seen[move.slot - 1] == FACE_DOWN)
        return f"{got}, drops {hidden}{move.discard} (slot {move.slot})"
    return f"{got}, refuses it" + (f", turns {own[move.flip - 1]} (slot {move.flip})" if move.flip else "")


def _scored(told: "Hole", player: int) -> list[str]:
    score, layout, total = (each[player - 1] for each in (told.scores, told.layout_scores, told.totals))
    adjusted = f" ({signed(layout)} {'+' if score > layout else '−'} {abs(score - layout)})" * (score != layout)
    return [f"Score {signed(score)}{adjusted}", f"Total {signed(total)}", *["Went out"] * (player == told.closer)]
