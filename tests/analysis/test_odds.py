import itertools

import numpy as np
import pytest

from golfstat.analysis.odds import chances_from_behind, even_handicap
from golfstat.rules.model import Rules


@pytest.mark.parametrize("players", [2, 4])
def test_the_handicap_is_the_gap_between_players_who_are_otherwise_alike(players):
    totals = np.random.default_rng(1).normal(100, 20, (40_000, players)).round().astype(np.int64)
    totals[:, 0] += 17
    handicap = even_handicap(totals)
    assert handicap.value == 17 and 16 <= handicap.low <= 17 <= handicap.high <= 18


def every_game(holes):
    """Two players who each score 0 or 14 on each hole."""
    return np.array(list(itertools.product((0, 14), repeat=2 * holes))).reshape(-1, 2, holes)


def test_chances_are_those_of_every_outcome():
    found = {
        (each.behind, each.stage): each.of_winning.value for each in chances_from_behind(every_game(2), Rules(holes=3))
    }
    assert set(found) == set(itertools.product((5, 10, 15, 20, 30), (1, 2)))
    assert [found[key] for key in ((5, 1), (15, 1), (5, 2), (15, 2), (30, 2))] == [1 / 4, 0, 5 / 16, 1 / 16, 0]


def test_a_game_to_a_score_leaves_out_positions_that_are_already_over():
    chances = chances_from_behind(every_game(3), Rules(play_to=100))
    assert {each.stage for each in chances} == {20, 40, 60, 80}
    assert [each.behind for each in chances if each.stage == 80] == [5, 10, 15, 20]


def test_a_total_that_would_have_been_halved_is_left_out():
    chances = chances_from_behind(every_game(3), Rules(game="cabo"))
    assert [each.behind for each in chances if each.stage == 80] == [5, 10, 15]


def test_a_game_of_one_hole_has_no_comebacks():
    assert chances_from_behind(np.arange(160).reshape(10, 2, 8), Rules(holes=1)) == []
