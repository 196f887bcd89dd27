"""The two families behind one set of steps. numba picks by the table's type, and compiles only what is used."""

from golfstat.engine import table as open_cards
from golfstat.engine.hidden import settlement
from golfstat.engine.hidden import table as hidden_cards
from golfstat.engine.hidden.cards import TABLE as HIDDEN
from golfstat.engine.jit import by_record_type

deal = by_record_type({open_cards.TABLE: open_cards.deal, HIDDEN: hidden_cards.deal})
apply = by_record_type({open_cards.TABLE: open_cards.apply, HIDDEN: hidden_cards.apply})
settle = by_record_type({open_cards.TABLE: open_cards.settle, HIDDEN: settlement.settle})
