import csv
import shlex
from pathlib import Path

import polars as pl
import pytest

import golfstat as api
from tests.support.processes import assert_same_run

KINDS = ["novice", "ordinary:lead=4,wait=never", "expert"]
LINE = "--players 2,3 --holes 3 --games 300 --seed 1 --format json"


def numbers(rows, among=None):
    chosen = (row for row in rows if row.get("among") == among)
    return [{field: value for field, value in row.items() if field not in ("among", "clear")} for row in chosen]


@pytest.mark.parametrize("command", ["simulate", "compare"])
def test_each_kind_gets_the_figures_that_strategy_gives(golfstat, command):
    together = golfstat(f"{command} --among {','.join(KINDS)} {LINE}").json
    assert together["among"] == KINDS and len(together["arms"]) == (2 if command == "compare" else 1)
    for kind in KINDS:
        alone = golfstat(f"{command} --strategy {kind} {LINE}").json
        assert "among" not in alone and "contrasts" not in alone and alone["figures"]
        for part in ("figures", "differences"):
            assert numbers(together[part], kind) == numbers(alone[part])


def test_a_contrast_is_a_difference_less_the_first_kinds(golfstat):
    found = golfstat(f"compare --among expert --among ordinary {LINE}").json
    first, second = (numbers(found["differences"], kind) for kind in ("expert", "ordinary"))
    assert [row["value"] for row in found["contrasts"]] == [
        b["value"] - a["value"] for a, b in zip(first, second, strict=True)
    ]
    closer = found["contrasts"][0]
    assert closer.keys() == found["differences"][0].keys() | {"among_baseline"}
    assert (closer["among"], closer["among_baseline"], closer["clear"]) == ("ordinary", "expert", True)
    assert "but how much depends on who plays" in found["answer"]


def test_kinds_that_never_part_are_not_said_to_differ(golfstat):
    """With three players nobody denies anyway."""
    found = golfstat("compare --among ordinary,ordinary:deny=never --players 3 --games 300 --seed 1 --format json").json
    assert not any(row["clear"] for row in found["contrasts"]) and "does not clearly depend" in found["answer"]
    assert found["contrasts"][0]["low"] < found["contrasts"][0]["value"] == 0


def test_of_many_kinds_the_extremes_are_told(golfstat):
    answer = golfstat("simulate --among ordinary,ordinary:lead=0,ordinary:lead=1,random --games 100 --seed 1").words
    assert "depends on who plays" in answer and "among random players" in answer.partition("Closer")[0]


def test_the_rows_and_the_csv_say_who_played(golfstat):
    printed = golfstat("compare --among 'Novice, racer' --players 2 --games 10 --out run --format csv").out
    rows = list(csv.DictReader(printed.splitlines()))
    assert {(row["among"], row["baseline"], row["among_baseline"]) for row in rows} == {
        *((kind, baseline, "") for kind in ("Novice", "racer") for baseline in ("", "sudden")),
        ("racer", "sudden", "Novice"),
    }
    counts = pl.read_parquet("run/holes/*").group_by("among", "arm").len()
    assert counts.schema["among"] == pl.String and counts["len"].to_list() == [10 * 9 * 2] * 4


def test_a_figure_needs_to_know_who_played():
    result = api.compare(among=["novice", "racer"], players=2, games=50, seed=1)
    alone = api.compare(strategy="racer", players=2, games=50, seed=1)
    assert result.figure("sudden", 2, "turns", among="racer") == alone.figure("sudden", 2, "turns")
    assert set(result.distribution("turns")["among"]) == {"novice", "racer"}
    with pytest.raises(api.InputError, match="among='novice' or 'racer'"):
        result.figure("sudden", 2, "turns")
    with pytest.raises(api.InputError, match="not played with among"):
        alone.figure("sudden", 2, "turns", among="racer")


def test_a_resumed_run_is_the_run_that_never_stopped(golfstat):
    whole = api.compare(among="novice,racer", players=2, games=60, seed=1, workers=1, out="whole")
    golfstat("compare --among novice,racer --players 2 --games 35 --seed 1 --out run")
    assert golfstat("resume run --games 60").status == 0
    assert_same_run("run", whole)


def test_a_precision_holds_among_every_kind(golfstat):
    found = golfstat(
        "compare --among ordinary,novice --players 2 --holes 1 --precision 1.5% --seed 1 --format json"
    ).json
    reaches = [row["high"] - row["value"] for row in found["differences"] if row["metric"] == "closer_win_rate"]
    assert len(reaches) == 2 and found["games"] > 1000 and max(reaches) == pytest.approx(found["precision"]["reached"])
    assert max(reaches) <= 0.015


def test_a_replay_is_narrowed_to_one_kind(golfstat):
    golfstat("simulate --among novice,racer --players 2 --holes 1 --games 2 --seed 1 --out run")
    golfstat("simulate --strategy racer --players 2 --holes 1 --games 2 --seed 1 --out alone")
    both, (alone,) = (golfstat(f"replay {run} --format json").json["holes"] for run in ("run", "alone"))
    assert [hole["among"] for hole in both] == ["novice", "racer"] and both[0]["dealt"] == both[1]["dealt"]
    assert golfstat("replay run --among racer --format json").json["holes"] == [alone | {"among": "racer"}]
    golfstat("replay run --among expert").refused("novice or racer")
    golfstat("replay alone --among racer").refused("not played with --among")


def test_a_python_kind_needs_trust_to_replay(golfstat):
    Path("mybot.py").write_text(golfstat("strategies --template").out)
    assert golfstat("simulate --among ordinary,mybot.py:MyBot --players 2 --holes 1 --games 2").status == 0
    golfstat("replay").refused("--trust")


@pytest.mark.parametrize("options", ["", "jokers=2 --players 5", "--game four --players 2"])
@pytest.mark.thorough
def test_a_plain_comparison_suggests_other_players(golfstat, options):
    suggested = golfstat(f"compare {options} --games 2").out.partition("who plays? golfstat ")[2].splitlines()[0]
    assert shlex.split(suggested)[-2:] == ["--among", "novice,ordinary,expert"]
    again = golfstat(f"{suggested} --games 2")
    assert again.status == 0 and "who plays? golfstat" not in again.out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("compare --among novice --strategy racer", "--among or --strategy, not both"),
        ("simulate --among novice,Novice", "play alike"),
        ("simulate --among novise", "Did you mean 'novice'"),
        ("simulate --among ''", "Unknown strategy"),
        ("compare --among ordinary,expert:generation=1", "generation"),
        ("simulate --game four --among novice,ordinary:lead=4", "means nothing"),
        ("simulate --among " + ",".join(f"ordinary:lead={lead}" for lead in range(9)), "up to 8 kinds"),
    ],
)
def test_bad_input_leaves_nothing(golfstat, line, cause):
    golfstat(line).refused(cause)
    assert not list(Path().iterdir())
