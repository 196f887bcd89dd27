"""Finish a run that was cut short, or take a finished one further."""

from pathlib import Path
from typing import Unpack

from golfstat.analysis.precision import sharpness
from golfstat.commands.result import Result
from golfstat.commands.run import delivered, play_and_explain, prepare
from golfstat.commands.run_options import PlayKeywords, PlayOptions
from golfstat.common.errors import InputError, option
from golfstat.common.files import is_sealed, make_writable_folder
from golfstat.common.text import command_line, counted, listed
from golfstat.rules.options import refuse_unknown
from golfstat.runs.finding import find_run, latest_run
from golfstat.runs.folder import REPLACEMENT, REPORT, locked, uncounted_files
from golfstat.runs.manifest import read_manifest
from golfstat.runs.plan import MAX_GAMES
from golfstat.runs.rows import HOLES
from golfstat.runs.run import Run
from golfstat.runs.strategy_copies import refuse_unless_trusted
from golfstat.simulation.disk_space import free_space
from golfstat.simulation.executors import ExecutorSetup
from golfstat.simulation.progress import Progress
from golfstat.simulation.replay import refuse_if_it_plays_differently
from golfstat.simulation.runner import restore_rows


def resume(run: Result | str | Path | None = None, *, trust: bool = False, **keywords: Unpack[PlayKeywords]) -> Result:
    """Finish a run, by default the latest that was cut short. With `games` or `precision`, take one further."""
    refuse_unknown(keywords, PlayKeywords.__optional_keys__)
    has_new_goal = keywords.get("games") is not None or keywords.get("precision") is not None
    run = run.run.folder if isinstance(run, Result) else run
    folder = latest_run(unfinished=not has_new_goal) if run is None else find_run(run)
    manifest = read_manifest(folder)
    options = PlayOptions.read(manifest.plan.command, keywords, manifest.plan.metric)
    progress = options.progress
    if manifest.complete and folder.name != REPLACEMENT and _has_reached(finished := Run.open(folder), options):
        _mend(finished, trust, options)
        progress.note(f"The run in {folder} is already finished. {_what_would_take_it_further(finished, options)}")
        if (folder / REPLACEMENT).exists():
            progress.note(f"To finish its replacement, run: {command_line(['resume', folder / REPLACEMENT])}")
        return delivered(Result(finished), options)
    manifest.refuse_if_outdated(folder)
    refuse_unless_trusted(manifest.plan, folder, trust)
    with locked(make_writable_folder(folder)):
        saved = Run.open(folder)
        changes = _new_goal(saved, options) if has_new_goal else {}
        changes["summary_only"] = saved.plan.summary_only or options.summary_only
        plan = saved.plan.model_copy(update=changes)
        setup = prepare(plan, saved.games, free_space(folder, uncounted_files(folder, saved.games)), options)
        missing = [] if plan.summary_only else saved.missing_rows()
        wanted = filter(None, [*(games for _, games in missing), range(saved.games + 1, plan.games + 1)])
        refuse_if_it_plays_differently(saved, plan.tables, list(wanted), setup, progress)
        _mend_sums(saved, progress)
        if missing:
            _mend_rows(saved, missing, setup, progress)
        saved.replan(**changes)
        _retire_the_report(folder, progress)
        result = play_and_explain(saved, setup, options)
    return delivered(result, options)


def _mend(run: Run, trust: bool, options: PlayOptions) -> None:
    """Mend whatever is damaged in a finished run. Rows that cannot be played again are only pointed out."""
    progress, missing = options.progress, [] if run.plan.summary_only or options.summary_only else run.missing_rows()
    if not (missing or run.manifest.damaged_files or uncounted_files(run.folder, run.games)):
        return
    try:
        with locked(make_writable_folder(run.folder)):
            if read_manifest(run.folder).model_dump() != run.manifest.model_dump():
                raise InputError("Another golfstat has just changed it.")
            run.drop_uncounted()
            _mend_sums(run, progress)
            if missing:
                run.manifest.refuse_if_outdated(run.folder)
                refuse_unless_trusted(run.plan, run.folder, trust)
                played = run.games - max(len(games) for _, games in missing)
                setup = prepare(run.plan, played, free_space(run.folder, []), options)
                refuse_if_it_plays_differently(run, run.plan.tables, [games for _, games in missing], setup, progress)
                _mend_rows(run, missing, setup, progress)
    except InputError as error:
        what = f"Some rows in {run.folder / HOLES} are missing or damaged" if missing else "The run is damaged"
        progress.warn(f"{what}, and that was not mended. {error}")


def _mend_sums(run: Run, progress: Progress) -> None:
    """Write the manifest and the sums again, if either was read from its backup."""
    if damaged := list(run.manifest.damaged_files):
        run.save_sums(run.sums, run.manifest.complete)
        progress.warn(f"{listed(damaged)} in {run.folder} was damaged, and is restored from its backup.")


def _mend_rows(run: Run, missing: list[tuple[int, range]], setup: ExecutorSetup, progress: Progress) -> None:
    games = counted(sum(len(games) for _, games in missing), "game")
    progress.warn(f"the rows of {games} in {run.folder / HOLES} are missing or damaged, so are played again.")
    restore_rows(run, missing, setup, progress)
    progress.note("The rows are mended.")


def _has_reached(run: Run, options: PlayOptions) -> bool:
    """Whether a finished run meets the goal given, if any is."""
    return _has_enough(run, options.precision) if options.precision else not options.games


def _what_would_take_it_further(run: Run, options: PlayOptions) -> str:
    if options.precision and (sharpness(run.plan, run.sums, run.games).reach or 0) > options.precision:
        return "Only more experts could narrow its interval, not more games. For that, start a new run with --experts."
    return "More --games or a finer --precision would take it further."


def _has_enough(run: Run, precision: float) -> bool:
    return bool(run.games) and sharpness(run.plan, run.sums, run.games).is_enough(precision)


def _retire_the_report(folder: Path, progress: Progress) -> None:
    page = folder / REPORT
    if is_sealed(page):
        page.unlink()
        progress.note(f"{page} had the earlier figures, and is removed. 'golfstat report' writes it again.")
    elif page.exists():
        progress.note(f"{page} was edited, so it is kept. It has the earlier figures.")


def _new_goal(run: Run, options: PlayOptions) -> dict[str, object]:
    games = options.games or MAX_GAMES
    if games < run.games:
        raise InputError(
            f"The run in {run.folder} already has {counted(run.games, 'game')}. "
            f"{option('games')} gives the new total, so it must be more than that."
        )
    return {"games": games, "precision": options.precision or _precision_still_to_reach(run)}


def _precision_still_to_reach(run: Run) -> float | None:
    """The run's own precision, if it is not yet met. `games` then raises the cap instead of setting a goal."""
    target = run.plan.precision
    return None if target and _has_enough(run, target) else target
