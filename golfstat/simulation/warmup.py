"""Fill a cold kernel cache once, so that workers do not each compile."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from golfstat.engine.kernel_cache import is_compiled, mark_compiled
from golfstat.runs.plan import Table
from golfstat.simulation.pool import processes, usable_cores
from golfstat.simulation.progress import Progress
from golfstat.strategies.python.source import Source
from golfstat.strategies.spec import Spec, custom_spec

Value = TypeVar("Value")
WarmUps = Mapping[str, Callable[[], object]]


def warm_up(warm_ups: WarmUps, progress: Progress) -> None:
    """Make each named call whose kernels are not yet compiled: side by side, in processes that Ctrl-C can stop."""
    cold = {name: call for name, call in warm_ups.items() if not is_compiled(name)}
    if not cold:
        return
    with progress.compiling(), processes(min(len(cold), usable_cores())) as pool:
        for name, future in {name: pool.submit(call) for name, call in cold.items()}.items():
            future.result()
            mark_compiled(name)


def compiled_and_called(name: str, call: Callable[[], Value], progress: Progress) -> Value:
    warm_up({name: call}, progress)
    return call()


def with_stand_ins(table: Table) -> Table:
    """This table with the template in place of the user's code, so that any fault in that shows in a real game."""
    specs = tuple(map(_stand_in_for, table.arm.strategies))
    return replace(table, arm=table.arm.model_copy(update={"strategies": specs}))


def _stand_in_for(spec: Spec) -> Spec:
    return custom_spec(Source.template(), {}) if spec.source else spec


def warm_ups_for(tables: Sequence[Table]) -> WarmUps:
    """What it takes to play at these tables: the game loops, and then the strategies.

    The strategies that think longest also tend to compile longest, so they start first.
    """
    loops = {_loop_at(table): table for table in tables}
    seated = sorted(((spec, table) for table in tables for spec in table.arm.strategies), key=_slowest_first)
    strategies = {spec.kernels(table.arm.rules): (table, spec) for spec, table in seated}
    return {
        **{name: partial(_compile_the_loop, table) for name, table in loops.items()},
        **{name: partial(_compile_a_strategy, *seat) for name, seat in strategies.items()},
    }


def _loop_at(table: Table) -> str:
    return f"loop-{table.arm.rules.form.family.name}" + ("-luck" if table.arm.luck_adjusted else "")


def _slowest_first(seat: tuple[Spec, Table]) -> int:
    return -seat[0].effort


def _compile_the_loop(table: Table) -> None:
    from golfstat.simulation.batch import lineup_of  # it loads polars

    lineup_of([None] * table.players, table, seed=0, shuffle_seating=False).compile()


def _compile_a_strategy(table: Table, spec: Spec) -> None:
    from golfstat.simulation.batch import bot_at

    bot_at(table, _stand_in_for(spec))
