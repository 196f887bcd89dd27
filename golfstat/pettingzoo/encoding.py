"""Views as vectors, and moves as numbers. Both depend only on the rules and the table's size."""

import itertools

import numpy as np
from numpy.typing import NDArray

from golfstat.game.move import Card, Move
from golfstat.game.view import View

PHASES = ("opening", "choosing", "holding", "calling")


class Encoding:
    """Every number of an observation lies between −1 and 1. `parts` says where each group of them is."""

    def __init__(self, view: View) -> None:
        slots, players = view.rules.form.slots, len(view.totals)
        self._slots, self._deck = range(1, slots + 1), dict(view.deck)
        by_slot = (make(slot) for make in (Move.flip, Move.take, Move.place) for slot in self._slots)
        self.moves = (*by_slot, Move.draw(), Move.refuse(), Move.knock(), Move.skip())
        self.cards = tuple(view.deck)
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._kinds: dict[Card | None, int] = {card: kind for kind, card in enumerate([*self.cards, None])}
        self._largest = max(1, *(abs(card.value) for card in self.cards))
        kinds = len(self.cards)
        sizes = {
            "layouts": players * slots * (kinds + 1),
            "values": players * slots,
            "top": kinds,
            "drawn": kinds,
            "offer": 1,
            "unseen": kinds,
            "known_stock": kinds,
            "phase": len(PHASES),
            "closer": players,
            "stock": 1,
        }
        ends = list(itertools.accumulate(sizes.values()))
        self.parts = {name: slice(end - size, end) for (name, size), end in zip(sizes.items(), ends, strict=True)}
        self.size = ends[-1]

    def action_mask(self, view: View) -> NDArray[np.int8]:
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self._actions[move] for move in view.moves]] = 1
        return mask

    def observation(self, view: View) -> NDArray[np.float32]:
        """The players are listed from the observer onwards, in order of play."""
        vector, order, layouts = np.zeros(self.size, np.float32), (view.player, *view.opponents), view.layouts
        part = {name: vector[where] for name, where in self.parts.items()}
        laid = [
            (seat * len(self._slots) + slot - 1, card)
            for seat, player in enumerate(order)
            for slot, card in layouts[player].items()
        ]
        places, kinds = [place for place, _ in laid], [self._kinds[card] for _, card in laid]
        part["layouts"].reshape(-1, len(self._kinds))[places, kinds] = 1
        part["values"][places] = [card.value / self._largest if card else 0 for _, card in laid]
        for name, card in (("top", view.top), ("drawn", view.drawn)):
            if card:
                part[name][self._kinds[card]], part["offer"][0] = 1, card.value / self._largest
        seen = np.bincount(
            [*kinds, *(self._kinds[card] for card in (*view.pile, view.drawn))], minlength=len(self._kinds)
        )
        counts = np.fromiter(self._deck.values(), np.float32)
        part["unseen"][:] = 1 - seen[:-1] / counts
        for card, count in view.known_stock.items():
            part["known_stock"][self._kinds[card]] = count / self._deck[card]
        if view.phase in PHASES:
            part["phase"][PHASES.index(view.phase)] = 1
        if view.closer:
            part["closer"][order.index(view.closer)] = 1
        part["stock"][0] = view.stock_size / counts.sum()
        return vector
