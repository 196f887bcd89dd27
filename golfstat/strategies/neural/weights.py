"""A trained player and its file: a NumPy .npz of its weights and a JSON note, with no pickle."""

import base64
import functools
import io
import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from golfstat.common.errors import InputError
from golfstat.common.files import reason
from golfstat.rules.effects import differing_rules
from golfstat.rules.model import Rules
from golfstat.strategies.neural.format_1 import sizes
from golfstat.strategies.neural.hidden import inputs as hidden_inputs
from golfstat.strategies.neural.open.inputs import input_count

FORMAT, FORMAT_VERSION = "golfstat-player", 3
EVIDENCE_SHAPE = (99, 16)  # by piece of evidence, and by kind of card
MAX_BYTES = 4_000_000

_UNITS = 64  # in the hidden layer

# These never change how a hole is played.
BEYOND_A_HOLE = ("holes", "play_to", "exact_total_falls", "turn_limit", "starter", "first_starter")


@dataclass(frozen=True)
class TrainedPlayer:
    rules: Rules
    players: int
    inputs: NDArray[np.floating[Any]]
    outputs: NDArray[np.floating[Any]]
    made_by: str  # the command that trained it
    evidence: NDArray[np.floating[Any]] | None = None  # with hidden cards: how likely each piece makes each kind

    @property
    def format_version(self) -> int:
        """Format 3 is for hidden cards. Format 1 has fewer inputs than format 2, at every table."""
        if self.rules.form.hidden:
            return FORMAT_VERSION
        return 1 if self.inputs.shape == shapes(self.rules, self.players, 1)[0] else 2

    def to_bytes(self) -> bytes:
        note = {"format": FORMAT, "format_version": self.format_version, "rules": self.rules.model_dump()}
        note |= {"players": self.players, "made_by": self.made_by}
        file = io.BytesIO()
        arrays: dict[str, Any] = {"inputs": self.inputs.astype(np.float16), "outputs": self.outputs.astype(np.float16)}
        arrays |= {} if self.evidence is None else {"evidence": self.evidence.astype(np.float32)}
        np.savez_compressed(file, note=json.dumps(note), **arrays)
        return file.getvalue()

    def as_text(self) -> str:
        """Its file as text, so that a run can carry its own copy."""
        return base64.b64encode(self.to_bytes()).decode()

    def departures(self, rules: Rules, players: int) -> list[str]:
        """What keeps it from playing at this table."""
        if players != self.players:
            return ["the number of players"]
        return [key for key in differing_rules([self.rules, rules], [players]) if key not in BEYOND_A_HOLE]


def from_bytes(data: bytes) -> TrainedPlayer:
    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_BYTES:
            raise ValueError
        arrays = np.load(io.BytesIO(data), allow_pickle=False)
        note = json.loads(str(arrays["note"]))
        if note["format"] == FORMAT and note["format_version"] > FORMAT_VERSION:
            raise InputError("That trained player has a newer format. Upgrade golfstat to use it.")
        rules = Rules(**note["rules"])
        evidence = arrays["evidence"] if rules.form.hidden else None
        if evidence is not None and not (
            evidence.shape == EVIDENCE_SHAPE and ((evidence > 0) & (evidence < 1e9)).all()
        ):
            raise ValueError
        trained = TrainedPlayer(rules, note["players"], arrays["inputs"], arrays["outputs"], note["made_by"], evidence)
        if (trained.inputs.shape, trained.outputs.shape) != shapes(
            trained.rules, trained.players, note["format_version"]
        ):
            raise ValueError
        if not (np.isfinite(trained.inputs).all() and np.isfinite(trained.outputs).all()):
            raise ValueError
    except InputError:
        raise
    except Exception as error:  # a damaged archive can raise nearly anything
        raise InputError("That is not a trained player, or is damaged. 'golfstat train' makes one.") from error
    return trained


def shapes(rules: Rules, players: int, version: int = FORMAT_VERSION) -> tuple[tuple[int, int], tuple[int, int]]:
    """The shapes of `inputs` and `outputs`."""
    if rules.form.hidden:
        return (hidden_inputs.input_count(players), _UNITS), (hidden_inputs.OUTPUTS, _UNITS)
    first = sizes.input_count(rules.form.rows, players, len(rules.deck.names), rules.form.slots)
    return (first if version == 1 else input_count(rules, players), _UNITS), (players, _UNITS)


def packed(path: Path) -> str:
    """A user's file as `TrainedPlayer.as_text` would write it."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES)
        from_bytes(data)
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read the trained player {path}: {reason(error)}.") from error
    except InputError as error:
        raise InputError(f"{path}: {error}") from error
    return base64.b64encode(data).decode()


@functools.lru_cache(maxsize=256)
def unpacked(text: str) -> TrainedPlayer:
    return from_bytes(base64.b64decode(text))
