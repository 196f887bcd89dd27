"""`ordinary` against the description in docs/strategies.md, worked in exact fractions."""

from fractions import Fraction

import pytest

from golfstat.engine.actions import NOBODY
from golfstat.engine.open import view as v
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.rules.cards import NAMES
from golfstat.strategies.spec import read_spec
from tests.support.positions import lineup, move, spoken
from tests.support.referee import RANKS, Book

OPENED = "9 8 ? / ? ? ?"
CLOSE = "9 8 7 / 6 5 ?"
NEAR_TIE = Fraction(1, 500)  # the kernel rounds to 1/4096 of a stroke


class Described:
    def __init__(self, book, habits, view):
        self.book = book
        vars(self).update(
            {name: value if isinstance(value, str) else Fraction(value) for name, value in habits.items()}
        )
        players, seat = int(view["rules"]["players"]), int(view["seat"])
        faces = [view["faces"][(seat + step) % players, : book.slots] for step in range(players)]
        self.own, *self.others = [[None if card == DOWN else NAMES[card] for card in cards] for cards in faces]
        self.somebody_out = view["closer"] != NOBODY
        self.mean = Fraction(sum(map(book.value, RANKS)), 13)
        self.cover = int(self.mean) if self.cover == "auto" else self.cover
        self.lead = "off" if view["stock_size"] <= players else self.lead
        relaxed = all(cards.count(None) >= 2 for cards in self.others)
        self.h = self.hope if self.wait == "always" or (self.wait == "until-close" and relaxed) else 0
        denies = self.deny == "always" or (self.deny == "heads-up" and players == 2)
        denies = denies and view["closer"] != (seat + 1) % players
        self.cost = {card: self.denial * self.threat(card) if denies else 0 for card in RANKS}
        self.cost[None] = sum(self.cost.values()) / 13

    def column_value(self, cards, h):
        up = [card for card in cards if card]
        if len(up) == len(cards) and len(set(up)) == 1:
            return 0
        twins = [card for card in up if up.count(card) == 2]
        lone = h ** (len(cards) - 1) * max(self.book.value(up[0]), 0) if len(up) == 1 else 0
        hope = 2 * h * max(self.book.value(twins[0]), 0) if twins else lone
        return sum(self.book.value(card) if card else self.mean for card in cards) - hope

    def columns(self, cards):
        return [cards[index :: self.book.columns] for index in range(self.book.columns)]

    def worth(self, cards, h=0):
        return sum(self.column_value(column, h) for column in self.columns(cards))

    def cancelled(self, cards):
        return sum(None not in column and len(set(column)) == 1 for column in self.columns(cards))

    def threat(self, card):
        cards = self.others[0]
        return max(0, *(self.worth(cards) - self.worth(put(cards, slot, card)) for slot in range(len(cards))))

    def placements(self, card):
        scores = {}
        for slot, old in enumerate(self.own):
            after = put(self.own, slot, card)
            goes_out = None not in after and not self.somebody_out
            if goes_out and self.lead != "off" and min(map(self.worth, self.others)) - self.worth(after) < self.lead:
                continue
            fall = self.worth(self.own, self.h) - self.worth(after, self.h)
            pairs = self.h > 0 and self.cancelled(after) > self.cancelled(self.own)
            scores[slot] = fall + self.cover_bonus * (old is None) + self.pair_bonus * pairs - self.cost[old]
        return scores

    def options(self, top, held):
        """Each move with its score, in the order that breaks ties."""
        if held is None:
            draw = sum(max(-self.cost[card], *self.placements(card).values()) for card in RANKS) / 13
            return {"draw": draw} | {f"take {slot + 1}": score for slot, score in self.placements(top).items()}
        scores = self.placements(held)
        insists = self.book.value(held) <= self.cover and any(self.own[slot] is None for slot in scores)
        places = {f"place {slot + 1}": score for slot, score in scores.items()}
        return places if insists else {"refuse": -self.cost[held]} | places


def put(cards, slot, card):
    return [*cards[:slot], card, *cards[slot + 1 :]]


@pytest.mark.parametrize(
    ("strategy", "players", "rules"),
    [
        ("ordinary", 2, {}),
        ("ordinary", 4, {"ending": "final-round"}),
        ("ordinary", 3, {"game": "nine"}),
        ("ordinary", 3, {"values": {"K": 13, "7": -3}}),
        ("racer", 3, {}),
        ("ordinary:wait=never,lead=4,deny=always", 3, {"ending": "final-round"}),
        ("ordinary:wait=always,deny=never,cover=8,opening=stacked", 2, {"game": "eight"}),
    ],
)
def test_it_plays_as_described(strategy, players, rules):
    book, habits = Book(**rules), read_spec(strategy).parameters
    game = Stepper(lineup(players, strategy, holes=6, **rules), game=1)
    described = None  # a turn is weighed once, before the draw
    while not game.game_over:
        game.begin_hole()
        while not game.hole_over:
            action, view = game.ask(), game.view
            if view["phase"] != v.OPENING:
                held = NAMES[view["held"]] if view["phase"] == v.HOLDING else None
                described = described if held else Described(book, habits, view)
                options = described.options(NAMES[view["top"]], held)
                best = max(options, key=options.get)
                assert spoken(action) == best or 0 < options[best] - options[spoken(action)] < NEAR_TIE
            game.apply(action)
        game.finish_hole()


@pytest.mark.parametrize(
    ("strategy", "game", "slots"),
    [
        ("ordinary", "six", [1, 2]),
        ("ordinary:opening=stacked", "six", [1, 4]),
        ("ordinary", "nine", [1, 2, 3]),
        ("ordinary:opening=stacked", "nine", [1, 4, 7]),
    ],
)
def test_openings(strategy, game, slots):
    stepper = Stepper(lineup(2, strategy, game=game), game=1)
    stepper.begin_hole()
    for slot in slots:
        assert spoken(stepper.ask()) == f"flip {slot}"
        stepper.apply(stepper.ask())


def test_it_takes_a_pair_and_refuses_junk():
    assert move(OPENED, OPENED, OPENED, pile="8") == "take 5"
    assert move("A 3 ? / 4 K ?", OPENED, OPENED, pile="Q") == "draw"
    assert move("A 3 4 / K ? ?", OPENED, OPENED, drawn="Q") == "refuse"


def test_it_does_not_go_out_far_behind_but_the_racer_does():
    table = ("6 5 4 / A 3 ?", "K K 2 / K ? ?", OPENED)
    assert move(*table, drawn="4") != "place 6"
    assert move(*table, drawn="4", strategy="racer") == "place 6"


def test_it_plays_by_the_values_in_force():
    assert move(OPENED, CLOSE, CLOSE, pile="K").startswith("take")
    assert move(OPENED, CLOSE, CLOSE, pile="K", values={"K": 13}) == "draw"
