import pytest

from golfstat.commands.duel import duel
from golfstat.commands.simulate import simulate
from golfstat.engine.actions import DRAW
from golfstat.engine.stepper import Stepper
from golfstat.rules.cards import NAMES
from golfstat.rules.games import FORMS
from tests.support.positions import lineup, move


def cost(challenger, field="ordinary", **options):
    result = duel(challenger, field, seed=1, workers=1, summary_only=True, **options)
    return result.figure(challenger, result.plan.players[0], "strokes_lost")


def test_it_loses_three_to_six_strokes_a_hole_to_ordinary():
    lost = cost("novice", games=500)
    assert 3 < lost.low < lost.high < 6


@pytest.mark.parametrize("game", FORMS)
@pytest.mark.thorough
def test_it_stands_between_random_and_ordinary_and_finishes_its_holes(game):
    assert cost("novice", game=game, games=60).low > 0 > cost("novice", "random", game=game, games=60).high
    ends = simulate(strategy="novice", game=game, games=200, seed=1, workers=1, summary_only=True).figures
    assert ends.filter(metric="turn_limit_rate")["value"].item() == 0
    assert ends.filter(metric="run_out_rate")["value"].item() < 0.01


def test_it_neither_waits_for_a_pair_nor_minds_the_others():
    careful = "novice:slips=0"
    hopeful = ("9 3 ? / ? ? ?", "9 8 ? / ? ? ?")
    assert move(*hopeful, drawn="A") != "place 1" == move(*hopeful, drawn="A", strategy=careful)
    far_behind = ("6 5 4 / 3 A ?", "K K 2 / K ? ?")
    assert move(*far_behind, drawn="4") != "place 6" == move(*far_behind, drawn="4", strategy=careful)


def test_a_player_slips_as_often_as_it_says():
    """A slip takes the pile half the time, and nobody takes a queen on purpose with no queen to match."""
    stepper, taken = Stepper(lineup(2, "ordinary:slips=0.3", opening_flips=0), game=1), 0
    for _ in range(2000):
        stepper.begin_hole()
        stepper.view["top"] = NAMES.index("Q")
        taken += stepper.ask() != DRAW
    assert taken / 2000 == pytest.approx(0.15, abs=0.025)
