import numpy as np
import pytest

from golfstat.common.errors import InputError
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.strategies.catalog import STRATEGIES
from golfstat.strategies.spec import read_spec
from tests.support.positions import lineup


def permute_unseen(table, shuffler):
    view = table["shown"]
    players, slots, stock = view["rules"]["players"], view["rules"]["slots"], view["stock_size"]
    cards, hidden = table["cards"][:players, :slots], view["faces"][:players, :slots] == DOWN
    unseen = shuffler.permutation(np.concatenate([table["stock"][:stock], cards[hidden]]))
    table["stock"][:stock], cards[hidden] = unseen[:stock], unseen[stock:]


WITH_PARAMETERS = [
    "search:over=expert,rollouts=16",
    "tips:take=3,withhold=5,go_out=0,cover_early=9",
]


@pytest.mark.parametrize("strategy", [*(name for name in STRATEGIES if name != "tips"), *WITH_PARAMETERS])
def test_unseen_cards_change_no_choice(strategy):
    honest, muddled = (Stepper(lineup(3, strategy, holes=3), game=1) for _ in range(2))
    shuffler, moved = np.random.default_rng(1), 0
    while not honest.game_over:
        honest.begin_hole(), muddled.begin_hole()
        while not honest.hole_over:
            permute_unseen(muddled.table, shuffler)
            moved += (muddled.table["cards"] != honest.table["cards"]).any()
            action = honest.ask()
            assert muddled.ask() == action
            muddled.table["cards"], muddled.table["stock"] = honest.table["cards"], honest.table["stock"]
            honest.apply(action), muddled.apply(action)
        honest.finish_hole(), muddled.finish_hole()
    assert moved > 30


def test_a_spec_is_read_as_people_type_it():
    spec = read_spec(" Ordinary: Cover-Bonus = 3.5, LEAD=−2, wait=Until_Close")
    assert spec.label == "ordinary:cover_bonus=3.5,lead=-2,wait=until-close"
    assert spec.parameters["opening"] == "spread"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ordinry", "Did you mean 'ordinary'"),
        ("ordinary:hop=1", "Did you mean 'hope'"),
        ("ordinary:hope=2", "0 to 1"),
        ("ordinary:hope=nan", "0 to 1"),
        ("ordinary:lead", "key=value"),
        ("ordinary:lead=1,lead=2", "twice"),
        ("random:lead=1", "no parameters"),
    ],
)
def test_a_bad_spec_is_refused(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_spec(typed)
