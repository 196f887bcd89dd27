"""What each move of a position is worth, when a strategy plays the rest of the hole in every seat."""

from collections.abc import Collection, Sequence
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
from golfstat.strategies.neural.judging import Judge
from golfstat.strategies.neural.practice import seconds_a_hole
from golfstat.strategies.search.rollouts import sample_scores, searcher
from golfstat.strategies.spec import Spec, builtin_spec

_SECONDS = 1.5  # roughly, for the usual guesses. They are a count and not a time, so that a seed repeats its advice
_FEWEST_GUESSES = 300


class Sample(NamedTuple):
    """What came of one move, on each guess at the unseen cards."""

    losses: NDArray[np.float64]  # the strokes lost to the others' mean
    wins: NDArray[np.float64]  # the share of the hole's win
    scores: NDArray[np.int16]  # with a column for each seat


class Adviser:
    """By default the expert plays."""

    def __init__(self, rules: Rules, players: int, seed: int, strategy: Spec | None = None) -> None:
        self._is_hidden = rules.form.hidden
        spec = strategy or builtin_spec("expert")
        self.policy = spec.label
        self._bot = searcher(None, HIDDEN_TABLE if self._is_hidden else OPEN_TABLE, rules, players, spec, 0)
        self.view_type = self._bot.state["table"]["shown"].dtype
        self._rules, self._players, self._rng = rules, players, new_record(RNG)
        self._rng["state"] = seed
        self.guesses = _usual_guesses(rules, players)
        if not self._is_hidden:
            judge = spec if spec.can_judge else builtin_spec("expert")
            self.judge = judge.bot(rules, players)  # of the luck, and of a last turn

    def scores(self, view: Record, guesses: int, actions: Sequence[int]) -> dict[int, NDArray[np.int16]]:
        """Every seat's score after each action, in a position from a game in play. It is quicker than `samples`."""
        scores = self._room_for_scores(guesses, actions)
        sample_scores(view, self._bot.state, self._rng, np.array(actions, np.int64), scores)
        return {action: scores[:, index] for index, action in enumerate(actions)}

    def _room_for_scores(self, guesses: int, actions: Sequence[int]) -> NDArray[np.int16]:
        return np.zeros((guesses, len(actions), self._players), np.int16)

    def actions(self, view: Record) -> list[int]:
        """The actions to weigh in an open form, with the strategy's own choice first."""
        from golfstat.strategies.search.open_advice import prepare

        prepare(view, self._bot.state)
        return self._bot.state["moves"][: self._bot.state["move_count"]].tolist()

    def samples(self, view: Record, guesses: int, only: Collection[int] = ()) -> dict[int, Sample]:
        """Play out `only` these actions. In an open form the default is all, and the cards' luck is taken out."""
        actions = sorted(only) if self._is_hidden else [each for each in self.actions(view) if not only or each in only]
        (losses, wins), scores = np.zeros((2, guesses, len(actions))), self._room_for_scores(guesses, actions)
        state = self._bot.state
        if self._is_hidden:
            from golfstat.strategies.search import hidden_advice

            hidden_advice.sample(view, state, self._rng, np.array(actions, np.int64), losses, wins, scores)
        else:
            from golfstat.strategies.neural.open.luck import LUCK
            from golfstat.strategies.search import open_advice

            state["moves"][: len(actions)], state["move_count"] = actions, len(actions)
            open_advice.sample(view, state, self.judge.state, new_record(LUCK), self._rng, losses, wins, scores)
        return {action: Sample(losses[:, at], wins[:, at], scores[:, at]) for at, action in enumerate(actions)}

    def exact_margins(self, view: Record) -> dict[int, float] | None:
        """Each action's exact margin in an open form, if this is the hole's last turn and that can be worked out."""
        from golfstat.strategies.search.last_turn import exact_margins

        return exact_margins(view, self._bot.state, Judge(self._rules, self.judge), self.actions(view))

    def exact_game_chances(self, view: Record, totals: Sequence[int]) -> dict[int, float] | None:
        """Each action's exact chance of winning a game whose last hole this is, if that can be worked out."""
        if self._is_hidden:
            return None
        from golfstat.strategies.search.last_turn import counted_losses

        losses = counted_losses(view, self._bot.state, self.actions(view), totals)
        return losses and {action: 1 - loss for action, loss in losses.items()}


def _usual_guesses(rules: Rules, players: int) -> int:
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
