"""Finish a run that was cut short, or take a finished one further."""

from pathlib import Path
from typing import Unpack

from golfstat.analysis.precision import sharpness
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.common.errors import InputError
from golfstat.common.files import is_sealed, make_writable_folder
from golfstat.common.text import counted
from golfstat.experiments.execute import play_and_explain, prepare, progress_of, result_of
from golfstat.experiments.options import PlayOptions
from golfstat.experiments.parse_numbers import read_games, read_precision
from golfstat.rules.options import refuse_unknown
from golfstat.runs.lock import locked
from golfstat.runs.manifest import read_manifest
from golfstat.runs.plan import MAX_GAMES
from golfstat.runs.run import Run
from golfstat.runs.store import HOLES, REPORT, find_run, latest_run, uncounted_files
from golfstat.runs.strategy_copies import refuse_unless_trusted
from golfstat.simulation.disk_space import free_space
from golfstat.simulation.progress import Progress

_FURTHER = "More --games or a finer --precision would take it further."


def resume(run: str | Path | None = None, *, trust: bool = False, **options: Unpack[PlayOptions]) -> RunAnalysis:
    """Go on with a run, by default the latest that was cut short. `games` and `precision` set a new goal."""
    refuse_unknown(options, PlayOptions.__optional_keys__)
    has_new_goal = options.get("games") is not None or options.get("precision") is not None
    folder = latest_run(unfinished=not has_new_goal) if run is None else find_run(run)
    manifest = read_manifest(folder)
    if manifest.complete and _has_reached(finished := Run.open(folder), options):
        progress_of(options).note(f"The run in {folder} is already finished. {_FURTHER}")
        return result_of(finished)
    manifest.refuse_if_outdated(folder)
    refuse_unless_trusted(manifest.plan, folder, trust)
    with locked(make_writable_folder(folder)):
        saved = Run.open(folder)
        changes = _new_goal(saved, options) if has_new_goal else {}
        changes["summary_only"] = saved.plan.summary_only or options.get("summary_only", False)
        plan = saved.plan.model_copy(update=changes)
        setup = prepare(plan, saved.games, free_space(folder, uncounted_files(folder, saved.games)), options)
        if not (plan.summary_only or saved.has_all_its_rows()):
            progress_of(options).note(
                f"Warning: some of the rows in {folder / HOLES} are missing or damaged. The figures are not affected."
            )
        saved.replan(**changes)
        _retire_the_report(folder, progress_of(options))
        return play_and_explain(saved, setup, options)


def _has_reached(run: Run, options: PlayOptions) -> bool:
    """Whether a finished run meets the goal given, if any is."""
    precision = read_precision(options.get("precision"), run.plan.command)
    return _is_within(run, precision) if precision else options.get("games") is None


def _is_within(run: Run, precision: float) -> bool:
    return bool(run.games) and sharpness(run.plan, run.sums, run.games).is_within(precision)


def _retire_the_report(folder: Path, progress: Progress) -> None:
    page = folder / REPORT
    if is_sealed(page):
        page.unlink()
        progress.note(f"{page} had the earlier figures, and is removed. 'golfstat report' writes it again.")
    elif page.exists():
        progress.note(f"{page} was edited, so it is kept. It has the earlier figures.")


def _new_goal(run: Run, options: PlayOptions) -> dict[str, object]:
    typed = options.get("games")
    games = MAX_GAMES if typed is None else read_games(typed)
    if games < run.games:
        raise InputError(
            f"The run in {run.folder} already has {counted(run.games, 'game')}. "
            "--games gives the new total, so it must be more than that."
        )
    precision = read_precision(options.get("precision"), run.plan.command)
    return {"games": games, "precision": precision or _precision_still_to_reach(run)}


def _precision_still_to_reach(run: Run) -> float | None:
    """The run's own precision, if it is not yet met. `games` then raises the cap instead of setting a goal."""
    target = run.plan.precision
    return None if target and _is_within(run, target) else target
