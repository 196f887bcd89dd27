"""The moves that a transcript records, for a saved game of format 1, which holds nothing else."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any

from golfstat.game.game import Game
from golfstat.game.move import Move

_Planned = tuple[int, Move]  # a player, and their move


def moves_in(hole: Mapping[str, Any], game: Game) -> Iterator[Move]:
    """Each move of a finished hole. The caller makes it in `game` before asking for the next.

    A transcript leaves out the chances that a player let go by, and a draw that found no card.
    """
    flips = {player: deque(slots) for player, slots in enumerate(hole["opening"], start=1)}
    planned = deque(move for turn in hole["moves"] for move in _moves_of(turn))
    while (player := game.current_player) and game.hole == hole["hole"]:
        if game.observe(player).phase == "opening":
            yield Move.flip(flips[player].popleft())
        elif planned and planned[0][0] == player and game.allows(planned[0][1]):
            yield planned.popleft()[1]
        else:
            yield Move.skip() if game.allows(Move.skip()) else Move.draw()


def _moves_of(turn: Mapping[str, Any]) -> Iterator[_Planned]:
    player, slot, also = turn["player"], turn["slot"], turn.get("also", ())
    if turn["source"] == "knock":
        yield player, Move.knock()
    elif turn["source"] == "pile":
        yield player, Move.take(slot, also)
    else:
        yield player, Move.draw()
        yield player, Move.place(slot, also) if slot else Move.flip(turn["flip"]) if turn["flip"] else Move.refuse()
    if power := turn.get("power"):
        yield from ((player, move) for move in _uses_of(power))
    if snap := turn.get("snap"):
        yield snap["player"], Move.snap(snap["owner"], snap["owner_slot"])
        yield from [(snap["player"], Move.give(snap["gave"]))] if snap["gave"] else []


def _uses_of(power: Mapping[str, Any]) -> list[Move]:
    own, theirs = power["slot"], (power["owner"], power["owner_slot"])
    looks = {"peek": [Move.peek(own)], "spy": [Move.spy(*theirs)], "look-swap": [Move.look(own, *theirs)]}
    return looks.get(power["name"], []) + ([Move.swap(own, *theirs)] if power["swapped"] else [])
