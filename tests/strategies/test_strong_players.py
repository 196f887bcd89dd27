import shutil
from pathlib import Path

import numpy as np
import pytest

from golfstat.analysis.verdicts.duel import cost_name
from golfstat.commands.duel import duel
from golfstat.commands.train import train
from golfstat.common.errors import InputError
from golfstat.rules.model import Rules
from golfstat.simulation.learning import PANEL
from golfstat.simulation.progress import Progress
from golfstat.strategies.neural.store import Training, shipped
from golfstat.strategies.neural.weights import from_bytes
from tests.support.positions import control

QUICK = {"seed": 7, "workers": 1, "summary_only": True}


def lost(challenger, field="ordinary", **options):
    result = duel(challenger, field, **QUICK, **options)
    return result.figure(challenger, options["players"], cost_name(result.plan))


@pytest.mark.parametrize("ending", ["sudden", "final-round"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_whole_panel_ships_as_it_would_have_been_learned(ending, players):
    trainings = [Training.first(Rules(ending=ending), players)._replace(seed=seed) for seed in range(1, PANEL + 1)]
    assert [shipped(each).made_by for each in trainings] == [each.command for each in trainings]
    assert lost("expert", "counter", games=32, ending=ending, players=players).high < -3


@pytest.mark.parametrize("ending", ["sudden", "final-round"])
def test_the_expert_beats_the_control_which_beats_ordinary(ending):
    table = {"ending": ending, "players": 2}
    assert lost("expert", control(ending), luck_adjusted=True, games=120, **table).high < 0
    assert lost(control(ending), games=500, **table).high < 0


# Plain four-card Golf leaves so little to gain that showing it takes minutes. docs/strong-players.md has that duel.
@pytest.mark.parametrize(("rule", "games"), [("game=six", 120), ("game=nine", 40), ("game=four,closer_penalty=10", 25)])
@pytest.mark.thorough
def test_search_beats_ordinary(rule, games):
    assert lost("search:rollouts=256", rule=rule, players=2, games=games).high < 0


def test_a_trained_player_learns_and_travels_with_its_run(golfstat):
    table = "--rule jokers=2,flip_on_refuse=must --players 2"
    assert (
        golfstat(f"train {table} --practice 5k --seed 1 --out mine.npz --format json").json["strokes_lost"]["high"] < 0
    )
    golfstat(f"train {table} --out mine.npz").refused("already exists", "--force")
    golfstat("simulate --strategy expert:weights=mine.npz --players 2").refused("differs in", "jokers")
    assert golfstat(f"simulate {table} --strategy expert:weights=mine.npz --games 2 --out run").status == 0
    Path("mine.npz").unlink()
    assert len(golfstat("replay run --format json").json["holes"]) == 9


def test_a_seed_repeats_its_training():
    first, again = (
        np.load(train(players=2, practice=2500, seed=3, out=name)["weights"]) for name in ("a.npz", "b.npz")
    )
    assert np.array_equal(first["inputs"], again["inputs"])


def test_ctrl_c_keeps_a_player():
    class Impatient(Progress):
        stages = 0

        def advance(self, games, holes):
            self.stages += 1
            if self.stages == 5:
                raise KeyboardInterrupt

    done = train(players=2, minutes=60, seed=1, progress=Impatient())
    assert not done["complete"] and done["strokes_lost"]["high"] < 0
    assert from_bytes(Path(done["weights"]).read_bytes()).players == 2


def test_ctrl_c_in_the_closing_duel_says_where_the_player_is(golfstat, monkeypatch):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("golfstat.commands.train.sums_of", interrupted)
    outcome = golfstat("train --players 2 --practice 10")
    assert outcome.status == 130 and "Saved in expert.npz" in outcome.out and "resume" not in outcome.out + outcome.err
    assert from_bytes(Path("expert.npz").read_bytes()).players == 2


def test_the_closing_duel_is_bounded_however_long_a_game_is():
    assert train(players=2, practice=10, rule="play_to=10000")["strokes_lost"]["n"] == 1000 * 9 * 2


def test_a_challenger_learns_to_exploit_the_control():
    train(players=2, practice=40_000, against=control(), seed=1)
    table = {"players": 2, "games": 200, "luck_adjusted": True}
    challenger, expert = (lost(name, control(), **table) for name in ("expert:weights=expert.npz", "expert"))
    assert challenger.high < expert.low


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_player_of_each_format_still_plays(samples, version):
    shutil.copy(samples / f"player-format-{version}.npz", "old.npz")
    assert lost("expert:weights=old.npz", "counter", players=2, games=100).high < -3


@pytest.mark.parametrize(
    ("line", "causes"),
    [
        ("simulate --experts 8", ("--strategy expert",)),
        ("simulate --strategy expert --experts 1", ("between 4 and 31",)),
        ("duel racer --luck-adjusted --game cabo", ("open forms",)),
        ("train --minutes 0", ("--minutes",)),
        ("duel expert:weights=missing.npz", ("missing.npz",)),
        ("duel expert:weights=junk.npz", ("not a trained player",)),
    ],
)
def test_bad_input(golfstat, line, causes):
    Path("junk.npz").write_text("junk")
    golfstat(line).refused(*causes)


def test_a_file_that_appears_during_training_is_spared():
    class Meddler(Progress):
        def advance(self, games, holes):
            Path("expert.npz").write_text("mine")

    with pytest.raises(InputError, match=r"This player is in expert-2\.npz"):
        train(players=2, practice=10, progress=Meddler())
    assert Path("expert-2.npz").exists()
    assert Path("expert.npz").read_text() == "mine"
