"""Each position is shown with and without its rule, so that the rule is what changes the move."""

import pytest

from golfstat.engine.lineup import Lineup
from golfstat.rules.model import Rules
from golfstat.strategies.spec import read_spec
from tests.support.positions import move

OTHERS = ("9 8 ? / ? ? ?",) * 2


def test_it_keeps_jokers_at_minus_five():
    table, jokers = ("* 4 3 / A ? ?", *OTHERS), {"jokers": 2, "two_value": 2}
    assert move(*table, pile="*", joker_value=-5, **jokers).startswith("take")
    assert move(*table, pile="K", joker_value=-5, **jokers) != "take 1"
    assert move(*table, pile="K", joker_value=20, **jokers) == "take 1"


def test_it_pairs_across_columns():
    table = ("9 A ? / K 3 ?", *OTHERS)
    assert move(*table, drawn="9", pairs="anywhere") == "place 3"
    assert move(*table, drawn="9") == "place 4"


def test_it_completes_squares():
    table = ("K K 9 / K A ?", *OTHERS)
    assert move(*table, drawn="K", square=-20) == "place 5"
    assert move(*table, drawn="K") != "place 5"


def test_it_builds_three_of_a_kind_and_lines():
    others = ("9 8 7 / ? ? ? / ? ? ?",) * 2
    assert move("Q 3 A / ? ? ? / ? ? ?", *others, pile="Q", game="nine") == "take 4"
    assert move("Q 3 A / Q ? ? / ? ? ?", *others, pile="Q", game="nine") == "take 7"
    assert move("Q 3 A / K Q ? / K ? ?", *others, pile="Q", game="nine", pairs="lines") == "take 9"


def test_it_flips_where_no_hope_is_lost():
    table = ("9 A K / ? K ?", *OTHERS)
    assert move(*table, drawn="Q", flip_on_refuse="must") == "flip 6"
    assert move(*table, drawn="Q") == "refuse"


def test_it_need_not_flip_its_last_card_when_far_behind():
    table = ("6 5 4 / 3 A ?", "K K 2 / K ? ?", OTHERS[0])
    assert move(*table, drawn="Q", flip_on_refuse="must-unless-last") == "refuse"
    assert move(*table, drawn="Q", flip_on_refuse="must") == "place 3"  # a refusal would go out


def test_it_weighs_the_closers_penalty():
    table = ("A 3 4 / K 2 ?", "A 3 K / K 2 ?", OTHERS[0])
    assert move(*table, drawn="3") == "place 6"
    assert move(*table, drawn="3", closer_penalty=30) != "place 6"


@pytest.mark.parametrize("strategy", ["ordinary", "counter"])
def test_it_knocks_when_far_ahead_and_not_when_behind(strategy):
    good, poor = "K A ? / K 2 ?", "9 J ? / Q ? ?"
    rules = {"call": "instead-of-drawing", "ending": "final-round", "strategy": strategy}
    assert move(good, poor, **rules) == "knock" and move(poor, good, **rules) != "knock"


def test_it_flips_where_any_discard_would_feed_the_next_player():
    table = ("K A ? / K A ?", "5 6 ? / K K ?")
    assert move(*table, strategy="ordinary:denial=2", flip_instead="yes").startswith("flip")
    assert move(*table, strategy="ordinary:deny=never", pile="J", flip_instead="yes") == "draw"


def test_it_puts_off_a_close_that_would_cost_it_the_highest_score():
    table = ("A 3 4 / K 2 ?", "A 3 K / K 2 ?", "10 J Q / 9 8 ?")
    assert move(*table, drawn="3") == "place 6"
    for penalty in ("highest", "takes-highest", "double-plus-5"):
        assert move(*table, drawn="3", closer_penalty=penalty) != "place 6"


@pytest.mark.parametrize(
    ("game", "rule"),
    [
        ("six", {"pairs": "anywhere"}),
        ("nine", {"pairs": "lines"}),
        ("eight", {"square": -20}),
        ("six", {"closer_penalty": 10}),
        ("six", {"closer_penalty": "takes-highest"}),
    ],
)
def test_knowing_the_rule_wins_strokes(game, rule):
    rules, spec = Rules(game=game, **rule), read_spec("ordinary")
    assert_wins_strokes(rules, spec.bot(rules, 3), spec.bot(Rules(game=game), 3))


@pytest.mark.parametrize("call", ["instead-of-drawing", "after-turn"])
def test_knocking_wins_strokes_from_players_who_never_knock(call):
    rules, spec = Rules(call=call), read_spec("ordinary")
    never_knocks = spec.bot(rules, 3)
    never_knocks.state["closing"]["knocks_on"] = -1000
    assert_wins_strokes(rules, spec.bot(rules, 3), never_knocks)


def assert_wins_strokes(rules, bot, other):
    table = Lineup(rules, [bot, other, other], seed=1, rotations=3)
    scores = next(table.play(range(1, 901)))["score"].reshape(900, -1, 3)
    lost = (scores[..., 0] - scores[..., 1:].mean(axis=-1)).mean(axis=1)
    assert lost.mean() + 2 * lost.std() / 30 < 0
