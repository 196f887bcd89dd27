"""What every experiment does once it knows its arms: plan the run, play it, and read the result."""

from collections.abc import Callable, Mapping, Sequence, Set
from pathlib import Path
from typing import Any

from golfstat.analysis.result import Result
from golfstat.errors import GolfstatError, InputError, Interrupted, StrategyError
from golfstat.experiments.amounts import read_games, read_players, read_precision, read_seed, read_workers
from golfstat.experiments.options import Options, PlayOptions
from golfstat.files import make_writable_folder, reason, typed_path
from golfstat.rules.games import FORMS
from golfstat.rules.settings import Settings
from golfstat.rules.text import command_line, counted, pick, suggestion
from golfstat.runs.lock import locked
from golfstat.runs.plan import MAX_GAMES, Arm, Plan
from golfstat.runs.run import Run
from golfstat.runs.shelf import SHELF, check_folder, find_run, new_folder
from golfstat.simulation.cluster import read_address
from golfstat.simulation.crew import Crew, crew_for
from golfstat.simulation.progress import Progress
from golfstat.simulation.room import NoRoom, refuse_if_no_room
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
    refuse_unknown(options, Options.__optional_keys__)
    seating = pick(options.get("seating") or "fixed", ("fixed", "shuffle"), "seating")
    precision = read_precision(options.get("precision"), command)
    plan = Plan.model_validate(
        {
            "command": command,
            "arguments": [*arguments, *(["--seating", seating] if seating != "fixed" else [])],
            "seed": read_seed(options.get("seed")),
            "games": read_games(given(options.get("games"), MAX_GAMES if precision else DEFAULT_GAMES)),
            "precision": precision,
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
    out, force = options.get("out"), options.get("force", False)
    folder = None if out is None else typed_path(out, "--out")
    if folder and folder.suffix.lower() == ".html":
        raise InputError(
            f"--out names the run's folder. For the page, run 'golfstat report --out {folder}' afterwards."
        )
    crew = gather_crew(plan, 0, folder or SHELF, options)
    if folder:
        with locked(make_writable_folder(folder)):
            check_folder(folder, force)
    get_ready(plan, options)
    known, folder = facts(), folder or new_folder(command)
    with locked(folder):
        return play_out(Run.create(plan, folder, force, known), crew, options)


def gather_crew(plan: Plan, played: int, folder: Path, options: PlayOptions) -> Crew:
    """And refuse a run that the disk or the cluster cannot take."""
    workers, scheduler = options.get("workers"), options.get("scheduler")
    count = None if workers is None else read_workers(workers)
    if not plan.precision:  # which has to play a little before it can tell
        refuse_if_no_room(plan, plan.games - played, folder)
    return crew_for(plan, played, count, None if scheduler is None else read_address(scheduler))


def get_ready(plan: Plan, options: PlayOptions) -> None:
    if options.get("scheduler") is None:
        warm_up(one_game_each(plan.tables), options.get("progress") or Progress())


def play_out(run: Run, crew: Crew, options: PlayOptions) -> Result:
    """Whatever cuts the run short says how to go on with it."""
    scheduler = options.get("scheduler")
    resume = ["resume", str(run.folder), *(["--scheduler", scheduler] if scheduler else [])]
    resume += ["--trust"] * bool(run.plan.sources)
    try:
        play_run(run, crew, options.get("progress") or Progress())
        return Result(run)
    except KeyboardInterrupt as interrupt:
        raise Interrupted(run.folder, command_line(resume)) from interrupt
    except StrategyError:
        raise  # its saved copy would fail again
    except NoRoom as error:
        raise InputError(f"{error} To go on so, run: {command_line([*resume, '--summary-only'])}") from error
    except (GolfstatError, OSError) as error:
        cause = f"Cannot write the run: {reason(error)}." if isinstance(error, OSError) else error
        saved = f"{counted(run.games, 'game')} of the run are saved." if run.games else ""
        kind = InputError if isinstance(error, InputError) else GolfstatError
        raise kind(" ".join(filter(None, (str(cause), saved, f"To go on, run: {command_line(resume)}")))) from error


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


def refuse_unknown(options: Mapping[str, object], known: Set[str]) -> None:
    for name in options.keys() - known:
        raise TypeError(f"Unknown keyword '{name}'.{suggestion(name, known)}")
