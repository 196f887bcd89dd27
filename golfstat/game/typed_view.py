"""The `View` of a position that was typed, and not played."""

from collections.abc import Sequence

from immutabledict import immutabledict

from golfstat.engine.stepper import legal_actions
from golfstat.game.view import View
from golfstat.game.view_context import HoleContext, structure_type, table_context
from golfstat.rules.model import Rules
from golfstat.strategies.search.adviser import view_of


def typed_view(rules: Rules, layouts: Sequence[Sequence[int | None]], pile: Sequence[int], drawn: int | None) -> View:
    """The first layout is player 1's, who is to move. It is the first hole, and has no history."""
    record, order = view_of(rules, layouts, pile, drawn), tuple(range(1, len(layouts) + 1))
    hole = HoleContext(table_context(rules, len(order)), 1, order, immutabledict(dict.fromkeys(order, 0)), seed=0)
    return View(structure_type(record.dtype).from_buffer_copy(record.tobytes()), legal_actions(record), hole)
