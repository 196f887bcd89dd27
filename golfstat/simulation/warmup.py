"""Fill a cold kernel cache once, so that workers do not each compile."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from golfstat.engine.kernel_cache import is_compiled, mark_compiled
from golfstat.runs.plan import Table
from golfstat.simulation.batch import Batch, play
from golfstat.simulation.pool import Pool
from golfstat.simulation.progress import Progress
from golfstat.strategies.python.source import Source
from golfstat.strategies.spec import custom_spec

Exercises = Mapping[str, Callable[[], object]]


def warm_up(exercises: Exercises, progress: Progress) -> None:
    """Each exercise uses the kernels that go by its name. They run in a process apart, which Ctrl-C stops at once."""
    cold = {name: exercise for name, exercise in exercises.items() if not is_compiled(name)}
    if not cold:
        return
    with progress.compiling(), Pool(1) as pool:
        for name, exercise in cold.items():
            pool.submit(exercise).result()
            mark_compiled(name)


def rehearsal(table: Table) -> Table:
    """With the template in place of the user's code, so that any fault in that is met in a real game."""
    stand_in = custom_spec(Source.template(), {})
    specs = tuple(stand_in if spec.source else spec for spec in table.arm.strategies)
    return Table(table.arm.model_copy(update={"strategies": specs}), table.players)


def one_game_each(tables: Sequence[Table]) -> Exercises:
    """What it takes to play at these tables."""
    return {
        spec.kernels(table.arm.rules): partial(
            play, Batch(rehearsal(table), range(1, 2), seed=0, shuffle_seating=False, keep_rows=False)
        )
        for table in tables
        for spec in table.lineup
    }
