"""Where no expert ships, one learns the table. The tests give it less practice than users do."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from golfstat.commands.train import train
from golfstat.engine import ENDS
from golfstat.rules.files import read_rules_file
from golfstat.rules.model import Rules
from golfstat.simulation.learning import experts_for
from golfstat.simulation.progress import Progress
from golfstat.strategies.neural import store
from tests.support.positions import lineup, move

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def _with_no_expert_cached(monkeypatch, tmp_path):
    monkeypatch.setattr(store, "kernel_folder", lambda: tmp_path / "kernels")


@pytest.mark.thorough
def test_it_learns_once_is_announced_and_travels_with_its_run(golfstat, monkeypatch):
    line = "compare jokers=2 --among ordinary,expert --players 2,3 --games 3 --seed 1 --format json"
    first, again = golfstat(f"{line} --out run --workers 2"), golfstat(line)
    assert "32 experts learn 4 tables" in first.err and "learn" not in again.err
    assert first.json["figures"] == again.json["figures"]
    replay = golfstat("replay run --format json").json
    shutil.rmtree("experts-3")
    monkeypatch.setattr(store, "learn", None)
    assert golfstat("replay run --format json").json == replay
    assert golfstat("resume run --games 5 --workers 1").status == 0
    assert len(json.loads(Path("run/run.json").read_text())["plan"]["experts"]) == 32


@pytest.mark.parametrize(("option", "cause"), [("--scheduler ://", "--scheduler"), ("--games 9999", "disk")])
def test_a_run_that_cannot_be_played_is_refused_before_it_learns(golfstat, monkeypatch, option, cause):
    monkeypatch.setattr(store, "learn", None)
    monkeypatch.setattr("golfstat.commands.run.free_space", lambda *_: 1000)
    golfstat(f"simulate --strategy expert --rule jokers=2 {option}").refused(cause)


def test_it_is_the_player_that_its_command_trains_however_long_a_game_is():
    short, long = experts_for([(Rules(jokers=1, holes=1), 2), (Rules(jokers=1, play_to=50), 2)], Progress())
    assert short is long and short.made_by.endswith("--rule jokers=1 --players 2 --practice 2000 --seed 1")
    train(rule="jokers=1", players=2, practice=2000, seed=1)
    assert np.array_equal(np.load("expert.npz")["inputs"], short.inputs)


def test_a_damaged_file_in_the_cache_is_learned_again():
    (first,) = experts_for([(Rules(jokers=1), 2)], Progress())
    (file,) = Path("experts-3").iterdir()
    file.write_bytes(file.read_bytes()[:1000])
    assert np.array_equal(experts_for([(Rules(jokers=1), 2)], Progress())[0].inputs, first.inputs)


@pytest.mark.parametrize(
    "rules",
    [{"game": "skyjo"}, {"game": "play-nine"}, read_rules_file(EXAMPLES / "own-deck.toml")],
    ids=["skyjo", "play-nine", "own-deck"],
)
def test_a_little_practice_beats_a_novice_and_finishes_its_holes(rules):
    (rows,) = lineup(2, ["expert", "novice"], rotations=2, **rules | {"holes": 1}).play(range(1, 201))
    lost = (rows["score"][::2] - rows["score"][1::2]).reshape(200, 2).mean(axis=1)
    assert lost.mean() + 3 * lost.std() / np.sqrt(200) < 0 and ENDS.index("limit") not in rows["end"]


@pytest.mark.parametrize("call", ["instead-of-drawing", "after-turn"])
def test_it_knocks_when_far_ahead_and_not_when_behind(call):
    good, poor = "K A ? / K 2 ?", "9 J ? / Q ? ?"
    options = {"strategy": "expert", "call": call, "closer_penalty": 10}
    options |= {"phase": "calling"} if call == "after-turn" else {}
    assert move(good, poor, **options) == "knock" and move(poor, good, **options) != "knock"


def test_it_flips_its_last_card_to_go_out_without_risking_a_draw():
    table = ("K K ? / K K 2", "9 J ? / Q ? ?")
    assert move(*table, strategy="expert", flip_instead="yes", pile="9", stock="") == "flip 3"
