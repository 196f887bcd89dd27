"""Seat a table's strategies in the engine. This is where a process first loads numba and the kernels."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from golfstat.runs.plan import Table
from golfstat.strategies.neural.store import shipped_text
from golfstat.strategies.spec import Spec, builtin_spec, new_bot

if TYPE_CHECKING:
    from golfstat.engine.lineup import Bot, Lineup

LOADING = threading.RLock()  # kernels load one thread at a time, since each moves numba's cache folder


def lineup_for(table: Table, seed: int, shuffle_seating: bool) -> "Lineup":
    bots = {spec: _panel_at(table, spec) for spec in set(table.lineup)}
    return lineup_of([bots[spec] for spec in table.lineup], table, seed, shuffle_seating)


def lineup_of(bots: Sequence["Bot | None"], table: Table, seed: int, shuffle_seating: bool) -> "Lineup":
    seating = (table.arm.rules, bots, seed, table.rotations, shuffle_seating)
    with LOADING:
        from golfstat.engine.lineup import Lineup

        if table.arm.luck_adjusted:
            from golfstat.strategies.neural.luck_lineup import LuckLineup

            return LuckLineup(*seating, judge=bot_at(table, builtin_spec("expert")))
    return Lineup(*seating)


def _panel_at(table: Table, spec: Spec) -> "Bot":
    others = range(2, table.panel + 1) if spec.uses_the_tables_expert else ()
    first = bot_at(table, spec)
    return replace(first, alternates=[bot_at(table, spec, number) for number in others]) if others else first


def bot_at(table: Table, spec: Spec, number: int = 1) -> "Bot":
    """A strategy's bot. If it uses the table's expert, `number` says which of the panel."""
    rules, players = table.arm.rules, table.players
    if spec.uses_the_tables_expert:
        spec = spec.with_expert(table.experts[number - 1] or shipped_text(rules, players, number))
    with LOADING:
        return new_bot(spec, rules, players)
