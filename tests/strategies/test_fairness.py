import numpy as np
import pytest

from golfstat.common.errors import InputError
from golfstat.engine.actions import CHOOSING, DRAW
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
    assert play_beside_a_muddled_table(Stepper, strategy) > 30


class Peeker(Stepper):
    """It draws only if its last card is a high one, which it has not always seen."""

    def ask(self):
        is_high = self.table["cards"][self.view["seat"], 5] > 6
        return DRAW if self.view["phase"] == CHOOSING and is_high else super().ask()


class Leaker(Stepper):
    """After each move it writes a card, seen or not, into a part of the view that three players leave unused."""

    def apply(self, action):
        super().apply(action)
        self.view["faces"][-1, 0] = self.table["cards"][0, 5]


@pytest.mark.parametrize(("cheat", "caught"), [(Peeker, "another choice"), (Leaker, "another view")])
def test_that_finds_a_strategy_that_peeks_and_an_engine_that_leaks(cheat, caught):
    with pytest.raises(AssertionError, match=caught):
        play_beside_a_muddled_table(cheat, "ordinary")


def play_beside_a_muddled_table(kind, strategy):
    """Play one game twice, once with the unseen cards moved about. Returns how often they lay differently."""
    honest, muddled = (kind(lineup(3, strategy, holes=3), game=1) for _ in range(2))
    shuffler, moved = np.random.default_rng(1), 0
    while not honest.game_over:
        honest.begin_hole(), muddled.begin_hole()
        while not honest.hole_over:
            permute_unseen(muddled.table, shuffler)
            moved += (muddled.table["cards"] != honest.table["cards"]).any()
            action = honest.ask()
            assert muddled.ask() == action, "another choice"
            muddled.table["cards"], muddled.table["stock"] = honest.table["cards"], honest.table["stock"]
            honest.apply(action)
            cards, still_down = muddled.table["cards"][:3, :6], honest.view["faces"][:3, :6] == DOWN
            if not honest.hole_over:
                cards[still_down] = shuffler.permutation(cards[still_down])
            muddled.apply(action)
            assert muddled.view == honest.view, "another view"
            muddled.table["cards"] = honest.table["cards"]
        honest.finish_hole(), muddled.finish_hole()
    return moved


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
