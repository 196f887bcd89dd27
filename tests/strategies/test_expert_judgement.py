"""The expert's arithmetic, against brute force and against itself. Its network is random, so every input counts."""

import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfstat.engine.jit.compiler import kernel
from golfstat.engine.lineup import Lineup
from golfstat.engine.open import view as v
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.rules.model import Rules
from golfstat.strategies.neural import layers
from golfstat.strategies.neural.open import network as net
from golfstat.strategies.neural.open.decisions import loss_of, weigh
from golfstat.strategies.neural.open.player import bot_of
from golfstat.strategies.neural.weights import TrainedPlayer, shapes
from golfstat.strategies.spec import read_spec
from tests.support import drawn
from tests.support.positions import position, spoken
from tests.support.referee import RANKS, Book


def random_expert(rules, players):
    rng = np.random.default_rng(1)
    return bot_of(TrainedPlayer(rules, players, *(rng.normal(0, 0.2, each) for each in shapes(rules, players)), ""))


@kernel
def weighed_loss(turn, view, action):
    turn.prepared_at = -1
    weigh(turn, view)
    return loss_of(turn, view, action)


@kernel
def judged_afresh(network, view, mover, margins):
    net.describe(network, view, mover, view.phase == v.OPENING, DOWN)
    net.write_margins_as_they_lie(network, view, margins)
    return margins[mover] + net.learned_margin(network, view, mover, layers.add_up(network, network.position))


@settings(max_examples=30)
@given(drawn.tables(), st.integers(1, 1000))
def test_the_move_that_it_finds_by_short_cuts_is_the_best_of_all(table, seed):
    rules, players = Rules(**table[0]), table[1]
    judge = random_expert(rules, players).state
    game = Stepper(Lineup(rules, [random_expert(rules, players)] * players, seed), 1)
    game.begin_hole()
    while not game.hole_over and game.view["turn"] < 2 * rules.form.slots:
        losses = {action: weighed_loss(judge, game.view, action) for action in range(v.PASS + 1) if game.allows(action)}
        assert losses[game.ask()] == pytest.approx(min(losses.values()), abs=1e-4)
        game.apply(game.ask())


@settings(max_examples=30)
@given(drawn.tables(), st.integers(1, 1000))
def test_a_move_is_weighed_as_the_position_that_it_leads_to(table, seed):
    rules, players = Rules(**table[0]), table[1]
    expert = random_expert(rules, players)
    game = Stepper(Lineup(rules, [read_spec("random").bot(rules, players)] * players, seed), 1)
    game.begin_hole()
    while not game.hole_over and game.view["turn"] < 2 * rules.form.slots:
        view, mover = game.view, int(game.view["seat"])
        faces = view["faces"][mover, : rules.form.slots]
        slots = [slot for slot in np.flatnonzero(faces != DOWN) if game.allows(v.TAKE + slot)]
        for slot in slots[:2] if view["stock_size"] else []:
            after = game.copy()
            after.apply(v.TAKE + slot)
            if not after.hole_over:
                afresh = judged_afresh(expert.state["network"], after.view, mover, np.zeros(players))
                assert weighed_loss(expert.state, view, v.TAKE + slot) == pytest.approx(afresh, abs=0.02, rel=1e-3)
        game.apply(game.ask())


def expected_margin(book, layouts, unseen):
    """The first layout's score less the second's, over every way that the face-down cards could lie."""
    cards, margin = [*layouts[0], *layouts[1]], 0
    down = [index for index, card in enumerate(cards) if card == "?"]
    for turned in itertools.product(unseen, repeat=len(down)):
        chance = 1
        for index, (place, card) in enumerate(zip(down, turned, strict=True)):
            chance *= (unseen[card] - turned[:index].count(card)) / (unseen.total() - index)
            cards[place] = card
        margin += chance * (book.score(cards[: book.slots]) - book.score(cards[book.slots :]))
    return margin


LAST_TURNS = [
    ({}, "9 ? 4 8 ? 4", "K 3 A 2 3 A", "9"),
    ({"pairs": "anywhere", "jokers": 2}, "9 ? 4 8 ? *", "K 3 A 2 3 A", "8"),
    ({"game": "nine", "pairs": "lines"}, "9 9 ? 8 9 4 ? 5 4", "K 3 A 2 3 A 5 6 7", "9"),
    ({"game": "play-nine"}, "5 5 -5 ? 5 ? -5 7", "1 2 3 4 5 6 7 8", "5"),
    ({"game": "skyjo", "closer_penalty": "none"}, "9 1 ? 2 9 1 3 2 ? 4 5 0", "1 2 3 4 5 6 7 8 9 0 1 2", "9"),
]


@pytest.mark.parametrize(("rules", "own", "closer", "top"), LAST_TURNS, ids=[str(each[0]) for each in LAST_TURNS])
def test_a_last_turn_is_weighed_exactly(rules, own, closer, top):
    rules, cards = rules | {"ending": "final-round"}, own.split()
    book, game, turn = Book(**rules), position(own, closer, pile=top, **rules), random_expert(Rules(**rules), 2).state
    game.view["turn"] = 100  # so late that it would hurry, if nobody were out
    game.view["closer"], unseen = 1, book.deck(2) - Counter([*cards, *closer.split(), top])

    def after(slot, card, left):
        return expected_margin(book, [[*cards[:slot], card, *cards[slot + 1 :]], closer.split()], left)

    def best_with(card, left):
        return min(after(0, cards[0], left), *(after(slot, card, left) for slot in range(book.slots)))

    exact = {v.TAKE + slot: after(slot, top, unseen) for slot in range(book.slots)}
    exact[v.DRAW] = sum(n * best_with(card, unseen - Counter([card])) for card, n in unseen.items()) / unseen.total()
    for action, margin in exact.items():
        assert weighed_loss(turn, game.view, action) == pytest.approx(margin, abs=1e-9), spoken(action)


def test_it_chooses_its_opening_by_the_card_that_it_has_turned():
    expert, chosen = random_expert(Rules(), 2), set()
    for card in RANKS:
        game = position(f"{card} ? ? / ? ? ?", "? ? ? / ? ? ?", phase="opening")
        action, _ = game.ask_bot(expert, 0)
        assert action == min(
            range(v.FLIP + 1, v.FLIP + 6), key=lambda flip: weighed_loss(expert.state, game.view, flip)
        )
        chosen.add(spoken(action))
    assert chosen == {"flip 2", "flip 4"}
