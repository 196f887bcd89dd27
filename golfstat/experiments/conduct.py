"""What every experiment does once it knows its arms: plan the run, play it, and read the result."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from golfstat.analysis.result import Result
from golfstat.errors import InputError, Interrupted
from golfstat.experiments.amounts import read_games, read_players, read_seed, read_workers
from golfstat.experiments.options import Options
from golfstat.files import typed_path
from golfstat.rules.games import FORMS
from golfstat.rules.settings import Settings
from golfstat.rules.text import pick, suggestion
from golfstat.runs.plan import Arm, Plan
from golfstat.runs.run import Run
from golfstat.runs.shelf import check_folder, find_run
from golfstat.simulation.progress import Progress
from golfstat.simulation.runner import play_run
from golfstat.simulation.warmup import one_game_each, warm_up

DEFAULT_GAMES = 10_000


def conduct(
    command: str,
    arms: Sequence[Arm],
    arguments: Sequence[str],
    options: Options,
    facts: Callable[[], dict[str, object]] = dict,
) -> Result:
    """Everything is checked before the run's folder is touched."""
    _refuse_unknown(options)
    seating = pick(options.get("seating") or "fixed", ("fixed", "shuffle"), "seating")
    plan = Plan.model_validate(
        {
            "command": command,
            "arguments": [*arguments, *(["--seating", seating] if seating != "fixed" else [])],
            "seed": read_seed(options.get("seed")),
            "games": read_games(given(options.get("games"), DEFAULT_GAMES)),
            "seating": seating,
            "summary_only": options.get("summary_only", False),
            "arms": arms,
        }
    )
    for table in plan.tables:
        table.arm.rules.packs_for(table.players)
        for spec in table.arm.strategies:
            spec.refuse_if_unfit(table.arm.rules, table.players)
    for spec in {spec for arm in arms for spec in arm.strategies}:
        spec.refuse_idle_habits([arm.rules for arm in arms])
    workers, progress = read_workers(options.get("workers")), options.get("progress") or Progress()
    out, force = options.get("out"), options.get("force", False)
    folder = None if out is None else typed_path(out, "--out")
    if folder and folder.suffix.lower() == ".html":
        raise InputError(
            f"--out names the run's folder. For the page, run 'golfstat report --out {folder}' afterwards."
        )
    if folder:
        check_folder(folder, force)
    warm_up(one_game_each(plan.tables), progress)
    run = Run.create(plan, folder, force, facts())
    try:
        play_run(run, workers, progress)
    except KeyboardInterrupt as interrupt:
        if run.sums.is_empty():
            raise
        raise Interrupted(run.folder) from interrupt
    return Result(run)


def load(run: str | Path | None = None) -> Result:
    """The result of a saved run, by default the latest. Nothing is played."""
    return Result(Run.open(find_run(run)))


def table_sizes(options: Options, settings: Settings, default: str | None = None) -> tuple[int, ...]:
    usual = FORMS[settings.get("game", "six")].usual_players
    return read_players(given(options.get("players"), default or usual))


def size_arguments(players: Sequence[int]) -> list[str]:
    return ["--players", ",".join(map(str, players))]


def given(value: Any, default: Any) -> Any:
    return default if value is None else value


def _refuse_unknown(options: Mapping[str, object]) -> None:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"Unknown keyword '{name}'.{suggestion(name, Options.__optional_keys__)}")
