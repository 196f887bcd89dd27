"""The two families behind one set of steps. numba picks by the table's type, and compiles only what is used."""

from golfstat.engine.hidden import hands, table
from golfstat.engine.hidden import table as hidden_table
from golfstat.engine.hidden import view as hidden_view
from golfstat.engine.hidden.hands import TABLE as HIDDEN
from golfstat.engine.jit.compiler import Record, by_record_type, inlined
from golfstat.engine.open import table as open_table
from golfstat.engine.open import view as open_view
from golfstat.engine.open.table import TABLE as OPEN


@inlined
def _keep_the_seats(table: Record) -> int:
    return 0


is_legal = by_record_type({open_view.VIEW: open_view.is_legal, hidden_view.VIEW: hidden_view.is_legal})
list_actions = by_record_type({open_view.VIEW: open_view.list_actions, hidden_view.VIEW: hidden_view.list_actions})
deal = by_record_type({OPEN: open_table.deal, HIDDEN: hidden_table.deal})
apply = by_record_type({OPEN: open_table.apply, HIDDEN: hidden_table.apply})
refresh_view = by_record_type({OPEN: open_table.refresh_view, HIDDEN: hands.refresh_view})
seat_the_highest = by_record_type({OPEN: open_table.seat_the_highest, HIDDEN: _keep_the_seats})
settle = by_record_type({OPEN: open_table.settle, HIDDEN: table.settle})
