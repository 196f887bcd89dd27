import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from golfstat.runs.manifest import FORMAT_VERSION


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def run(golfstat):
    assert golfstat("compare --players 2 --games 20 --seed 1 --out run").status == 0
    return Path("run")


def edit_manifest(run, **changes):
    manifest = json.loads((run / "run.json").read_text())
    (run / "run.json").write_text(json.dumps(manifest | changes))


def test_a_run_can_be_moved_and_needs_no_rows_for_a_report(golfstat, run):
    before = golfstat("report run --format json").json
    shutil.rmtree(run / "holes")
    shutil.move(run, "elsewhere")
    assert golfstat("report elsewhere --format json").json == before | {"run": "elsewhere"}


def test_summary_only_saves_no_rows(golfstat):
    golfstat("simulate --games 5 --summary-only --out run")
    assert sorted(path.name for path in Path("run").iterdir()) == [
        "run.json",
        "run.json.bak",
        "sums.parquet",
        "sums.parquet.bak",
    ]


def test_runs_are_listed_latest_last_and_never_share_a_folder(golfstat):
    made = [golfstat(f"simulate --games 2 --format json {out}").json["run"] for out in ("", "--out mine", "")]
    assert [run["run"] for run in golfstat("runs --format json").json["runs"]] == made
    assert golfstat("report --format json").json["run"] == made[-1]
    assert Path(made[0]).name in golfstat("runs").out


def test_a_run_is_replaced_only_with_force(golfstat, run):
    before = snapshot()
    golfstat("simulate --games 2 --out run").refused("already holds a run", "--force")
    golfstat("simulate --games 0 --out run --force").refused("--games")
    assert snapshot() == before
    assert golfstat("simulate --games 2 --out run --force").status == 0
    assert len(list((run / "holes").iterdir())) == 1


@pytest.mark.parametrize(
    "mine",
    [
        "run/notes.txt",
        "run/draft.unfinished",
        "run/report.html",
        "run/holes/mine.parquet",
        "run/charts/a.svg",
        "other/report.html",
        "other/run.json",
    ],
)
def test_force_spares_the_users_files(golfstat, run, mine):
    Path(mine).parent.mkdir(exist_ok=True)
    Path(mine).write_text("{}")
    before = snapshot()
    golfstat("simulate --games 2 --force --out", Path(mine).parts[0]).refused("--out")
    assert snapshot() == before


@pytest.mark.parametrize("out", ["file", "file/below"])
def test_out_cannot_be_a_file(golfstat, out):
    Path("file").write_text("mine")
    golfstat("simulate --force --out", out).refused("a file is in the way")
    assert Path("file").read_text() == "mine"


def test_a_missing_run(golfstat):
    golfstat("report").refused("No run is saved")
    golfstat("report nowhere").refused("no such folder")
    Path("empty").mkdir()
    golfstat("report empty").refused("no run.json")


@pytest.mark.parametrize("name", ["run.json", "sums.parquet"])
@pytest.mark.parametrize("keep", [0, 0.5])
def test_a_file_and_its_backup_cut_short(golfstat, run, name, keep):
    data = (run / name).read_bytes()
    for copy in (name, f"{name}.bak"):
        (run / copy).write_bytes(data[: int(keep * len(data))])
    golfstat("report run").refused("damaged", name, "cut short")


def test_other_damage(golfstat, run):
    for copy in run.glob("sums.*"):
        copy.unlink()
    golfstat("report run").refused("sums.parquet is missing")
    edit_manifest(run, complete=False)
    golfstat("report run").refused("cut short before any figures")
    edit_manifest(run, plan={"seed": "x"})
    golfstat("report run").refused("damaged", "plan.")


def test_an_edited_plan_is_not_reported_as_fact(golfstat, run):
    edit_manifest(run, plan=json.loads((run / "run.json").read_text())["plan"] | {"seed": 2})
    golfstat("report run").refused("not the one that was played")


def test_a_run_from_a_later_release(golfstat, run):
    edit_manifest(run, golfstat_version="99.0", plan={"command": "something new"})
    golfstat("report run").refused("newer golfstat", "Upgrade")


def test_an_empty_path_is_not_the_current_folder(golfstat):
    golfstat("simulate --out ''").refused("--out is empty")


def test_a_newer_format(golfstat, run):
    edit_manifest(run, format_version=99)
    golfstat("report run").refused("newer format 99", "Upgrade")


@pytest.mark.parametrize("sample", [f"run-format-{version}" for version in range(1, FORMAT_VERSION + 1)])
def test_a_stored_run_of_each_format_opens_whole(golfstat, samples, sample):
    shutil.copytree(samples / sample, "run")
    stored, opened = json.loads((samples / f"{sample}.json").read_text()), golfstat("report run --format json").json
    for part in ("figures", "differences"):
        assert len(opened[part]) == len(stored[part])
        for now, then in zip(opened[part], stored[part], strict=True):
            assert {field: now[field] for field in then} == pytest.approx(then)
    assert 'class="answer"' in Path("run/report.html").read_text(encoding="utf-8")


def test_a_stored_run_resumes_with_the_expert_that_it_carries(golfstat, samples):
    shutil.copytree(samples / "run-format-4", "run")
    rows = pl.read_parquet("run/holes")
    shutil.rmtree("run/holes")
    assert "rows are mended" in golfstat("resume run --workers 1").err
    assert pl.read_parquet("run/holes").select(rows.columns).equals(rows)
