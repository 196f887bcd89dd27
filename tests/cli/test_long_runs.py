import json
import shutil
from pathlib import Path

import pytest

from golfstat.commands.compare import compare
from golfstat.commands.report import load
from golfstat.commands.simulate import simulate
from golfstat.common.files import sealed
from golfstat.simulation.progress import Progress
from tests.support.processes import assert_same_run


def reaches(found, metric):
    return [max(row["high"] - row["value"], row["value"] - row["low"]) for row in found if row["metric"] == metric]


@pytest.mark.parametrize(
    ("command", "where", "metric", "precision"),
    [
        ("simulate", "figures", "closer_win_rate", 0.01),
        ("compare", "differences", "closer_win_rate", 0.01),
        ("duel racer", "figures", "strokes_lost", 0.15),
    ],
)
def test_a_run_goes_on_until_its_headline_is_sharp_at_every_table(golfstat, command, where, metric, precision):
    found = golfstat(f"{command} --players 2,3 --holes 1 --precision {precision} --seed 1 --format json").json
    assert len(reaches(found[where], metric)) == 2 and 0.8 * precision < max(reaches(found[where], metric)) <= precision
    assert found["complete"] and found["precision"]["reason"] == "precision"
    assert f"Stopped after {found['games']:,} games" in golfstat("report").words


def test_only_a_cap_that_was_given_stops_it_short(golfstat):
    """A rate of 87% to ±0.5 points takes 1.96² × 0.87 × 0.13 / 0.005² = 17,400 holes."""
    line = "simulate --players 2 --holes 1 --precision 0.5% --seed 1 --format json"
    assert 14_000 < golfstat(line).json["games"] < 24_000
    capped = golfstat(line, "--games", 1200).json
    assert capped["games"] == 1200 and capped["precision"]["reason"] == "games" and "cap" in capped["precision"]["why"]


def test_a_loose_precision_still_takes_the_least_sample(golfstat):
    assert "Stopped after 1,000 games, the fewest" in golfstat("simulate --holes 1 --precision 0.5").words


class CtrlC(Progress):
    batches = 0

    def advance(self, games, holes):
        self.batches += 1
        if self.batches == 5:
            raise KeyboardInterrupt


def test_where_it_stops_depends_on_neither_workers_nor_interruptions(golfstat):
    options = {"players": 2, "holes": 1, "precision": 0.01, "seed": 3}
    reference = compare(**options, workers=1, out="one")
    with pytest.raises(KeyboardInterrupt):
        compare(**options, workers=1, out="cut", progress=CtrlC())
    assert load("cut").games == 1000 < reference.games
    assert golfstat("resume --workers 3").status == 0
    assert_same_run("cut", reference)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --precision 0", "above 0"),
        ("simulate --precision fine", "above 0"),
        ("simulate --precision 1", "1% or 0.01"),
        ("duel racer --precision 2%", "strokes"),
        ("resume", "No run is saved"),
    ],
)
def test_what_cannot_be_done_is_refused(golfstat, line, cause):
    golfstat(line).refused(cause)


def test_a_finished_run_is_extended_to_a_new_total(golfstat):
    golfstat("simulate --games 300 --seed 2 --out run")
    assert "already finished" in golfstat("resume").err
    golfstat("resume run --games 200").refused("already has 300 games")
    assert golfstat("resume --games 700 --format json").json["games"] == 700
    assert_same_run("run", simulate(games=700, seed=2, workers=1))


def test_so_is_a_run_of_format_1(golfstat, samples):
    shutil.copytree(samples / "run-format-1", "run")
    assert golfstat("resume run --games 10").status == 0
    later = ["seat_strokes", "turns_per_game", "minutes", "idle_turn_rate"]
    assert_same_run("run", compare(holes=2, players=2, games=10, seed=1, workers=1), lacking=later)


def test_a_run_of_another_engine_is_not_resumed(golfstat):
    golfstat("simulate --games 3 --out run")
    manifest = Path("run/run.json")
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"engine_version": 0}))
    golfstat("resume run --games 6").refused("differently", "the engine has changed")
    assert load("run").games == 3


def test_more_games_raise_the_cap_of_a_precision_until_it_is_reached(golfstat):
    golfstat("simulate --players 2 --holes 1 --precision 1.5% --games 1000 --seed 1 --out run")
    reached = golfstat("resume --games 9000 --format json").json
    assert reached["precision"]["reason"] == "precision" and reached["games"] < 9000
    assert golfstat("resume --games 9000 --format json").json["games"] == 9000


def test_an_outdated_report_goes_unless_it_was_edited(golfstat):
    golfstat("simulate --games 3 --out run")
    page = Path("run/report.html")
    page.write_bytes(sealed(b"3 games"))
    assert "removed" in golfstat("resume --games 4").err and not page.exists()
    page.write_text("mine")
    assert "earlier figures" in golfstat("resume --games 5").err and page.read_text() == "mine"


def test_a_precision_set_later_stops_where_it_would_have(golfstat):
    line = "simulate --players 2 --holes 1 --seed 1 --format json"
    golfstat(line, "--games", 1234, "--out", "run")
    games = golfstat("resume run --precision 1% --format json").json["games"]
    assert "already finished" in golfstat("resume run --precision 2%").err and load("run").plan.precision == 0.01
    assert golfstat(line, "--precision", "1%").json["games"] == games


def test_lost_rows_are_pointed_out(golfstat):
    golfstat("simulate --games 3 --out run")
    assert "missing or damaged" not in golfstat("resume --games 4").err
    first = min(Path("run/holes").iterdir())
    first.write_bytes(b"")
    assert "missing or damaged" in golfstat("resume --games 5").err
    first.unlink()
    assert "missing or damaged" in golfstat("resume --games 6").err
