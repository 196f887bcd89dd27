"""With any one file of a run or of the cache damaged, the next command gives the undamaged result."""

import os
import shutil
from pathlib import Path

import pytest

from golfstat.commands.compare import compare
from golfstat.runs.run import Run
from golfstat.simulation.executors import choose_executor
from golfstat.simulation.progress import Progress
from golfstat.simulation.runner import play_run
from tests.support.processes import assert_same_run

DAMAGES = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: data[: len(data) // 2] + bytes(64) + data[len(data) // 2 + 64 :],
}


def damage(path, how):
    damaged = DAMAGES[how](path.read_bytes())
    assert damaged != path.read_bytes()
    path.write_bytes(damaged)


@pytest.fixture
def whole():
    result = compare(players=2, games=300, seed=1, workers=1, out="whole")
    play_run(
        Run.create(result.plan, Path("original"), force=False),
        choose_executor(result.plan, 0, 1),
        Progress(),
        batch_games=100,
    )
    return result


@pytest.mark.parametrize("how", DAMAGES)
@pytest.mark.thorough
def test_resume_mends_any_one_file_of_a_run(golfstat, whole, how):
    names = [path.relative_to("original") for path in Path("original").rglob("*") if path.is_file()]
    assert len(names) == 10
    for number, name in enumerate(names):
        folder = Path(shutil.copytree("original", f"run-{number}"))
        damage(folder / name, how)
        resumed = golfstat("resume --workers 1", folder)
        assert resumed.status == 0 and ("damaged" in resumed.err) == (name.suffix != ".bak")
        assert "damaged" not in golfstat("resume", folder).err
        assert_same_run(folder, whole)


@pytest.mark.parametrize("name", ["run.json", "sums.parquet"])
def test_the_latest_run_opens_from_its_backup_and_says_so(blank_charts, golfstat, whole, name):
    figures = golfstat("report original --format json").json["figures"]
    damage(Path("original", name), "emptied")
    found = golfstat("report --format json").json
    assert (found["run"], found["figures"]) == ("original", figures) and f"{name} is damaged" in found["warnings"][0]


def test_an_unfinished_run_that_lost_its_sums_goes_on_from_their_backup(golfstat, whole):
    Run.open(Path("original")).replan(games=400)
    Path("original/sums.parquet").unlink()
    assert golfstat("report original --format json").json["games"] == 300


def test_a_run_whose_manifest_is_gone_is_found_by_its_backup(golfstat, whole):
    Path("original/run.json").unlink()
    assert "run.json is damaged" in golfstat("runs").err and golfstat("resume original").status == 0
    assert Path("original/run.json").exists()


def test_runs_tells_of_lost_sums_and_the_command_that_plays_them_again(golfstat, whole):
    for name in ("sums.parquet", "sums.parquet.bak"):
        damage(Path("original", name), "emptied")
    again = golfstat("runs").err.partition("again with: golfstat ")[2]
    assert golfstat(f"{again} --out again").status == 0
    assert_same_run("again", whole)


def test_a_latest_run_that_is_beyond_repair_is_not_passed_over(golfstat, whole):
    for name in ("run.json", "run.json.bak"):
        damage(Path("original", name), "cut short")
    golfstat("report").refused("original is damaged", "play it again")
    assert "original is damaged" in golfstat("runs").err


def test_rows_from_before_the_checksums_are_checked_too(golfstat, samples):
    shutil.copytree(samples / "run-format-2", "run")
    assert "damaged" not in golfstat("resume run").err
    damage(min(Path("run/holes").iterdir()), "cut short")
    assert "played again" in golfstat("resume run --workers 1").err and "damaged" not in golfstat("resume run").err


@pytest.mark.skipif(os.name != "posix", reason="it imitates a disk without flock")
def test_a_kernel_is_cached_on_a_disk_with_no_locks(python):
    Path("check.py").write_text(
        "import errno, fcntl\n"
        "def refuse(*_): raise OSError(errno.ENOLCK, 'No locks available')\n"
        "fcntl.flock = refuse\n"
        "from golfstat.engine.jit.compiler import kernel\n"
        "@kernel\ndef doubled(number):\n    return 2 * number\n"
        "print(doubled(21), sum(doubled.stats.cache_hits.values()))"
    )
    environment = os.environ | {"GOLFSTAT_CACHE_DIR": "cache"}
    assert [python("check.py", env=environment).words for _ in range(2)] == ["42 0", "42 1"]


def test_a_damaged_kernel_is_compiled_again(python):
    Path("kernels.py").write_text(
        "from golfstat.engine.jit.compiler import kernel\n@kernel\ndef doubled(number):\n    return 2 * number\n"
    )
    Path("check.py").write_text(
        "import sys, pathlib, importlib, kernels\n"
        "from tests.runs.test_damage import DAMAGES, damage\n"
        "def call():\n"
        "    function = importlib.reload(kernels).doubled\n"
        "    return function(21), sum(function.stats.cache_hits.values())\n"
        "assert [call(), call()] == [(42, 0), (42, 1)]\n"
        "for path in list(pathlib.Path('cache').rglob('*.nb?')):\n"
        "    for how in DAMAGES:\n"
        "        damage(path, how)\n"
        "        assert [call(), call()] == [(42, 0), (42, 1)]\n"
        "        print(path.suffix)\n"
    )
    environment = os.environ | {"GOLFSTAT_CACHE_DIR": "cache", "PYTHONPATH": str(Path(__file__).parents[2])}
    assert sorted(python("check.py", env=environment).words.split()) == [".nbc"] * 3 + [".nbi"] * 3
