"""What every experiment does once it knows its arms: plan the run, play it, and read the result."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from golfstat.analysis.result import Result
from golfstat.errors import Interrupted
from golfstat.experiments.amounts import DEFAULT_PLAYERS, read_games, read_players, read_seed, read_workers
from golfstat.experiments.options import Options
from golfstat.rules.text import pick, suggestion
from golfstat.runs.plan import Arm, Plan
from golfstat.runs.run import Run
from golfstat.runs.shelf import find_run
from golfstat.simulation.progress import Progress
from golfstat.simulation.runner import play_run

DEFAULT_GAMES = 10_000


def conduct(command: str, arms: Sequence[Arm], arguments: Sequence[str], options: Options) -> Result:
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
    workers, out = read_workers(options.get("workers")), options.get("out")
    run = Run.create(plan, None if out is None else Path(out), options.get("force", False))
    try:
        play_run(run, workers, options.get("progress") or Progress())
    except KeyboardInterrupt as interrupt:
        raise Interrupted(run.folder) from interrupt
    return Result(run)


def load(run: str | Path | None = None) -> Result:
    """The result of a saved run, by default the latest. Nothing is played."""
    return Result(Run.open(find_run(run)))


def table_sizes(options: Options, default: int | str = DEFAULT_PLAYERS) -> tuple[int, ...]:
    return read_players(given(options.get("players"), default))


def size_arguments(players: Sequence[int]) -> list[str]:
    return ["--players", ",".join(map(str, players))]


def given(value: Any, default: Any) -> Any:
    return default if value is None else value


def _refuse_unknown(options: Mapping[str, object]) -> None:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"Unknown keyword '{name}'.{suggestion(name, Options.__optional_keys__)}")
