"""A trained player and its file: a NumPy .npz of two arrays and a JSON note, with no pickle."""

import base64
import functools
import io
import json
import math
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfstat.common.errors import InputError
from golfstat.common.files import reason
from golfstat.common.text import listed
from golfstat.rules.cards import NAMES
from golfstat.rules.differences import differing_rules
from golfstat.rules.model import Rules

FORMAT, FORMAT_VERSION = "golfstat-player", 1
MAX_BYTES = 4_000_000

# The file format fixes these sizes. The others come from the rules.
_UNITS = 64  # in the hidden layer
_FIXED_INPUTS = 30  # the bias, the pile's top and the closer
_FEWEST_FACE_DOWN_INPUTS = 11  # for each seat: from 0 to 10 cards face down

_SHIPPED = Path(__file__).with_name("shipped")
_BEYOND_A_HOLE = {
    "holes",
    "play_to",
    "turn_limit",
    "starter",
    "first_starter",
}  # a hole is played the same whatever these are


@dataclass(frozen=True)
class TrainedPlayer:
    rules: Rules
    players: int
    inputs: NDArray[np.floating[Any]]
    outputs: NDArray[np.floating[Any]]
    made_by: str  # the command that trained it

    def to_bytes(self) -> bytes:
        note = {"format": FORMAT, "format_version": FORMAT_VERSION, "rules": self.rules.model_dump()}
        note |= {"players": self.players, "made_by": self.made_by}
        file = io.BytesIO()
        np.savez_compressed(
            file, note=json.dumps(note), inputs=self.inputs.astype(np.float16), outputs=self.outputs.astype(np.float16)
        )
        return file.getvalue()

    def departures(self, rules: Rules, players: int) -> list[str]:
        """What keeps it from playing at this table."""
        if players != self.players:
            return ["the number of players"]
        return [key for key in differing_rules([self.rules, rules], [players]) if key not in _BEYOND_A_HOLE]


def from_bytes(data: bytes) -> TrainedPlayer:
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise ValueError
        arrays = np.load(io.BytesIO(data), allow_pickle=False)
        note = json.loads(str(arrays["note"]))
        if note["format"] == FORMAT and note["format_version"] > FORMAT_VERSION:
            raise InputError("That trained player has a newer format. Upgrade golfstat to use it.")
        trained = TrainedPlayer(
            Rules(**note["rules"]), note["players"], arrays["inputs"], arrays["outputs"], note["made_by"]
        )
        if (trained.inputs.shape, trained.outputs.shape) != shapes(trained.rules, trained.players):
            raise ValueError
        if not (np.isfinite(trained.inputs).all() and np.isfinite(trained.outputs).all()):
            raise ValueError
    except InputError:
        raise
    except Exception as error:  # a damaged archive can raise nearly anything
        raise InputError("That is not a trained player, or is damaged. 'golfstat train' makes one.") from error
    return trained


def face_down_inputs(slots: int) -> int:
    return max(_FEWEST_FACE_DOWN_INPUTS, slots + 1)


def input_count(rows: int, players: int, kinds: int = len(NAMES), slots: int = 0) -> int:
    """How many inputs a network has. `network.py` says what each one means."""
    column_states = math.comb(kinds + rows, rows)
    return _FIXED_INPUTS + kinds + players * (face_down_inputs(slots) + column_states)


def shapes(rules: Rules, players: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """The shapes of `inputs` and `outputs`."""
    return (input_count(rules.form.rows, players, len(rules.deck.names), rules.form.slots), _UNITS), (players, _UNITS)


def packed(path: Path) -> str:
    """A player's file as text, so that a run can carry its own copy."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES)
        from_bytes(data)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the trained player {path}: {reason(error)}.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return base64.b64encode(data).decode()


@functools.cache
def shipped() -> list[TrainedPlayer]:
    return [from_bytes(path.read_bytes()) for path in sorted(_SHIPPED.glob("*.npz"))]


def shipped_for(rules: Rules, players: int) -> TrainedPlayer | None:
    return next((trained for trained in shipped() if not trained.departures(rules, players)), None)


def trained_player_for(rules: Rules, players: int, text: str = "") -> TrainedPlayer:
    """The player that `packed` gave as text, or else a shipped one."""
    instead = "the strategy 'search', which plays any rules."
    if rules.form.hidden:
        raise InputError(f"expert and 'golfstat train' are for the open forms. In {rules.form.title}, use {instead}")
    trained = from_bytes(base64.b64decode(text)) if text else shipped_for(rules, players)
    advice = f"Make some with 'golfstat train' and the same options, and play expert:weights=FILE; or use {instead}"
    if trained is None:
        raise InputError(f"expert has no weights for these rules with {players} players. {advice}")
    if departures := trained.departures(rules, players):
        raise InputError(
            f"Those weights were trained for another table, which differs in {listed(departures)}. {advice}"
        )
    return trained
