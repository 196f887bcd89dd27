"""The gain table, and its kernels for the rules that reach across columns, give exactly the plain definition."""

from random import Random

import pytest

from golfstat import Rules
from golfstat.engine.jit.compiler import call_at, kernel, new_record
from golfstat.engine.jit.simd import store
from golfstat.engine.rulebook import DOWN, rulebook
from golfstat.strategies.heuristic.gain_table import GAIN_TABLE, best_ranks, fill_gain_table, write_gains
from golfstat.strategies.heuristic.layout_value import Weights

WEIGHTINGS = [
    Weights(),
    Weights(0.509, 2.172, 1.353, 7),
    Weights(cover_bonus=2.172, cover_limit=3),
    Weights(weight=0.551),
]


@kernel
def _write_both(table, rules, cards, weighting, quick, plain, best):
    store(best, best_ranks(table, rules, cards, weighting))
    write_gains(table, rules, cards, weighting, quick)
    for slot in range(rules.slots):
        for each in range(len(cards)):
            table.trial.cards[each] = cards[each]
        table.trial.slot = slot
        call_at(table.evaluate, (rules, table.trial, table.weightings[weighting]))
        for card in range(rules.kinds):
            plain[slot, card] = table.trial.gains[card]


@pytest.mark.parametrize(
    "settings",
    [
        {"jokers": 2},
        {"game": "nine", "jokers": 2},
        {"game": "skyjo"},
        {"pairs": "anywhere"},
        {"pairs": "anywhere", "game": "nine", "jokers": 2, "joker_value": 5},
        {"pairs": "anywhere", "rows": 3, "columns": 4, "negative_pair": "keeps", "values": {"Q": 100}},
        {"pairs": "lines", "game": "nine"},
        {"pairs": "lines", "game": "nine", "jokers": 2, "negative_pair": "keeps", "joker_value": -5},
        {"four_of_a_kind": -10, "packs": 2},
        {"square": -20, "game": "ten", "jokers": 2},
        {"square": -30, "four_of_a_kind": -10, "six_of_a_kind": -35, "columns": 6, "packs": 3},
        {"game": "play-nine"},
    ],
    ids=str,
)
def test_they_equal_the_definition(settings):
    rules, rng = Rules(**settings), Random(1)
    book, table, kinds = rulebook(rules, 2), new_record(GAIN_TABLE), len(rules.deck.names)
    fill_gain_table(table, book, WEIGHTINGS, rules.reach)
    cards, (quick, plain) = table["trial"]["cards"].copy(), (table["by_slot"].copy() for _ in range(2))
    best = table["best_across"].copy()
    for trial in range(4000):
        few = [DOWN, *rng.sample(range(kinds), rng.choice([1, 2, 3, 5, kinds]))]
        cards[:] = DOWN
        cards[: rules.form.slots] = rng.choices(few, k=rules.form.slots)
        _write_both(table, book, cards, trial % len(WEIGHTINGS), quick, plain, best)
        assert quick[: rules.form.slots, :kinds].tolist() == plain[: rules.form.slots, :kinds].tolist(), cards
        assert (15 - best[:kinds] % 16).tolist() == plain[: rules.form.slots, :kinds].argmax(axis=0).tolist(), cards
        assert (best[:kinds] // 16).tolist() == plain[: rules.form.slots, :kinds].max(axis=0).tolist(), cards
