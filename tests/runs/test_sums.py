"""Sums are held compactly, and a large run's are worked on in parts. Neither may change a figure or a file."""

from pathlib import Path

import polars as pl
from polars.testing import assert_frame_equal

import golfstat
from golfstat.engine import GROUPS
from golfstat.runs.sums import COMPACT_KEYS, KEYS, SCHEMA

OPTIONS = {"among": "ordinary,novice", "players": "2-4", "seed": 1, "workers": 1, "summary_only": True}


def test_a_run_that_is_resumed_and_worked_on_in_parts_has_the_same_file_and_figures(monkeypatch):
    whole = golfstat.compare(games=40, out="whole", **OPTIONS)
    frames = ("figures", "differences", "contrasts")
    expected = [getattr(whole, name) for name in frames]
    monkeypatch.setattr("golfstat.runs.sums._ROWS_AT_ONCE", 10)
    in_parts = golfstat.resume(golfstat.compare(games=15, out="parts", **OPTIONS), games=40)
    for name, frame in zip(frames, expected, strict=True):
        assert frame.height and frame.equals(getattr(in_parts, name))
    stored = pl.read_parquet(Path("parts/sums.parquet"))
    assert_frame_equal(stored, pl.read_parquet(Path("whole/sums.parquet")).sort(*KEYS))
    assert stored.schema == SCHEMA


def test_the_compact_types_hold_every_group():
    assert pl.Series([GROUPS - 1]).cast(COMPACT_KEYS["group"]).item() == GROUPS - 1


def test_a_chart_of_some_tables_exports_them_all(
    blank_charts,
):
    result = golfstat.simulate(games=40, players="2-6", seed=1, workers=1)
    drawn = result.distribution("hole_score", result.plan.tables[:1])
    assert_frame_equal(drawn, result.distribution("hole_score").filter(players=2))
    golfstat.write_report(result, charts="charts")
    assert set(pl.read_csv("charts/hole-scores.csv")["players"]) == {2, 3, 4, 5, 6}
