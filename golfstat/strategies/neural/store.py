"""Where the expert for a table comes from: it ships with golfstat, or is in the cache, or learns now and is cached."""

import functools
import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.files import write_atomically
from golfstat.common.text import listed
from golfstat.engine.kernel_cache import kernel_folder
from golfstat.rules.model import Rules
from golfstat.strategies.neural import practice
from golfstat.strategies.neural.weights import GENERATION, TrainedPlayer, from_bytes, unpacked

_SHIPPED = {1: Path(__file__).parent / "generation_1" / "shipped", 2: Path(__file__).parent / "shipped"}


@functools.cache
def shipped(generation: int = GENERATION) -> list[TrainedPlayer]:
    return [from_bytes(path.read_bytes()) for path in sorted(_SHIPPED[generation].glob("*.npz"))]


def shipped_for(rules: Rules, players: int, generation: int = GENERATION) -> TrainedPlayer | None:
    return next((trained for trained in shipped(generation) if not trained.departures(rules, players)), None)


def known_for(rules: Rules, players: int) -> TrainedPlayer | None:
    """This table's expert, unless it has yet to learn. A damaged file in the cache counts as none."""
    with suppress(OSError, InputError):
        return shipped_for(rules, players) or from_bytes(_cache_file(rules, players).read_bytes())
    return None


def learn(rules: Rules, players: int, after_a_stage: Callable[[int], None] = lambda holes: None) -> TrainedPlayer:
    """Learn this table's expert, and cache it. `after_a_stage` is told how many holes were just played."""
    from golfstat.strategies.neural.training import Trainer, untrained  # it loads numba

    trainer = Trainer(untrained(practice.rules_of_a_hole(rules), players, practice.SEED), practice.SEED)
    for holes in trainer.practise_in_stages(practice.first_practice(rules, players)):
        after_a_stage(holes)
    trained, path = trainer.learned(_first_command(rules, players)), _cache_file(rules, players)
    with suppress(OSError):  # without a cache it learns again next time
        path.parent.mkdir(exist_ok=True)
        write_atomically(path, trained.to_bytes())
    return trained


def trained_player_for(rules: Rules, players: int, text: str = "", generation: int = GENERATION) -> TrainedPlayer:
    """The player in a file that was given as text, or else this table's expert, which may first have to learn."""
    refuse_if_unfit(rules, players, text, generation)
    if text:
        return unpacked(text)
    return shipped_for(rules, players, generation) or known_for(rules, players) or learn(rules, players)


def refuse_if_unfit(rules: Rules, players: int, text: str = "", generation: int = GENERATION) -> None:
    if rules.form.hidden:
        raise InputError(
            f"The expert cannot learn {rules.form.title}. It learns only the open forms, where cards are played "
            "face up. Use the strategy 'search', which plays any rules."
        )
    if text and (departures := unpacked(text).departures(rules, players)):
        raise InputError(
            f"Those weights were trained for another table, which differs in {listed(departures)}. "
            "Make some with 'golfstat train' and the same options, or play plain expert, which learns any table."
        )
    if not text and generation < GENERATION and not shipped_for(rules, players, generation):
        raise InputError(
            f"Generation {generation} of expert has no weights for these rules with {players} players. "
            "Leave out generation, and it learns any table."
        )


def _first_command(rules: Rules, players: int) -> str:
    length = f"--practice {practice.first_practice(rules, players)}"
    return practice.train_command(practice.rules_of_a_hole(rules), players, length, practice.SEED)


def _cache_file(rules: Rules, players: int) -> Path:
    name = hashlib.sha256(_first_command(rules, players).encode()).hexdigest()[:16]
    return kernel_folder().parent / f"experts-{GENERATION}" / f"{name}.npz"
