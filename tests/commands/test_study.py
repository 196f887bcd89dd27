import re
from collections import Counter

import pytest

from golfstat.analysis.published import claims
from golfstat.commands.study import study
from golfstat.report.html import render_run


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return study(games=6000, seed=1, summary_only=True, out=tmp_path_factory.mktemp("run"))


@pytest.fixture
def report(result):
    return result.report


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


@pytest.mark.thorough
def test_most_rows_agree(report):
    verdicts = Counter(row["verdict"] for row in report.fields()["claims"])
    assert verdicts.total() == 36 and verdicts["agrees"] >= 30 and verdicts["differs"] <= 1


@pytest.mark.thorough
def test_every_habit_has_the_published_sign(report):
    rows = {row["id"]: row for row in report.fields()["claims"]}
    costs = [rows[name] for name, claim in claims().items() if claim.is_habit_cost and claim.published]
    assert len(costs) == 9 and all(row["low"] > 0 for row in costs)
    assert rows["racer-closes"]["low"] > 0.5 > rows["racer-matches"]["high"]


@pytest.mark.thorough
def test_the_facts_come_from_the_rules(report):
    others = {row["id"]: row["value"] for row in report.fields()["other_claims"]}
    assert (others["unseen-card"], others["best-hole"]) == (pytest.approx(71 / 13), -6)


@pytest.mark.thorough
def test_the_report_shows_the_misses_and_the_fitting(result, report):
    page = render_run(result, report)
    assert all(f">{row['id']}<" in page for row in report.fields()["claims"])
    assert "Not fitted" in page and "held out" not in page and "conclusions clearly survive" in page
    assert page.index("Racing ends the hole first") < page.index('id="misses"') < page.index("Not fitted</th>")


@pytest.mark.thorough
def test_the_row_that_a_habit_was_added_for_counts_as_fitted(report):
    assert [row["use"] for row in report.fields()["claims"] if row["id"] == "reshuffle-4"] == ["fit"]


@pytest.mark.thorough
def test_the_guide_is_brief(report):
    for text in (report.answer, *(finding.text for finding in report.page.findings[:-1])):
        assert len(re.findall(r"\d[\d.]*", text.replace("in 100", ""))) <= 6 and len(text.split()) <= 55, text


@pytest.mark.thorough
def test_only_measures_the_same_as_the_whole(report):
    alone = study(only=["turns-2", "Game 2"], games=6000, seed=1, workers=1).report.fields()["claims"]
    assert alone == [row for row in report.fields()["claims"] if row["id"] in ("turns-2", "game-2")]
