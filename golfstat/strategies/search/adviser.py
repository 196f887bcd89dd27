"""What each move of a position is worth, when a strategy plays the rest of the hole in every seat."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from golfstat.engine import actions
from golfstat.engine.hidden.hands import TABLE as HIDDEN_TABLE
from golfstat.engine.jit.compiler import Record, new_record
from golfstat.engine.open import view as open_view
from golfstat.engine.open.table import TABLE as OPEN_TABLE
from golfstat.engine.rng import RNG
from golfstat.engine.rulebook import DOWN, rulebook
from golfstat.rules.cards import REMOVED
from golfstat.rules.layouts import Position
from golfstat.rules.model import Rules
from golfstat.strategies.neural.practice import seconds_a_hole
from golfstat.strategies.search.rollouts import MOST_MOVES, sample_losses, searcher
from golfstat.strategies.spec import Spec, builtin_spec

_SECONDS = 1.5  # roughly, for the usual guesses. They are a count and not a time, so that a seed repeats its advice
_FEWEST_GUESSES = 300
_HIDDEN_CARD_WORK = 750_000


class Sample(NamedTuple):
    """What came of one move, on each guess at the unseen cards."""

    losses: NDArray[np.float64]  # the strokes lost to the others' mean
    wins: NDArray[np.float64]  # the share of the hole's win


class Adviser:
    """By default the expert plays in the open forms, and `ordinary` with hidden cards."""

    def __init__(self, rules: Rules, players: int, seed: int, strategy: Spec | None = None) -> None:
        self._is_hidden = rules.form.hidden
        spec = strategy or builtin_spec("ordinary" if self._is_hidden else "expert")
        self.policy = spec.label
        self._bot = searcher(None, HIDDEN_TABLE if self._is_hidden else OPEN_TABLE, rules, players, spec, 0)
        self.view_type = self._bot.state["table"]["shown"].dtype
        self._rng = new_record(RNG)
        self._rng["state"] = seed
        self.guesses = _usual_guesses(rules, players, strategy)
        if not self._is_hidden:
            judge = spec if spec.can_judge else builtin_spec("expert")
            self.judge = judge.bot(rules, players)  # of the luck, and of a last turn

    def losses(self, view: Record, guesses: int) -> dict[int, NDArray[np.float64]]:
        """For each legal action, the strokes lost to the others on each guess at the unseen cards."""
        if not self._is_hidden:
            return {action: each.losses for action, each in self.samples(view, guesses).items()}
        losses = np.zeros((guesses, MOST_MOVES))
        sample_losses(view, self._bot.state, self._rng, losses)
        return {action: losses[:, index] for index, action in enumerate(self._listed())}

    def actions(self, view: Record) -> list[int]:
        """The actions to weigh in an open form, with the strategy's own choice first."""
        from golfstat.strategies.search.open_advice import prepare

        prepare(view, self._bot.state)
        return self._listed()

    def samples(self, view: Record, guesses: int, only: Collection[int] = ()) -> dict[int, Sample]:
        """Play out `only` these actions. In an open form the default is all, and the cards' luck is taken out."""
        if self._is_hidden:
            return self._hidden_samples(view, guesses, sorted(only))
        from golfstat.strategies.neural.open.luck import LUCK
        from golfstat.strategies.search.open_advice import sample

        actions, state = [each for each in self.actions(view) if not only or each in only], self._bot.state
        state["moves"][: len(actions)], state["move_count"] = actions, len(actions)
        losses, wins = np.zeros((2, guesses, len(actions)))
        sample(view, state, self.judge.state, new_record(LUCK), self._rng, losses, wins)
        return {action: Sample(losses[:, index], wins[:, index]) for index, action in enumerate(actions)}

    def _hidden_samples(self, view: Record, guesses: int, actions: list[int]) -> dict[int, Sample]:
        from golfstat.strategies.search.hidden_advice import sample

        losses, wins = np.zeros((2, guesses, len(actions)))
        sample(view, self._bot.state, self._rng, np.array(actions, np.int64), losses, wins)
        return {action: Sample(losses[:, index], wins[:, index]) for index, action in enumerate(actions)}

    def exact_margins(self, view: Record) -> dict[int, float] | None:
        """Each action's exact margin in an open form, if this is the hole's last turn and that can be worked out."""
        from golfstat.strategies.search.last_turn import exact_margins

        return exact_margins(view, self._bot.state, self.judge.state, self.actions(view))

    def _listed(self) -> list[int]:
        return self._bot.state["moves"][: self._bot.state["move_count"]].tolist()


def _usual_guesses(rules: Rules, players: int, strategy: Spec | None) -> int:
    if rules.form.hidden and not strategy:  # for a hint, which `ordinary` plays out
        return _HIDDEN_CARD_WORK // (players * rules.form.slots**2)
    seconds_a_guess = (rules.form.slots + 1) * seconds_a_hole(rules, players) / (4 if rules.form.hidden else 1)
    return max(round(int(_SECONDS / seconds_a_guess), -2), _FEWEST_GUESSES)


def view_of(rules: Rules, position: Position) -> Record:
    """In an open form. The first layout is to move, and the first other with no card face down is the closer's."""
    view, layouts, pile, drawn = new_record(open_view.VIEW), position.layouts, position.pile, position.drawn
    view["rules"], view["faces"] = rulebook(rules, len(layouts)), DOWN
    for seat, cards in enumerate(layouts):
        # A removed column stands in the view as a match, of any kind.
        view["faces"][seat, : len(cards)] = [DOWN if card is None else 0 if card == REMOVED else card for card in cards]
        view["face_down"][seat] = cards.count(None)
        view["filled"][seat] = sum(1 << slot for slot, card in enumerate(cards) if card != REMOVED)
    view["closer"] = next((seat for seat, cards in enumerate(layouts) if None not in cards), actions.NOBODY)
    view["buried"][: len(pile) - 1], view["buried_size"], view["top"] = pile[:-1], len(pile) - 1, pile[-1]
    view["phase"], view["held"] = (actions.CHOOSING, DOWN) if drawn is None else (actions.HOLDING, drawn)
    dealt = sum(card != REMOVED for cards in layouts for card in cards)
    view["stock_size"] = view["rules"]["deck_size"] - dealt - len(pile) - (drawn is not None)
    return view
