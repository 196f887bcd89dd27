"""The closer's score under each penalty, worked out by hand."""

import pytest

from golfstat.engine.open import view as v
from tests.support.positions import position

# Each layout's score, with its last card face down.
LAYOUTS = {10: "K K 3 / K K ?7", 11: "K K 4 / K K ?7", 17: "K K 10 / K K ?7", 0: "K K K / K K ?K"}
LAYOUTS |= {-1: "K K A / K K ?2", -3: "K 2 A / K K ?2", -5: "2 K A / K 2 ?2"}


def closers_score(*scores, **rules):
    stepper = position(*map(LAYOUTS.get, scores), drawn="Q", flip_on_refuse="may", **rules)
    stepper.apply(v.FLIP + 5)
    rows, seats = stepper.finish_hole(), stepper.player_at
    assert [rows["layout_score"][player] for player in seats] == list(scores)
    return rows["score"][seats[0]]


@pytest.mark.parametrize(
    ("penalty", "beaten"), [("highest", 28), ("takes-highest", 17), ("double", 22), ("double-plus-5", 27), (4, 15)]
)
def test_each_penalty(penalty, beaten):
    assert closers_score(11, 10, 17, closer_penalty=penalty) == beaten
    assert closers_score(10, 10, 17, closer_penalty=penalty) == 10


@pytest.mark.parametrize(("own", "best_other", "score"), [(10, 11, 10), (10, 10, 20), (0, -1, 0), (-3, -5, -3)])
def test_a_closer_who_is_not_strictly_lowest_doubles(own, best_other, score):
    assert closers_score(own, best_other, closer_penalty="double", closer_tie="beaten") == score


def test_a_beaten_tie_loses_the_bonus_and_the_fixed_score():
    rules = {"closer_score": -10, "closer_bonus": 2}
    assert (closers_score(10, 10, **rules), closers_score(10, 10, closer_tie="beaten", **rules)) == (-12, 10)
