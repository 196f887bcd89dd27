"""A rule that cannot fire changes no row. `expert` is left out, since it learns each set of rules anew."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfstat import InputError, Rules, compare
from golfstat.engine import ENDS
from golfstat.rules.effects import unused_rules
from golfstat.strategies.catalog import STRATEGIES
from tests.support import drawn
from tests.support.positions import lineup

TYPED = {"search": "search:rollouts=8", "tips": "tips:take=3,withhold=5,go_out=0,cover_early=9"}
OTHER_VALUES = {
    "joker_value": (-7, 9),
    "joker_pair": ("keeps", "cancels"),
    "negative_pair": ("keeps", "cancels"),
    "kept_pair_bonus": ("no", "yes"),
    "first_starter": ("rotates", "highest-showing"),
    "closer_tie": ("safe", "beaten"),
    "failed_match": ("lose-turn", "keep-card"),
    "exact_total_falls": ("never", "always"),
}


def rows_of(strategy, players, rules):
    (rows,) = lineup(players, strategy, **rules).play(range(1, 3 if strategy.startswith("search") else 31))
    return {name: column.copy() for name, column in rows.items()}


def placebos(rules, rows, looks_ahead):
    """Changes that the other rules leave nothing to do, and those whose occasion never came in these rows."""
    yield from ({key: value} for key in unused_rules(Rules(**rules)) for value in OTHER_VALUES.get(key, ()))
    if looks_ahead:  # a rule may fire in a hole that it only imagines
        return
    if ENDS.index("limit") not in rows["end"]:
        yield {"turn_limit": 10_000}
    if Rules(**rules).empty_stock != "ends" and not rows["reshuffled"].any():
        yield from ({"empty_stock": value} for value in ("reshuffle", "always"))


def is_playable(rules):
    try:
        return bool(Rules(**rules))
    except InputError:
        return False


@pytest.mark.parametrize("name", [name for name in STRATEGIES if name != "expert"])
@pytest.mark.parametrize("tables", [drawn.tables(), drawn.hidden_tables()], ids=["open", "hidden"])
@settings(max_examples=12)
@given(data=st.data())
@pytest.mark.thorough
def test_a_rule_that_cannot_fire_changes_no_row(name, tables, data):
    rules, players = data.draw(tables)
    rules = {key: value for key, value in rules.items() if key not in ("holes", "play_to")} | {"holes": 2}
    assert_unmoved(name, rules, players)


@pytest.mark.parametrize("name", [name for name in STRATEGIES if name != "expert"])
@settings(max_examples=6)
@given(
    rules=st.fixed_dictionaries(
        {"game": st.sampled_from(["six", "eight", "nine"]), "holes": st.just(2)},
        optional={
            "ending": st.just("final-round"),
            "flip_on_refuse": st.sampled_from(["may", "must"]),
            "closer_penalty": st.sampled_from([10, "double"]),
        },
    ),
    players=st.integers(2, 4),
)
@pytest.mark.thorough
def test_nor_does_it_beside_a_few_common_house_rules(name, rules, players):
    assert_unmoved(name, rules, players)


def assert_unmoved(name, rules, players):
    strategy = TYPED.get(name, name)
    rows = rows_of(strategy, players, rules)
    for change in placebos(rules, rows, looks_ahead=name == "search"):
        if is_playable(rules | change):
            again = rows_of(strategy, players, rules | change)
            assert all(np.array_equal(rows[column], again[column]) for column in rows), change


def test_a_reshuffle_that_is_never_needed_shows_no_change():
    result = compare("empty_stock=always", rule="flip_on_refuse=must", players=2, games=5000, seed=1, workers=1)
    assert (result.differences["value"].drop_nulls() == 0).all()


def test_one_that_is_seldom_needed_changes_no_more_holes_than_it_is_needed_in():
    options = {"rule": "closer_penalty=10", "ending": "final-round", "strategy": "counter"}
    result = compare("empty_stock=always", games=2000, seed=1, workers=1, **options)
    change = result.differences.filter(metric="closer_win_rate")["value"].item()
    assert abs(change) <= result.figure("base", 4, "run_out_rate").value < 0.002


def test_a_rule_on_ties_has_its_own_effect_and_no_other():
    options = {"rule": "closer_penalty=10", "ending": "final-round", "strategy": "counter"}
    result = compare("closer_tie=safe", "closer_tie=beaten", games=2000, seed=1, workers=1, **options)
    assert result.differences.filter(metric="closer_penalty_rate")["low"].item() > 0
    assert result.differences.filter(metric="closer_win_rate")["value"].item() > 0  # they wait for a safer lead
