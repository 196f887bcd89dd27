"""`train`: learn a player for one table."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from golfstat.analysis.estimate import Estimate
from golfstat.common.errors import InputError
from golfstat.common.files import make_writable_folder, typed_path, write_atomically, write_beside
from golfstat.common.text import number, quoted
from golfstat.experiments.parse_numbers import read_games, read_one_table
from golfstat.experiments.run_experiment import run_experiment
from golfstat.rules.model import Rules
from golfstat.rules.options import RuleOptions, chosen_settings, rule_arguments
from golfstat.runs.plan import MAX_SEED, Arm
from golfstat.runs.seed import read_seed
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up
from golfstat.strategies.neural.weights import TrainedPlayer, packed, trained_player_for
from golfstat.strategies.spec import Spec, read_spec

if TYPE_CHECKING:
    from golfstat.strategies.neural.training import Trainer

MAX_MINUTES = 24 * 60

_FIRST_RATE = 0.015  # it falls evenly to 0
_RATE_AGAINST_A_RIVAL = 0.004  # for a player who starts out as good as the rival
_STAGE = 2_000  # holes
_CHECKPOINTS = 10
_DUEL_GAMES = 1_000
_PROGRESS_STEPS = 1_000


@dataclass(frozen=True)
class Training:
    path: Path
    trained: TrainedPlayer
    holes: int
    seed: int
    complete: bool
    opponent: str
    strokes_lost: Estimate  # in the closing duel, on deals that it never practised


def train(
    *,
    players: int | str | None = None,
    minutes: float | str | None = None,
    practice: int | str | None = None,
    against: str | None = None,
    seed: int | str | None = None,
    out: str | Path = "expert.npz",
    force: bool = False,
    progress: Progress | None = None,
    **options: Unpack[RuleOptions],
) -> Training:
    """Practise for some `minutes`, or repeatably for a number of holes. With `against`, learn only to beat that."""
    settings, size, seed = chosen_settings(options), read_one_table(players), read_seed(seed)
    rules, rival, progress = Rules(**settings), read_spec(against) if against else None, progress or Progress()
    holes, seconds = _read_length(minutes, practice)
    rules.packs_for(size)
    if rules.form.hidden:
        trained_player_for(rules, size)  # this raises an error that names a strategy for these rules
    if rival and (rival.name == "search" or rival.source):
        raise InputError(f"{rival.name} is too slow to train against. Give --against another strategy.")
    if rival:
        rival.refuse_if_unfit(rules, size)
    path = _claim(typed_path(out, "--out"), force)
    length = ["--practice", str(holes)] if holes else ["--minutes", f"{seconds / 60:g}"]
    words = [*rule_arguments(settings), "--players", str(size), *length, "--seed", str(seed)]
    made_by = " ".join(["golfstat train", *words, *(["--against", rival.label] if rival else [])])

    warm_up({"learning": partial(_use_the_kernels, rules, size)}, progress)
    trainer, checkpoints, complete = _trainer(rules, size, seed, rival), [], False
    with suppress(KeyboardInterrupt), progress.playing(_PROGRESS_STEPS):
        for _ in _stages(trainer, holes, seconds, progress, _RATE_AGAINST_A_RIVAL if _is_twin(rival) else _FIRST_RATE):
            checkpoints.append(trainer.trained(made_by))
        complete = True
    best, opponent = trainer.trained(made_by), rival or read_spec("counter")
    if force:
        write_atomically(path, best.to_bytes())  # now, in case a second Ctrl-C comes
    else:
        path = write_beside(path, best.to_bytes())
    if not complete:
        best = min([best, *checkpoints[-3:]], key=lambda each: _duel(each, opponent, seed + 2, 100).value or 0)
        write_atomically(path, best.to_bytes())
    return Training(
        path,
        best,
        trainer.holes,
        seed,
        complete,
        opponent.label,
        _duel(best, opponent, seed + 1, _DUEL_GAMES, progress),
    )


def _read_length(minutes: float | str | None, practice: int | str | None) -> tuple[int, float]:
    if practice is not None:
        if minutes is not None:
            raise InputError("Give --minutes or --practice, not both.")
        return read_games(practice, "--practice"), 0
    value = number(1 if minutes is None else minutes)
    if value is None or not 0 < value <= MAX_MINUTES:
        raise InputError(f"--minutes must be a number above 0, up to {MAX_MINUTES:,}, not {quoted(minutes)}.")
    return 0, 60 * float(value)


def _claim(path: Path, force: bool) -> Path:
    if path.is_dir() or (path.exists() and not force):
        raise InputError(f"{path} already exists. Choose another --out, or add --force to replace a file.")
    if "," in str(path):
        raise InputError(f"A comma in {path} would end its name in expert:weights=FILE. Choose another --out.")
    make_writable_folder(path.parent)
    return path


def _is_twin(rival: Spec | None) -> bool:
    return rival is not None and rival.name == "expert"


def _trainer(rules: Rules, players: int, seed: int, rival: Spec | None) -> "Trainer":
    from golfstat.strategies.neural.training import Trainer, untrained

    start = (
        trained_player_for(rules, players, rival.attachment)
        if rival and _is_twin(rival)
        else untrained(rules, players, seed)
    )
    return Trainer(start, seed, rival.bot(rules, players) if rival else None)


def _use_the_kernels(rules: Rules, players: int) -> None:
    _trainer(rules, players, 0, None).train(1, 0.0)


def _stages(trainer: "Trainer", holes: int, seconds: float, progress: Progress, first_rate: float) -> Iterator[None]:
    """Train in short stages, and yield at each checkpoint."""
    started, done = time.monotonic(), 0.0
    while done < 1:
        stage = min(_STAGE, holes - trainer.holes) if holes else _STAGE
        trainer.train(stage, first_rate * (1 - done))
        before, done = done, min(trainer.holes / holes if holes else (time.monotonic() - started) / seconds, 1)
        progress.advance(int(done * _PROGRESS_STEPS) - int(before * _PROGRESS_STEPS), stage)
        if int(done * _CHECKPOINTS) > int(before * _CHECKPOINTS):
            yield


def _duel(trained: TrainedPlayer, opponent: Spec, seed: int, games: int, progress: Progress | None = None) -> Estimate:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "player.npz")
        file.write_bytes(trained.to_bytes())
        trainer = read_spec("expert").model_copy(update={"attachment": packed(file)})
        arm = Arm(
            name="trainer", rules=trained.rules, strategies=(trainer, opponent), players=(trained.players,), duel=True
        )
        result = run_experiment(
            "duel",
            [arm],
            [],
            {
                "games": games,
                "seed": seed % MAX_SEED,
                "workers": 1,
                "summary_only": True,
                "out": Path(scratch, "run"),
                "progress": progress or Progress(),
            },
        )
    return result.figure(arm.name, trained.players, "strokes_lost")
