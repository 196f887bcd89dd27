"""Where a table's experts come from: they ship with golfstat, or are in the cache, or learn now and are cached."""

import functools
import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from golfstat.common.errors import InputError
from golfstat.common.files import write_own_file
from golfstat.common.text import listed
from golfstat.engine.kernel_cache import kernel_folder, source_digest
from golfstat.rules.model import Rules
from golfstat.strategies.neural import practice
from golfstat.strategies.neural.weights import FORMAT_VERSION, TrainedPlayer, from_bytes, packed, unpacked

_SHIPPED = Path(__file__).parent / "shipped"


class Training(NamedTuple):
    """All that decides what an expert learns. The experts of a panel differ only in their seeds, which count from 1."""

    rules: Rules  # of a hole
    players: int
    holes: int
    seed: int

    @classmethod
    def first(cls, rules: Rules, players: int) -> "Training":
        """That of a table's first expert, which is the one that plays and judges outside a run."""
        return cls(practice.rules_of_a_hole(rules), players, practice.first_practice(rules, players), 1)

    @property
    def command(self) -> str:
        return practice.train_command(self.rules, self.players, f"--practice {self.holes}", self.seed)


def common_practice(arms: Sequence[Rules], players: int) -> int:
    """The holes that all the experts of a run practise at one table size, so that no arm has the better players.

    Shipped experts set it, since they must not have to learn. Without any, the slowest table does.
    """
    shipping = [rules for rules in arms if shipped_text(rules, players, 1)]
    return min(practice.first_practice(rules, players) for rules in shipping or arms)


def shipped_text(rules: Rules, players: int, seed: int) -> str:
    """The file of an expert that ships for this table, as text. It is empty if none does."""
    table = rules.game if rules.form.hidden else f"six-{rules.ending}"
    text = _text_of(_SHIPPED / f"{table}-{players}-{seed}.npz")
    return text if text and not unpacked(text).departures(rules, players) else ""


@functools.cache
def _text_of(path: Path) -> str:
    return packed(path) if path.exists() else ""


def shipped(training: Training) -> TrainedPlayer | None:
    text = shipped_text(training.rules, training.players, training.seed)
    return unpacked(text) if text and f"--practice {training.holes} " in unpacked(text).made_by else None


def known(training: Training) -> TrainedPlayer | None:
    """This expert, unless it has yet to learn. A damaged file in the cache counts as none."""
    with suppress(OSError, InputError):
        return shipped(training) or from_bytes(cache_file(training).read_bytes())
    return None


def learn(training: Training, after_a_stage: Callable[[int], None] = lambda holes: None) -> TrainedPlayer:
    """Train an expert, and cache it. `after_a_stage` is told how many holes were just played."""
    from golfstat.strategies.neural.training import Trainer, untrained  # it loads numba

    trainer = Trainer(untrained(training.rules, training.players, training.seed), training.seed)
    for holes in trainer.practise_in_stages(training.holes):
        after_a_stage(holes)
    trained, path = trainer.learned(training.command), cache_file(training)
    with suppress(OSError):  # without a cache it learns again next time
        path.parent.mkdir(exist_ok=True)
        write_own_file(path, trained.to_bytes())
    return trained


def trained_player_for(rules: Rules, players: int, text: str = "") -> TrainedPlayer:
    """The player in a file that was given as text, or else this table's first expert, which may have to learn."""
    refuse_if_unfit(rules, players, text)
    if text:
        return unpacked(text)
    training = Training.first(rules, players)
    return known(training) or learn(training)


def refuse_if_unfit(rules: Rules, players: int, text: str = "") -> None:
    if text and (departures := unpacked(text).departures(rules, players)):
        raise InputError(
            f"Those weights were trained for another table, which differs in {listed(departures)}. "
            "Make some with 'golfstat train' and the same options, or play plain expert, which learns any table."
        )


def cache_file(training: Training) -> Path:
    """The name covers the code that trains, so no stale expert meets a new one."""
    name = hashlib.sha256((training.command + source_digest()).encode()).hexdigest()[:16]
    return kernel_folder().parent / f"experts-{FORMAT_VERSION}" / f"{name}.npz"
