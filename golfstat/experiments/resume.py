"""Finish a run that was cut short, or take a finished one further."""

from pathlib import Path
from typing import Unpack

from golfstat.analysis.result import Result
from golfstat.errors import InputError
from golfstat.experiments.amounts import read_games, read_precision
from golfstat.experiments.conduct import gather_crew, get_ready, play_out, refuse_unknown
from golfstat.experiments.options import PlayOptions
from golfstat.files import make_writable_folder
from golfstat.rules.text import counted
from golfstat.runs.lock import locked
from golfstat.runs.manifest import read_manifest
from golfstat.runs.plan import MAX_GAMES
from golfstat.runs.run import Run
from golfstat.runs.shelf import find_run, latest_run
from golfstat.runs.sources import refuse_unless_trusted
from golfstat.simulation.progress import Progress


def resume(run: str | Path | None = None, *, trust: bool = False, **options: Unpack[PlayOptions]) -> Result:
    """By default the latest run that was cut short. `games` and `precision` set a new goal, as in a new run."""
    refuse_unknown(options, PlayOptions.__optional_keys__)
    has_new_goal = options.get("games") is not None or options.get("precision") is not None
    folder = latest_run(unfinished=not has_new_goal) if run is None else find_run(run)
    manifest = read_manifest(folder)
    if manifest.complete and not has_new_goal:
        (options.get("progress") or Progress()).note(
            f"The run in {folder} is already finished. --games or --precision would take it further."
        )
        return Result(Run.open(folder))
    manifest.refuse_if_outdated(folder)
    refuse_unless_trusted(manifest.plan, folder, trust)
    with locked(make_writable_folder(folder)):
        saved = Run.open(folder)
        changes = _new_goal(saved, options) if has_new_goal else {}
        changes["summary_only"] = saved.plan.summary_only or options.get("summary_only", False)
        plan = saved.plan.model_copy(update=changes)
        crew = gather_crew(plan, saved.games, folder, options)
        get_ready(plan, options)
        saved.replan(**changes)
        return play_out(saved, crew, options)


def _new_goal(run: Run, options: PlayOptions) -> dict[str, object]:
    typed = options.get("games")
    games = MAX_GAMES if typed is None else read_games(typed)
    if games < run.games:
        raise InputError(
            f"The run in {run.folder} already has {counted(run.games, 'game')}. "
            "--games gives the new total, so it must be more than that."
        )
    return {"games": games, "precision": read_precision(options.get("precision"), run.plan.command)}
