"""What the first release stored and exported keeps working.

Each run in samples/release-1 was made by that release. The file beside it holds the command, its JSON, the replay of
its second game, and its JSON after `resume` had added two games.
"""

import gzip
import importlib
import inspect
import json
import pickle
import shutil
import warnings
from pathlib import Path

import pytest

from golfstat import Result, load
from golfstat.analysis.figure_key import FigureKey
from golfstat.old_paths import MOVED
from golfstat.report.commands import report_of

RELEASE = Path(__file__).parent / "samples" / "release-1"
RUNS = sorted(path.name for path in RELEASE.iterdir() if path.is_dir())
NAMES = json.loads((RELEASE / "names.json").read_text())

# These may change: sentences, where the run is, who opened it, and verdicts that the release got wrong.
MAY_CHANGE = {"answer", "warnings", "why", "run", "version", "use", "clear_of_next"}


def assert_holds(now, then, where="output"):
    """Everything that was there still is, though fields may have been added and sentences reworded."""
    if isinstance(then, dict):
        for field in then:
            assert field in now, f"{where}.{field}"
            if field not in MAY_CHANGE:
                assert_holds(now[field], then[field], f"{where}.{field}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), where


def stored(name):
    shutil.copytree(RELEASE / name, "run")
    return json.loads(gzip.decompress((RELEASE / f"{name}.json.gz").read_bytes()))


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_run_opens_replays_and_resumes(golfstat, name):
    then = stored(name)
    assert_holds(golfstat("resume run --format json").json, then["output"])
    assert report_of(load("run")).findings()
    hole = "--hole 1" if name.startswith("study") else ""
    assert_holds(golfstat(f"replay run --trust --game-number 2 --format json {hole}").json, then["replay"])
    turns = load("run").moves(games=2, trust=True).collect().height
    assert turns == load("run").rows(trust=True).filter(game=2).collect()["turns"].sum()
    resumed = golfstat(f"resume run --trust --workers 1 --games {then['resumed']['games']} --format json").json
    assert_holds(resumed, then["resumed"])


def test_a_stored_run_gets_the_new_report_without_the_metric_that_it_lacks(golfstat):
    stored("simulate")
    assert golfstat("resume run --workers 1 --games 20 --report").status == 0
    page = Path("run/report.html").read_text("utf-8")
    assert 'id="seat-advantage"' in page and "seat_strokes" not in page and "seat-strokes" not in page


def test_the_comparison_notices_a_changed_figure_and_a_lost_field():
    for now in ({"figures": [{"value": 0.51}]}, {"figures": [{}]}, {"figures": []}):
        with pytest.raises(AssertionError):
            assert_holds(now, {"figures": [{"value": 0.5}]})


def test_there_is_still_one_result_type_with_keys_of_five_fields():
    stored("simulate")
    with pytest.warns(DeprecationWarning):
        old = {}
        exec("from golfstat.analysis.result import *; from golfstat.experiments.run_experiment import load", old)
    result = old["load"]("run")
    assert old["Result"] is Result and type(result) is Result
    assert result.estimates["base", 2, "turns", None, None] == result.figure("base", 2, "turns")
    assert {len(key) for key in pickle.loads(pickle.dumps(result.estimates))} == {5}


def test_an_old_path_warns_and_gives_what_the_new_one_does():
    with pytest.warns(DeprecationWarning, match="is replaced by golfstat.analysis.figure_key.FigureKey"):
        assert importlib.import_module("golfstat.analysis.figures").Key is FigureKey
    assert not hasattr(importlib.import_module("golfstat.analysis.figures"), "Lock")


@pytest.mark.parametrize("package", sorted({module.split(".")[1] for module in NAMES}))
def test_every_released_name_still_imports(package):
    """The functions of `experiments` and `api` also keep the names and the order of their arguments."""
    for module_name in (name for name in NAMES if name.split(".")[1] == package):
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            module = importlib.import_module(module_name)
            found = {name: getattr(module, name) for name in NAMES[module_name]}
        for name, then in NAMES[module_name].items():
            assert callable(found[name]), f"{module_name}.{name}"
            if then is not None and package in ("experiments", "api"):
                now = inspect.signature(found[name]).parameters
                assert [parameter for parameter in now if parameter in then] == then, f"{module_name}.{name}"


@pytest.mark.parametrize("old", [path for path in MOVED if ":" in path])
def test_every_listed_name_imports_by_its_old_path(old):
    module, name = old.split(":")
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        assert callable(getattr(importlib.import_module(f"golfstat.{module}"), name))


def test_a_stored_run_names_the_expert_that_played_it():
    stored("simulate-mixed")
    assert "expert:generation=1" in load("run").plan.command_line(5)


def test_a_stored_runs_command_leaves_out_the_rule_that_was_ignored(golfstat, samples):
    result = load(samples / "run-format-2-ignored-call")
    command = result.plan.command_line(result.games).removeprefix("golfstat ")
    figures = golfstat(f"{command} --format json").json["figures"]
    assert [each["value"] for each in figures if each["metric"] == "turns"] == [result.figure("base", 2, "turns").value]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_a_released_program_still_rebuilds_and_trains_a_player():
    from golfstat.strategies.learned import Learned, from_bytes
    from golfstat.strategies.learning import Pupil

    from golfstat.strategies.neural.store import shipped

    old = shipped(1)[0]
    rebuilt = Learned(old.rules, old.players, old.inputs * 0.5, old.outputs, "halved")
    assert from_bytes(rebuilt.to_bytes()).generation == 1
    pupil = Pupil(rebuilt, seed=1)
    before = pupil.learned("")
    pupil.practise(20, 0.01)
    assert pupil.holes == 20 and (pupil.learned("").outputs != before.outputs).any()
