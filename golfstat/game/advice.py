"""Ranking the moves of a position by the strokes that each loses to the best."""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING

from golfstat.analysis.estimate import Estimate, of_mean
from golfstat.analysis.tally import GROUPS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def behind_the_best(losses: Mapping[int, "NDArray[np.float64]"]) -> dict[int, Estimate]:
    """Each action's loss to the best, which comes first. Actions share their guesses, so each gap is paired."""
    ranked = sorted(losses, key=lambda action: losses[action].mean())
    gaps = {action: losses[action] - losses[ranked[0]] for action in ranked}
    return {
        action: of_mean(
            float(gap.mean()), len(gap), float(gap.std(ddof=1)) / math.sqrt(len(gap)), min(len(gap), GROUPS)
        )
        for action, gap in gaps.items()
    }
