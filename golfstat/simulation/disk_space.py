"""Whether the disk has room for a run's rows."""

import shutil
from collections.abc import Iterable
from pathlib import Path

from golfstat.analysis.precision import FEWEST_GAMES, headline_in, most_games_for, sharpness
from golfstat.common.errors import InputError, option
from golfstat.common.files import size_in_words
from golfstat.runs.plan import Plan
from golfstat.simulation.batch import likely_rows
from golfstat.simulation.executors import ExecutorSetup, sums_of
from golfstat.simulation.progress import Progress

_BYTES_IN_A_ROW = 7  # 5 to 7 were measured, by the game


def free_space(folder: Path, to_be_deleted: Iterable[Path] = ()) -> int:
    """The bytes that are free for a run. `folder` need not exist yet."""
    nearest = next(place for place in (folder.absolute(), *folder.absolute().parents) if place.exists())
    return shutil.disk_usage(nearest).free + sum(path.stat().st_size for path in to_be_deleted)


def refuse_if_no_room(plan: Plan, played: int, room: int, setup: ExecutorSetup) -> None:
    """Refuse a run whose rows would not fit. If in doubt about a run to a precision, play a trial to size it."""

    def size(games: int) -> int:
        return likely_rows(plan, min(games, plan.games) - played) * _BYTES_IN_A_ROW * (not plan.summary_only)

    needed = size(most_games_for(plan.precision, headline_in(plan)) if plan.precision else plan.games)
    if needed > room and plan.precision:
        needed = size(_forecast(plan, plan.precision, setup))
    if needed > room:
        raise InputError(
            f"The rows of this run would take about {size_in_words(needed)}, and the disk has "
            f"{size_in_words(room)} free. Add {option('summary_only', True)}, which gives the same figures and report "
            "without them."
        )


def _forecast(plan: Plan, precision: float, setup: ExecutorSetup) -> int:
    trial = plan.model_copy(update={"games": min(FEWEST_GAMES, plan.games), "summary_only": True})
    return sharpness(plan, sums_of(trial, setup, Progress()), trial.games).games_for(precision)
