"""The built-in players know the rules of Play Nine and Skyjo."""

from pathlib import Path

import numpy as np
import pytest

from golfstat.engine import ENDS, WHOLE_WIN
from tests.support.positions import lineup, move

FRESH = "8 7 ? ? / ? ? ? ? / ? ? ? ?"
KEEP = Path(__file__).parents[2] / "examples" / "keep.py"
KEEPERS = [
    f"{KEEP}:Keep:{habits}" for habits in ("limit=3,clears=yes,protects_pairs=yes", "limit=4,clears=yes", "limit=6")
]


@pytest.mark.parametrize("strategy", ["ordinary", "counter", "novice:slips=0", "search:rollouts=64"])
def test_it_takes_a_card_that_removes_a_column(strategy):
    assert move("11 1 ? ? / 11 ? ? ? / 0 ? ? ?", FRESH, pile="11", game="skyjo", strategy=strategy) == "take 9"


@pytest.mark.parametrize("strategy", ["ordinary:lead=off", "counter", "novice:slips=0"])
def test_it_puts_off_a_close_that_would_double_it(strategy):
    table = ("1 2 3 4 / 2 3 4 1 / 3 4 2 ?", "0 1 0 1 / 1 0 1 0 / 0 -1 ? ?")
    options = {"pile": "1", "game": "skyjo", "strategy": strategy}
    assert move(*table, closer_penalty="none", **options) == "take 12"
    assert move(*table, **options) != "take 12"


def test_it_matches_holes_in_one_for_the_bonus():
    table = ("-5 -5 ? ? / -5 2 ? ?", "8 7 ? ? / ? ? ? ?")
    assert move(*table, pile="-5", game="play-nine") == "take 6"
    assert move(*table, pile="-5", game="play-nine", kept_pair_bonus="no") != "take 6"


@pytest.mark.parametrize("game", ["play-nine", "skyjo"])
@pytest.mark.parametrize(("better", "worse"), [("ordinary", "novice"), ("novice", "random")])
def test_the_players_rank_as_they_should_and_finish_their_holes(game, better, worse):
    (rows,) = lineup(3, [better, worse, worse], rotations=3, game=game, holes=4).play(range(1, 201))
    scores = rows["score"].reshape(200, -1, 3)
    lost = (scores[..., 0] - scores[..., 1:].mean(axis=-1)).mean(axis=1)
    assert lost.mean() + 3 * lost.std() / np.sqrt(200) < 0
    assert (rows["end"] == ENDS.index("limit")).mean() < 0.001


def win_share(strategy, games):
    """The share of Skyjo games won against the keepers in each of their three orders, and its 95% margin."""
    shares = []
    for turn in range(3):
        table = lineup(4, [strategy, *KEEPERS[turn:], *KEEPERS[:turn]], seed=turn, game="skyjo")
        for rows in table.play(range(1, games + 1)):
            shares += list(rows["game_share"][rows["last_hole"] & (rows["player"] == 1)] / WHOLE_WIN)
    return np.mean(shares), 1.96 * np.std(shares) / np.sqrt(len(shares))


@pytest.mark.parametrize(("habits", "low", "high"), [("limit=5", 0.127, 0.155), ("limit=3,clears=yes", 0.333, 0.368)])
@pytest.mark.thorough
def test_the_simple_players_of_an_outside_study_win_as_often_as_it_found(habits, low, high):
    share, margin = win_share(f"{KEEP}:Keep:{habits}", games=300)
    assert share - margin < high and share + margin > low


def test_ordinary_wins_more_than_its_share_at_that_table():
    share, margin = win_share("ordinary", games=150)
    assert share - margin > 0.30


def test_it_does_not_go_out_far_behind_even_with_no_penalty():
    table = ("9 8 7 6 / 8 7 6 5 / 7 6 5 ?", "0 1 0 1 / 1 0 1 0 / 0 -1 ? ?")
    options = {"pile": "12", "drawn": "11", "game": "skyjo", "closer_penalty": "none"}
    assert move(*table, strategy="ordinary:lead=off", **options) == "flip 12"
    assert move(*table, **options) in {f"place {slot}" for slot in range(1, 12)}


def test_a_table_that_fears_the_penalty_still_finishes():
    (rows,) = lineup(4, empty_stock="always", ending="final-round", closer_penalty=100).play(range(1, 51))
    assert ENDS.index("limit") not in rows["end"]


@pytest.mark.parametrize(
    "same_game", [{"game": "six", "columns": 4, "packs": 2}, {"game": "eight", "six_of_a_kind": 0}]
)
def test_one_game_is_played_alike_however_its_rules_are_written(same_game):
    tables = [lineup(4, "counter", closer_penalty=20, **rules) for rules in ({"game": "eight"}, same_game)]
    assert np.array_equal(*(next(table.play(range(1, 11)))["score"].copy() for table in tables))
