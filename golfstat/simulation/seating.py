"""Seat a table's strategies in the engine. This is where a process first loads numba and the kernels."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from golfstat.runs.plan import Table
from golfstat.strategies.spec import Spec, builtin_spec, new_bot

if TYPE_CHECKING:
    from golfstat.engine.lineup import Bot, Lineup

LOADING = threading.RLock()  # kernels load one thread at a time, since each moves numba's cache folder


def lineup_for(table: Table, seed: int, shuffle_seating: bool) -> "Lineup":
    bots = {spec: bot_at(table, spec) for spec in set(table.lineup)}
    return lineup_of([bots[spec] for spec in table.lineup], table, seed, shuffle_seating)


def lineup_of(bots: Sequence["Bot | None"], table: Table, seed: int, shuffle_seating: bool) -> "Lineup":
    seating = (table.arm.rules, bots, seed, table.rotations, shuffle_seating)
    with LOADING:
        from golfstat.engine.lineup import Lineup

        if table.arm.luck_adjusted:
            from golfstat.strategies.neural.luck_lineup import LuckLineup

            return LuckLineup(*seating, judge=bot_at(table, builtin_spec("expert")))
    return Lineup(*seating)


def bot_at(table: Table, spec: Spec) -> "Bot":
    with LOADING:
        return new_bot(spec.with_expert(table.expert), table.arm.rules, table.players)
