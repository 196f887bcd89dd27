"""Whether the disk has room for a run's rows."""

import shutil
from pathlib import Path

from golfstat.errors import InputError
from golfstat.files import size_in_words
from golfstat.runs.plan import Plan
from golfstat.simulation.batch import likely_rows

_BYTES_IN_A_ROW = 7  # 5 to 7 were measured, by the game


class NoRoom(InputError):
    """The rows would not fit."""


def refuse_if_no_room(plan: Plan, games: int, folder: Path) -> None:
    """`folder` need not exist yet."""
    if plan.summary_only:
        return
    nearest = next(place for place in (folder.absolute(), *folder.absolute().parents) if place.exists())
    needed, free = likely_rows(plan, games) * _BYTES_IN_A_ROW, shutil.disk_usage(nearest).free
    if needed > free:
        raise NoRoom(
            f"The rows of this run would take about {size_in_words(needed)}, and the disk has "
            f"{size_in_words(free)} free. Add --summary-only, which gives the same figures and report without them."
        )
