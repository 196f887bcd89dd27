"""Fill a cold kernel cache once, so that workers do not each compile."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from golfstat.engine.kernel_cache import is_compiled, mark_compiled
from golfstat.runs.plan import Table
from golfstat.simulation.batch import Batch, play
from golfstat.simulation.pool import processes
from golfstat.simulation.progress import Progress
from golfstat.strategies.python.source import Source
from golfstat.strategies.spec import custom_spec

WarmUps = Mapping[str, Callable[[], object]]


def warm_up(warm_ups: WarmUps, progress: Progress) -> None:
    """Make each named call whose kernels are not yet compiled. They run in another process, which Ctrl-C can stop."""
    cold = {name: call for name, call in warm_ups.items() if not is_compiled(name)}
    if not cold:
        return
    with progress.compiling(), processes(1) as pool:
        for name, call in cold.items():
            pool.submit(call).result()
            mark_compiled(name)


def with_stand_ins(table: Table) -> Table:
    """This table with the template in place of the user's code, so that any fault in that shows in a real game."""
    stand_in = custom_spec(Source.template(), {})
    specs = tuple(stand_in if spec.source else spec for spec in table.arm.strategies)
    return replace(table, arm=table.arm.model_copy(update={"strategies": specs}))


def one_game_each(tables: Sequence[Table]) -> WarmUps:
    """What it takes to play at these tables."""
    return {
        spec.kernels(table.arm.rules) + ("-luck" if table.arm.luck_adjusted else ""): partial(
            play, Batch(with_stand_ins(table), range(1, 2), seed=0, shuffle_seating=False, keep_rows=False)
        )
        for table in tables
        for spec in table.lineup
    }
