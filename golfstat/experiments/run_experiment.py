"""What every experiment does once it knows its arms: plan the run, play it, and read the result."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.common.errors import InputError
from golfstat.common.files import make_writable_folder, typed_path
from golfstat.common.text import command_line, pick, read_count
from golfstat.engine import MAX_PANEL
from golfstat.experiments.execute import checked_executor, play_and_explain, prepare, progress_of, result_of
from golfstat.experiments.options import Options, among_arguments
from golfstat.experiments.parse_numbers import read_games, read_players, read_precision, read_workers
from golfstat.rules.games import FORMS
from golfstat.rules.options import refuse_unknown
from golfstat.rules.settings import Settings
from golfstat.runs.lock import locked
from golfstat.runs.plan import MAX_GAMES, Arm, Plan, PlayerKind
from golfstat.runs.run import Run
from golfstat.runs.seed import read_seed
from golfstat.runs.store import RUNS_FOLDER, check_folder, find_run, new_folder, remove_run
from golfstat.simulation.disk_space import free_space
from golfstat.simulation.executors import ExecutorSetup
from golfstat.simulation.learning import FEWEST_IN_A_PANEL, PANEL, carried_experts
from golfstat.strategies.spec import Spec

DEFAULT_GAMES = 10_000


def run_experiment(
    command: str,
    arms: Sequence[Arm],
    arguments: Sequence[str],
    options: Options,
    facts: Callable[[], dict[str, object]] = dict,
    among: Sequence[PlayerKind] = (),
) -> RunAnalysis:
    """Plan a run, play it and return its result. Everything is checked before the run's folder is touched."""
    refuse_unknown(options, Options.__optional_keys__)
    seating = pick(options.get("seating") or "fixed", ("fixed", "shuffle"), "seating")
    precision = read_precision(options.get("precision"), command)
    if among:
        arms = [arm.model_copy(update={"strategies": (among[0].strategy,)}) for arm in arms]
        arguments = [*arguments, *among_arguments([kind.name for kind in among])]
    panel = _panel([*(spec for arm in arms for spec in arm.strategies), *(kind.strategy for kind in among)], options)
    arguments = [*arguments, *(["--experts", str(panel)] if panel not in (1, PANEL) else [])]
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
            "among": among,
            "panel": panel,
        }
    )
    for table in plan.tables:
        table.arm.rules.packs_for(table.players)
        for spec in table.arm.strategies:
            spec.refuse_if_unfit(table.arm.rules, table.players)
    for spec in plan.strategies:
        spec.refuse_idle_habits([arm.rules for arm in arms])
    out, force = options.get("out"), options.get("force", False)
    folder = None if out is None else typed_path(out, "--out")
    if folder and folder.suffix.lower() == ".html":
        report = command_line(["report", "--out", folder])
        raise InputError(f"--out names the run's folder. For the page, afterwards run: {report}")
    if folder and folder.exists():
        with locked(make_writable_folder(folder)):
            check_folder(folder, force)
    room = free_space(folder or RUNS_FOLDER)
    plan = _with_its_experts(plan, room, options)
    setup, known = prepare(plan, 0, room, options), facts()
    is_new = _try_to_make(folder) if folder else True
    folder = folder or new_folder(command)
    try:
        with locked(make_writable_folder(folder), is_new):
            return _play_or_discard(Run.create(plan, folder, force, known), setup, options)
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if it is empty


def _try_to_make(folder: Path) -> bool:
    """Try to make a folder. Returns whether this process, and no other, made it."""
    with suppress(OSError, ValueError):
        folder.mkdir(parents=True)
        return True
    return False


def _panel(strategies: Sequence[Spec], options: Options) -> int:
    """How many experts share each table's games. It is 1 if none plays."""
    typed = options.get("experts")
    if any(spec.uses_the_tables_expert for spec in strategies):
        return read_count(given(typed, PANEL), FEWEST_IN_A_PANEL, MAX_PANEL, "--experts")
    if typed is not None:
        raise InputError("--experts is for a run in which expert plays, as with --strategy expert.")
    return 1


def _with_its_experts(plan: Plan, room: int, options: Options) -> Plan:
    """Experts may take minutes to learn, so a run that cannot be played is refused first."""
    if not any(table.needs_an_expert for table in plan.tables):
        return plan
    checked_executor(plan, 0, room, options)
    workers = None if options.get("workers") is None else read_workers(options.get("workers") or 0)
    return plan.model_copy(update={"experts": tuple(carried_experts(plan.tables, progress_of(options), workers))})


def _play_or_discard(run: Run, setup: ExecutorSetup, options: Options) -> RunAnalysis:
    """Play a new run. If it fails before it has saved a game, its files are removed, so that they block no retry."""
    try:
        return play_and_explain(run, setup, options, is_new=True)
    except Exception:
        if not run.games:
            remove_run(run.folder)
        raise


def load(run: str | Path | None = None) -> RunAnalysis:
    """The result of a saved run, by default the latest. Nothing is played."""
    return result_of(Run.open(find_run(run)))


def table_sizes(options: Options, settings: Settings, default: str | None = None) -> tuple[int, ...]:
    usual = FORMS[settings.get("game", "six")].usual_players
    return read_players(given(options.get("players"), default or usual))


def size_arguments(players: Sequence[int]) -> list[str]:
    return ["--players", ",".join(map(str, players))]


def given(value: Any, default: Any) -> Any:
    return default if value is None else value
