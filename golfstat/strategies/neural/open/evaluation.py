"""The expert's value of any move, for advice and for coaching."""

from golfstat.engine.jit.compiler import Record, kernel
from golfstat.strategies.neural.open.decisions import loss_of, weigh


@kernel
def expected_margin(view: Record, turn: Record, action: int) -> float:
    """The mover's expected score after a legal action, less the others' mean.

    It is exact on a last turn, unless the closer has a stake.
    """
    turn.weighed_at = -1
    weigh(turn, view)
    return loss_of(turn, view, action)
