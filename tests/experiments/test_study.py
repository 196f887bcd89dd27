from collections import Counter

import pytest

from golfstat.analysis.published import claims
from golfstat.experiments.study import study
from golfstat.report.html import render
from golfstat.report.stories import story_of


@pytest.fixture(scope="module")
def story(tmp_path_factory):
    return story_of(study(games=6000, seed=1, summary_only=True, out=tmp_path_factory.mktemp("run")))


@pytest.mark.parametrize(
    ("row", "agrees", "close", "differs"),
    [
        ("closer-4-final", 0.555, 0.57, 0.571),
        ("cover-4", 0.77, 0.74, 0.739),
        ("racer-matches", 0.319, 0.32, 0.35),
        ("tied-2", 0.01, 0.025, 0.004),
        ("reshuffle-4", 0, 0.0001, 0.0002),
        ("game-2", 96.5, 101, 102),
        ("face-down-sudden", 1.64, 1.21, 1.19),
        ("lead-4", 0.45, 0.58, 0.59),
        ("never-wait-4", 1.66, 0.98, 0.97),
        ("first-chance-4", -0.16, 0.32, -0.33),
    ],
)
def test_verdicts(row, agrees, close, differs):
    assert [claims()[row].verdict(value) for value in (agrees, close, differs)] == ["agrees", "close", "differs"]


def test_most_rows_agree(story):
    verdicts = Counter(row["verdict"] for row in story.fields()["claims"])
    assert verdicts.total() == 36 and verdicts["agrees"] >= 30 and verdicts["differs"] <= 1


def test_every_habit_has_the_published_sign(story):
    rows = {row["id"]: row for row in story.fields()["claims"]}
    costs = [rows[name] for name, claim in claims().items() if claim.is_habit_cost and claim.published]
    assert len(costs) == 9 and all(row["low"] > 0 for row in costs)
    assert rows["racer-closes"]["low"] > 0.5 > rows["racer-matches"]["high"]


def test_the_facts_come_from_the_rules(story):
    others = {row["id"]: row["value"] for row in story.fields()["other_claims"]}
    assert (others["unseen-card"], others["best-hole"]) == (pytest.approx(71 / 13), -6)


def test_the_report_shows_the_misses_and_the_fitting(story):
    page = render(story)
    assert all(f"{row['id']} " in page for row in story.fields()["claims"] if row["verdict"] != "agrees")
    assert "Not fitted" in page and "held out" not in page and page.count("<figure") == 9
    assert "clearly survive among experts" in page


def test_only_measures_the_same_as_the_whole(story):
    alone = story_of(study(only=["turns-2", "Game 2"], games=6000, seed=1, workers=1)).fields()["claims"]
    assert alone == [row for row in story.fields()["claims"] if row["id"] in ("turns-2", "game-2")]
