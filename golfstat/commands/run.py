"""What every command that saves a run does once it knows its arms: plan the run, play it, and explain any failure."""

import errno
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from golfstat.analysis.metrics import METRICS
from golfstat.analysis.verdicts.duel import is_sweep
from golfstat.commands.options import among_arguments
from golfstat.commands.report import write_report
from golfstat.commands.result import Result
from golfstat.commands.run_options import PlayOptions, RunOptions
from golfstat.common.errors import GolfstatError, InputError, Interrupted, StrategyError, option
from golfstat.common.files import make_writable_folder, reason_and_file
from golfstat.common.text import command_line, counted, quoted
from golfstat.runs.finding import RUNS_FOLDER, new_folder
from golfstat.runs.folder import check_folder, locked, remove_run
from golfstat.runs.plan import MAX_GAMES, Arm, Plan, PlayerKind
from golfstat.runs.run import Run
from golfstat.simulation.disk_space import free_space, refuse_if_no_room
from golfstat.simulation.executors import ExecutorSetup, choose_executor
from golfstat.simulation.learning import PANEL, carried_experts
from golfstat.simulation.runner import confirm_the_best, play_run
from golfstat.simulation.warmup import warm_up, warm_ups_for

DEFAULT_GAMES = 10_000


def run_arms(
    options: RunOptions,
    arms: Sequence[Arm],
    arguments: Sequence[str],
    facts: Callable[[], dict[str, object]] = dict,
    among: Sequence[PlayerKind] = (),
) -> Result:
    """Plan a run, play it and return its result. Everything is checked before the run's folder is touched.

    `arguments` are the words of a command line that name these arms again.
    """
    plan, folder, play = _plan(options, arms, arguments, among), options.out, options.play
    if folder and folder.exists():
        with locked(make_writable_folder(folder)):
            check_folder(folder, options.force)
    room = free_space(folder or RUNS_FOLDER)
    if any(table.needs_an_expert for table in plan.tables):
        _checked_executor(plan, 0, room, play)  # experts may take minutes to learn, so any refusal comes first
        plan = plan.model_copy(update={"experts": tuple(carried_experts(plan.tables, play.progress, play.workers))})
    setup, known = prepare(plan, 0, room, play), facts()
    is_new = _try_to_make(folder) if folder else True
    folder = folder or new_folder(options.command)
    try:
        with locked(make_writable_folder(folder), is_new):
            result = _play_or_discard(Run.create(plan, folder, options.force, known), setup, play)
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # only if it is empty
    return delivered(result, play)


def _plan(options: RunOptions, arms: Sequence[Arm], arguments: Sequence[str], among: Sequence[PlayerKind]) -> Plan:
    if among:
        arms = [arm.model_copy(update={"strategies": (among[0].strategy,)}) for arm in arms]
        arguments = [*arguments, *among_arguments([kind.name for kind in among])]
    strategies = [*(spec for arm in arms for spec in arm.strategies), *(kind.strategy for kind in among)]
    panel = options.experts or PANEL if any(spec.uses_the_tables_expert for spec in strategies) else 1
    if options.experts and panel == 1:
        raise InputError(
            f"{option('experts')} is for a run in which expert plays, as with {option('strategy', 'expert')}."
        )
    arguments = [*arguments, *(["--metric", options.metric] if options.metric else [])]
    arguments = [*arguments, *(["--experts", str(panel)] if panel not in (1, PANEL) else [])]
    plan = Plan.model_validate(
        {
            "command": options.command,
            "arguments": [*arguments, *(["--seating", options.seating] if options.seating != "fixed" else [])],
            "seed": options.seed,
            "games": options.play.games or (MAX_GAMES if options.play.precision else DEFAULT_GAMES),
            "precision": options.play.precision,
            "metric": options.metric,
            "seating": options.seating,
            "summary_only": options.play.summary_only,
            "arms": arms,
            "among": among,
            "panel": panel,
        }
    )
    for table in plan.tables:
        table.arm.rules.packs_for(table.players)
        has_no_halfway = plan.metric == "halfway_leader_loses" and table.arm.rules.holes == 1
        if plan.metric and (has_no_halfway or not METRICS[plan.metric].applies(table)):
            raise InputError(f"The metric {plan.metric} means nothing in the arm {quoted(table.arm.name)}.")
        for spec in table.arm.strategies:
            spec.refuse_if_unfit(table.arm.rules, table.players)
    for spec in plan.strategies:
        spec.refuse_idle_habits([arm.rules for arm in arms])
    return plan


def _try_to_make(folder: Path) -> bool:
    """Try to make a folder. Returns whether this process, and no other, made it."""
    with suppress(OSError, ValueError):
        folder.mkdir(parents=True)
        return True
    return False


def prepare(plan: Plan, played: int, room: int, options: PlayOptions) -> ExecutorSetup:
    """Choose the executor, compile the kernels, and refuse what the cluster or the disk cannot take."""
    setup = _checked_executor(plan, played, room, options)
    if not options.scheduler:
        warm_up(warm_ups_for(plan.tables), options.progress)
    elif options.workers:
        options.progress.note("--workers has no effect with --scheduler: all the cluster's workers play.")
    if plan.precision:
        refuse_if_no_room(plan, played, room, setup)
    return setup


def _checked_executor(plan: Plan, played: int, room: int, options: PlayOptions) -> ExecutorSetup:
    """The executor, after the refusals that need not wait for the compiler or for an expert to learn."""
    setup = choose_executor(plan, played, options.workers, options.scheduler)
    if not plan.precision:
        refuse_if_no_room(plan, played, room, setup)
    return setup


def _play_or_discard(run: Run, setup: ExecutorSetup, options: PlayOptions) -> Result:
    """Play a new run. If it fails before it has saved a game, its files are removed, so that they block no retry."""
    try:
        return play_and_explain(run, setup, options, is_new=True)
    except Exception:
        if not run.games:
            remove_run(run.folder)
        raise


def play_and_explain(run: Run, setup: ExecutorSetup, options: PlayOptions, is_new: bool = False) -> Result:
    """Play a run to its end. Whatever cuts it short, the error says how to go on with it.

    A new run that fails before it has saved a game has nothing to go on with.
    """
    flags = [
        *(["--scheduler", options.scheduler] if options.scheduler else []),
        *(["--trust"] if run.plan.sources else []),
    ]
    resume = command_line(["resume", run.folder, *flags])
    try:
        play_run(run, setup, options.progress)
        run.was_played_here = True
        if is_sweep(run.plan):
            confirm_the_best(run, setup, options.progress)
        result = Result(run)
    except KeyboardInterrupt as interrupt:
        if run.plan.class_names:  # such a run cannot be resumed
            raise
        raise Interrupted(run.folder, resume) from interrupt
    except StrategyError:
        raise  # resuming would run the same faulty strategy
    except (GolfstatError, OSError) as error:
        cause = f"The run stopped: {reason_and_file(error)}." if isinstance(error, OSError) else str(error)
        cause += " Make room on the disk." if getattr(error, "errno", None) == errno.ENOSPC else ""
        if run.plan.class_names or (is_new and not run.games):
            raise GolfstatError(cause) from error
        cause += f" It has {counted(run.games, 'game')} saved." if run.games else ""
        cause += f" {old_run_stays(run.folder)}" if run.is_a_replacement else ""
        raise GolfstatError(f"{cause} To go on, run: {resume}") from error
    if run.is_a_replacement:
        run.replace_the_old_run()
    return result


def old_run_stays(replacement: Path) -> str:
    return f"The run in {replacement.parent} stays as it was, until this one is finished."


def delivered(result: Result, options: PlayOptions) -> Result:
    options.progress.warn_of_the_answer(result.report.warnings)
    if options.report:
        write_report(result, progress=options.progress)
    return result
