"""The file of `play --save`: a replay's JSON of the finished holes, and every move, so that the game can go on."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from golfstat import engine
from golfstat.common.errors import InputError
from golfstat.common.files import as_json, decoded, read_at_most, reason_and_file, write_file, write_under_a_free_name
from golfstat.game.move import Move
from golfstat.rules.model import Rules
from golfstat.runs.plan import BASE
from golfstat.strategies.catalog import STRATEGIES

FORMAT_VERSION = 2  # format 1 holds only the finished holes

_MOST_BYTES = 100_000_000
_MOVES = TypeAdapter(tuple[Move, ...])
_GONE = ("generation=", "trim=")  # parameters that a stored label may have, and that no strategy takes now
_ANOTHER_NAME = "Choose another name for --save."


@dataclass(frozen=True)
class SavedGame:
    rules: Rules
    opponents: tuple[str, ...]  # the labels of their strategies
    seed: int
    holes: list[dict[str, Any]]  # the finished ones, as a replay gives them
    moves: tuple[Move, ...]  # everybody's, from the first deal. A file of format 1 has none
    seen: int  # how many of their events the person has finished looking at
    is_over: bool
    tutor: bool

    def to_bytes(self) -> bytes:
        arm = {"name": BASE, "rules": self.rules.model_dump(), "strategies": ["you", *self.opponents]}
        versions = {"format": FORMAT_VERSION, "engine": engine.VERSION}
        play = versions | {
            "over": self.is_over,
            "seen": self.seen,
            "tutor": self.tutor,
            "moves": list(map(_trimmed, self.moves)),
        }
        fields = {"seed": self.seed, "arms": [arm], "holes": self.holes, "play": play}
        return as_json(fields | {"checksum": _checksum(fields)}).encode()


class SaveFile:
    """Where a game is kept. It replaces only what it has read or written itself, and otherwise takes a free name."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._held: bytes | None = None  # what it last read or wrote there
        self._latest: bytes | None = None  # the game as it stands, saved or not

    def read(self) -> SavedGame:
        if not self.path.is_file():
            raise InputError(f"{self.path} already exists, and is not a file. {_ANOTHER_NAME}")
        data = read_at_most(self.path, _MOST_BYTES, "saved game")
        try:
            saved = _parsed(json.loads(decoded(data)[0]), self.path)
        except (ValueError, LookupError, TypeError, RecursionError) as error:
            raise InputError(f"{self.path} already exists, and is not a whole saved game. {_ANOTHER_NAME}") from error
        self._held = self._latest = data
        return saved

    def write(self, game: SavedGame) -> str:
        """Save a game. Returns a warning for the person if it is not where they expect it, and otherwise nothing."""
        self._latest, expected = game.to_bytes(), self.path
        if fault := self.ensure_saved():
            return f"{fault} That is tried again after each move."
        moved = f"Something else has written to {expected.name}, so this game is now saved as {self.path.name}."
        return "" if self.path == expected else moved

    def ensure_saved(self) -> str:
        """Write the game unless its file already holds it. Returns why that failed, or else nothing."""
        try:
            if self._latest and not self._is_ours():
                self.path = write_under_a_free_name(self.path, self._latest)
            elif self._latest and self._latest != self._held:
                write_file(self.path, self._latest, replace=True)
        except OSError as error:
            return f"The game could not be saved: {reason_and_file(error)}."
        self._held = self._latest
        return ""

    def set_aside(self) -> Path | None:
        """Save the game under the next free name, so that a new one may take its place. Returns that, if any."""
        copy = write_under_a_free_name(self.path, self._latest, first=2) if self._latest else None
        self._latest = None
        return copy

    def _is_ours(self) -> bool:
        with suppress(OSError):
            return self.path.read_bytes() == self._held
        return False


def _current_label(label: str) -> str:
    name, _, settings = label.partition(":")
    if name not in STRATEGIES or not settings:
        return label
    kept = [each for each in settings.split(",") if not each.startswith(_GONE)]
    return f"{name}:{','.join(kept or ['take=off'])}" if kept or name == "tips" else name


def _parsed(fields: dict[str, Any], path: Path) -> SavedGame:
    seed, (arm, *_), holes = fields["seed"], fields["arms"], fields["holes"]
    rules, (you, *labels) = Rules(**arm["rules"]), arm["strategies"]
    opponents = tuple(map(_current_label, labels))
    if you != "you":
        raise InputError(f"{path} already exists, and holds no game that you played. {_ANOTHER_NAME}")
    if "play" not in fields:
        is_over = bool(holes) and rules.ends_the_game(holes[-1]["hole"], holes[-1]["totals"])
        return SavedGame(rules, opponents, seed, holes, (), 0, is_over, tutor=False)
    play = fields["play"]
    if play["format"] > FORMAT_VERSION:
        raise InputError(f"{path} has a newer format. Upgrade golfstat to go on with its game. {_ANOTHER_NAME}")
    if fields["checksum"] != _checksum({name: fields[name] for name in ("seed", "arms", "holes", "play")}):
        raise InputError(f"{path} has been changed since it was saved, so its game cannot go on. {_ANOTHER_NAME}")
    moves = _MOVES.validate_python(play["moves"])
    return SavedGame(rules, opponents, seed, holes, moves, play["seen"], play["over"], play["tutor"])


def _checksum(fields: dict[str, Any]) -> str:
    """The checksum covers only the values, so an editor may change the file's spacing or encoding."""
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()


def _trimmed(move: Move) -> list[object]:
    """A move's fields, without the empty ones at the end."""
    return list(move[: max(index for index, field in enumerate(move) if field) + 1])
