"""The two families behind one set of steps. numba picks by the table's type, and compiles only what is used."""

from golfstat.engine.hidden import cards as hidden_table
from golfstat.engine.hidden import settlement
from golfstat.engine.hidden import table as hidden_cards
from golfstat.engine.hidden import view as hidden_view
from golfstat.engine.hidden.cards import TABLE as HIDDEN
from golfstat.engine.jit import by_record_type
from golfstat.engine.open import table as open_cards
from golfstat.engine.open import view as open_view

is_legal = by_record_type({open_view.VIEW: open_view.is_legal, hidden_view.VIEW: hidden_view.is_legal})
list_actions = by_record_type({open_view.VIEW: open_view.list_actions, hidden_view.VIEW: hidden_view.list_actions})
deal = by_record_type({open_cards.TABLE: open_cards.deal, HIDDEN: hidden_cards.deal})
apply = by_record_type({open_cards.TABLE: open_cards.apply, HIDDEN: hidden_cards.apply})
refresh_view = by_record_type({open_cards.TABLE: open_cards.refresh_view, HIDDEN: hidden_table.refresh_view})
settle = by_record_type({open_cards.TABLE: open_cards.settle, HIDDEN: settlement.settle})
