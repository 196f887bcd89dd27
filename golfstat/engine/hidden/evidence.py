"""What the whole table can tell about a hidden card, from what its owners did while they knew it.

A card's *trail* has a bit for each piece of evidence. It follows the card through swaps and gifts.
"""

from golfstat.engine.jit.compiler import Record, inlined, int64
from golfstat.engine.rulebook import KINDS

# A piece of evidence is one of these, plus the kind of the other card. That is DOWN if the owner had not seen it.
#   PLACED:    it came from the stock, and displaced that card
#   REFUSED, PASSED, REPLACED:  it was kept while that card was refused, left on the pile, or replaced
# These two have the number of turns that the owner had had:
#   KNOCKED, WAITED:  its owner knocked, or could have and did not
PLACED, REFUSED, PASSED, REPLACED, KNOCKED, WAITED, GIVEN = range(0, 7 * KINDS, KINDS)
# It was given away; it was taken by somebody who had seen it; it was kept while another was given away.
TAKEN, SPARED, PIECES = range(GIVEN + 1, GIVEN + 4)

WORD, TRAIL_WORDS = 64, 2


@inlined
def note(view: Record, seat: int, slot: int, evidence: int, is_so: int) -> None:
    view.trails[seat, slot, evidence // WORD] |= int64(is_so) << evidence % WORD


@inlined
def note_on_known_cards(view: Record, evidence: int) -> None:
    """Add a piece of evidence to each card that the player being asked holds, and has seen."""
    for slot in range(view.width):
        note(view, view.seat, slot, evidence, view.owner_knows[view.seat] >> slot & 1)


@inlined
def note_the_call(view: Record, evidence: int) -> None:
    note_on_known_cards(view, evidence + min(int64(view.turns[view.seat]), KINDS - 1))
