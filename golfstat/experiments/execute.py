"""Play a planned run, new or resumed, and explain any failure."""

import errno

import golfstat
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import is_sweep
from golfstat.common.errors import GolfstatError, Interrupted, StrategyError
from golfstat.common.files import reason_and_file
from golfstat.common.text import command_line, counted
from golfstat.experiments.confirmation_run import check_on_fresh_deals
from golfstat.experiments.options import PlayOptions
from golfstat.experiments.parse_numbers import read_workers
from golfstat.runs.plan import Plan
from golfstat.runs.run import Run
from golfstat.simulation.cluster import read_address
from golfstat.simulation.disk_space import refuse_if_no_room
from golfstat.simulation.executors import ExecutorSetup, choose_executor
from golfstat.simulation.progress import Progress
from golfstat.simulation.runner import play_run
from golfstat.simulation.warmup import warm_up, warm_ups_for


def prepare(plan: Plan, played: int, room: int, options: PlayOptions) -> ExecutorSetup:
    """Choose the executor, compile the kernels, and refuse what the cluster or the disk cannot take."""
    setup = checked_executor(plan, played, room, options)
    if options.get("scheduler") is None:
        warm_up(warm_ups_for(plan.tables), progress_of(options))
    elif options.get("workers") is not None:
        progress_of(options).note("--workers has no effect with --scheduler: all the cluster's workers play.")
    if plan.precision:
        refuse_if_no_room(plan, played, room, setup)
    return setup


def checked_executor(plan: Plan, played: int, room: int, options: PlayOptions) -> ExecutorSetup:
    """The executor, after the refusals that need not wait for the compiler or for an expert to learn."""
    workers, scheduler = options.get("workers"), options.get("scheduler")
    count = None if workers is None else read_workers(workers)
    setup = choose_executor(plan, played, count, None if scheduler is None else read_address(scheduler))
    if not plan.precision:
        refuse_if_no_room(plan, played, room, setup)
    return setup


def play_and_explain(run: Run, setup: ExecutorSetup, options: PlayOptions, is_new: bool = False) -> RunAnalysis:
    """Play a run to its end. Whatever cuts it short, the error says how to go on with it.

    A new run that fails before it has saved a game has nothing to go on with.
    """
    scheduler = options.get("scheduler")
    flags = [*(["--scheduler", scheduler] if scheduler else []), *(["--trust"] if run.plan.sources else [])]
    resume = command_line(["resume", run.folder, *flags])
    try:
        play_run(run, setup, progress_of(options))
        run.was_played_here = True
        if is_sweep(run.plan):
            check_on_fresh_deals(run, setup, progress_of(options))
        result = result_of(run)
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
        saved = f" It has {counted(run.games, 'game')} saved." if run.games else ""
        saved += (
            f" The run in {run.folder.parent} stays as it was, until this one is finished."
            if run.is_a_replacement
            else ""
        )
        raise GolfstatError(f"{cause}{saved} To go on, run: {resume}") from error
    if run.is_a_replacement:
        run.replace_the_old_run()
    return result


def result_of(run: Run) -> RunAnalysis:
    """A run's figures as the public `Result`.

    Experiments promise their callers the public `Result`, so it is taken from the names that golfstat exports.
    """
    return golfstat.Result(run)


def progress_of(options: PlayOptions) -> Progress:
    return options.get("progress") or Progress()
