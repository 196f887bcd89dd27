"""Every move in a position, played out many times by the strongest policy that the rules allow."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from golfstat.engine import phases
from golfstat.engine.hidden.hands import TABLE as HIDDEN_TABLE
from golfstat.engine.jit import Record, new_record
from golfstat.engine.open import view as open_view
from golfstat.engine.open.table import TABLE as OPEN_TABLE
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, rulebook
from golfstat.rules.cards import REMOVED
from golfstat.rules.model import Rules
from golfstat.strategies.neural.weights import shipped_for
from golfstat.strategies.search.rollouts import MOST_MOVES, sample_losses, searcher


class Adviser:
    def __init__(self, rules: Rules, players: int, seed: int) -> None:
        self.policy = "expert" if shipped_for(rules, players) else "ordinary"
        self._bot = searcher(None, HIDDEN_TABLE if rules.form.hidden else OPEN_TABLE, rules, players, self.policy, 0)
        self.view_type = self._bot.state["table"]["shown"].dtype
        self._rng = new_record(RNG)
        self._rng["state"] = seed
        across = rules.pairs in ("anywhere", "lines") or any(rules.set_bonuses.values())
        pace = 4 if self.policy == "expert" else 1 if across else 20
        # About half a second's worth. It is a count and not a time, so that a seed repeats its advice.
        self.guesses = max(150_000 * pace // (players * rules.form.slots**2 * 4), 100)

    def losses(self, view: Record, guesses: int) -> dict[int, NDArray[np.float64]]:
        """For each legal action, the strokes lost to the others on each guess at the unseen cards."""
        losses, state = np.zeros((guesses, MOST_MOVES)), self._bot.state
        sample_losses(view, state, self._rng, losses)
        return {int(action): losses[:, index] for index, action in enumerate(state["moves"][: state["move_count"]])}


def view_of(rules: Rules, layouts: Sequence[Sequence[int | None]], pile: Sequence[int], drawn: int | None) -> Record:
    """The first layout is to move. The first other one with no card face down is the closer's."""
    view = new_record(open_view.VIEW)
    view["rules"], view["faces"] = rulebook(rules, len(layouts)), DOWN
    for seat, cards in enumerate(layouts):
        # A removed column stands in the view as a match, of any kind.
        view["faces"][seat, : len(cards)] = [DOWN if card is None else 0 if card == REMOVED else card for card in cards]
        view["face_down"][seat] = cards.count(None)
        view["filled"][seat] = sum(1 << slot for slot, card in enumerate(cards) if card != REMOVED)
    view["closer"] = next((seat for seat, cards in enumerate(layouts) if None not in cards), phases.NOBODY)
    view["buried"][: len(pile) - 1], view["buried_size"], view["top"] = pile[:-1], len(pile) - 1, pile[-1]
    view["phase"], view["held"] = (phases.CHOOSING, DOWN) if drawn is None else (phases.HOLDING, drawn)
    return view
