"""Whether games that were played again are the run's own. A user's strategy may not play the same way twice."""

from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from golfstat.runs.store import rows_files

if TYPE_CHECKING:
    from golfstat.engine.recording import Recording

_HOLE = ("game", "rotation", "hole")


def first_departure(folder: Path, table: int, recording: "Recording") -> int | None:
    """The first game whose scores differ from the saved rows. None if there is none, or if no rows can be read."""
    from golfstat.game.move_table import hole_scores

    again, files = hole_scores(recording), rows_files(folder, table)
    first, last = again["game"][0], again["game"][-1]
    start = max((game for game in files if game <= first), default=first)
    try:
        saved = pl.concat(
            pl.read_parquet(path, columns=[*_HOLE, "player", "score"])
            for game, path in files.items()
            if start <= game <= last
        )
    except (OSError, ValueError, pl.exceptions.PolarsError):
        return None
    differing = saved.join(again, on=[*_HOLE, "player"]).filter(pl.col("score") != pl.col("score_right"))
    return min(differing["game"], default=None)
