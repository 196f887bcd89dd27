import shutil
from pathlib import Path

import numpy as np
import pytest

from golfstat.engine.jit.layer_ops import UNITS
from golfstat.experiments.duel import duel
from golfstat.experiments.train import train
from golfstat.simulation.progress import Progress
from golfstat.strategies.neural.network import PLENTY
from golfstat.strategies.neural.weights import from_bytes, shipped

QUICK = {"seed": 7, "workers": 1, "summary_only": True}


def lost(challenger, field="ordinary", **options):
    result = duel(challenger, field, **QUICK, **options)
    return result.figure(challenger, options["players"], "strokes_lost")


def test_weights_ship_for_six_tables_with_their_commands():
    assert sorted((each.rules.ending, each.players) for each in shipped()) == [
        (ending, players) for ending in ("final-round", "sudden") for players in (2, 3, 4)
    ]
    for each in shipped():
        assert "--seed" in each.made_by and "--against" not in each.made_by
        assert each.inputs.shape == (PLENTY + 14 + each.players * (11 + 120), UNITS)


@pytest.mark.parametrize("ending", ["sudden", "final-round"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_expert_beats_ordinary_and_counter(ending, players):
    assert lost("expert", ending=ending, players=players, games=500).high < 0
    assert lost("expert", "counter", ending=ending, players=players, games=60).high < -3


# Plain four-card Golf leaves so little to gain that showing it takes minutes. docs/strong-players.md has that duel.
@pytest.mark.parametrize(("rule", "games"), [("game=six", 120), ("game=nine", 40), ("game=four,closer_penalty=10", 25)])
def test_search_beats_ordinary(rule, games):
    assert lost("search:rollouts=256", rule=rule, players=2, games=games).high < 0


def test_a_trained_player_learns_and_travels_with_its_run(golfstat):
    table = "--rule jokers=2,flip_on_refuse=must --players 2"
    assert (
        golfstat(f"train {table} --practice 20k --seed 1 --out mine.npz --format json").json["strokes_lost"]["high"] < 0
    )
    golfstat(f"train {table} --out mine.npz").refused("already exists", "--force")
    golfstat("simulate --strategy expert:weights=mine.npz --players 2").refused("differs in", "jokers")
    assert golfstat(f"simulate {table} --strategy expert:weights=mine.npz --games 2 --out run").status == 0
    Path("mine.npz").unlink()
    assert len(golfstat("replay run --format json").json["holes"]) == 9


def test_a_seed_repeats_its_training():
    first, again = (train(players=2, practice=2500, seed=3, out=name).trained for name in ("a.npz", "b.npz"))
    assert np.array_equal(first.inputs, again.inputs)


def test_ctrl_c_keeps_a_player():
    class Impatient(Progress):
        stages = 0

        def advance(self, games, holes):
            self.stages += 1
            if self.stages == 5:
                raise KeyboardInterrupt

    done = train(players=2, minutes=60, seed=1, progress=Impatient())
    assert not done.complete and done.strokes_lost.high < 0 and from_bytes(done.path.read_bytes()).players == 2


def test_a_stored_player_of_format_1_still_plays(samples):
    shutil.copy(samples / "player-format-1.npz", "old.npz")
    assert lost("expert:weights=old.npz", "counter", players=2, games=100).high < -3


@pytest.mark.parametrize(
    ("line", "causes"),
    [
        ("simulate --strategy expert --rule jokers=2", ("no weights", "train", "search")),
        ("simulate --strategy expert --game four", ("open forms", "search")),
        ("train --game cabo", ("open forms",)),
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

    assert train(players=2, practice=10, progress=Meddler()).path.name == "expert-2.npz"
    assert Path("expert.npz").read_text() == "mine"
