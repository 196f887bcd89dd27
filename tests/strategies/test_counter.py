"""`counter` against its definition, and its expectation against brute force."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from golfstat.commands.compare import compare
from golfstat.engine.open import view as v
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.rules.cards import NAMES
from golfstat.rules.model import Rules
from tests.support import drawn
from tests.support.positions import lineup, position, spoken
from tests.support.referee import Book


def unseen_of(game, book):
    view, table = game.view, game.table
    players = view["rules"]["players"]
    hidden = table["cards"][:players, : book.slots][view["faces"][:players, : book.slots] == DOWN]
    return Counter(NAMES[card] for card in [*hidden, *table["stock"][: view["stock_size"]]])


def own_cards(game, book):
    return [None if card == DOWN else NAMES[card] for card in game.view["faces"][game.view["seat"], : book.slots]]


def by_the_formula(book, cards, n):
    total = n.total()
    mean, worth = Fraction(sum(book.value(card) * count for card, count in n.items()), total), 0
    for index in range(book.columns):
        up = [card for card in cards[index :: book.columns] if card]
        if len(up) == 2:
            worth += 0 if up[0] == up[1] else sum(map(book.value, up))
        elif up:
            worth += book.value(up[0]) + mean - Fraction(2 * book.value(up[0]) * n[up[0]], total)
        else:
            pairs = sum(book.value(card) * count * (count - 1) for card, count in n.items())
            worth += 2 * mean - Fraction(2 * pairs, total * (total - 1))
    return worth


def defined_move(game, book):
    cards, n, view = own_cards(game, book), unseen_of(game, book), game.view
    before = by_the_formula(book, cards, n)

    def best(card):
        after = [by_the_formula(book, [*cards[:slot], card, *cards[slot + 1 :]], n) for slot in range(book.slots)]
        slot = min(range(book.slots), key=lambda slot: (after[slot], cards[slot] is not None))
        return before - after[slot], slot + 1

    if view["phase"] == v.HOLDING:
        gain, slot = best(NAMES[view["held"]])
        return f"place {slot}" if gain > 0 else "refuse"
    gain, slot = best(NAMES[view["top"]])
    return (
        f"take {slot}"
        if gain >= sum(max(best(card)[0], 0) * count for card, count in n.items()) / n.total()
        else "draw"
    )


@pytest.mark.parametrize(("players", "packs"), [(2, 1), (7, 1)])
def test_it_plays_exactly_as_defined(players, packs):
    book, game = Book(packs=packs), Stepper(lineup(players, "counter", packs=packs, holes=4), game=1)
    while not game.game_over:
        game.begin_hole()
        while not game.hole_over:
            action = game.ask()
            assert game.view["phase"] == v.OPENING or spoken(action) == defined_move(game, book)
            game.apply(action)
        game.finish_hole()


def by_brute_force(book, cards, n):
    down, expected = [slot for slot, card in enumerate(cards) if card is None], 0
    for turned in itertools.product(n, repeat=len(down)):
        chance, filled = 1, list(cards)
        for index, (slot, card) in enumerate(zip(down, turned, strict=True)):
            chance *= max(n[card] - turned[:index].count(card), 0) / (n.total() - index)
            filled[slot] = card
        expected += chance * book.score(filled)
    return expected


@settings(max_examples=40)
@given(drawn.tables(), st.data())
def test_its_expectation_is_exact_under_any_rules(table, data):
    rules = table[0]
    book, names = Book(**rules), Rules(**rules).deck.names
    deck = book.deck(2)
    common = [name for name, _ in deck.most_common(3) if deck[name]]
    cards = [data.draw(st.sampled_from([common[0], *common])) for _ in range(book.slots)]
    for slot in data.draw(st.lists(st.integers(0, book.slots - 1), min_size=1, max_size=2)):
        cards[slot] = None
    assume(Counter(filter(None, [*cards, common[-1]])) <= deck)
    layout = " ".join(card or "?" for card in cards)
    game = position(layout, "? " * book.slots, pile=common[-1], strategy="counter", **rules)
    (bot, _), n = game.lineup.bots, deck - Counter([*cards, common[-1]])
    bot.state["weighs_closing"] = False
    game.view["rules"]["call_instead_of_drawing"] = game.view["rules"]["flip_instead"] = False
    game.ask()
    slot, card = data.draw(st.integers(0, book.slots - 1)), data.draw(st.sampled_from(common))
    gain = by_brute_force(book, cards, n) - by_brute_force(book, [*cards[:slot], card, *cards[slot + 1 :]], n)
    assert bot.state["odds"]["gains"][slot, names.index(card)] == pytest.approx(gain, abs=1e-8)


@pytest.mark.thorough
def test_against_itself_it_scores_the_known_means():
    result = compare(strategy="counter", players="2,4", games=10_000, seed=1, summary_only=True)
    means = {("sudden", 2): 7.47, ("sudden", 4): 10.68, ("final-round", 2): 5.91, ("final-round", 4): 8.49}
    for table, mean in means.items():
        assert result.figure(*table, "hole_score").value == pytest.approx(mean, abs=0.05)
