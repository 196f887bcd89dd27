import re

import pytest

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.experiments.compare import compare
from golfstat.experiments.simulate import simulate
from golfstat.report import numbers
from golfstat.report.stories import story_of

RATE, MEAN = METRICS["closer_win_rate"], METRICS["hole_score"]


@pytest.mark.parametrize(
    ("estimate", "metric", "text"),
    [
        (Estimate(0.734, 0.731, 0.737, 9), RATE, "73.4% ±0.3"),
        (Estimate(0.73412, 0.73402, 0.73422, 9), RATE, "73.41% ±0.01"),
        (Estimate(0.0, 0.0, 0.000071, 9), RATE, "0.000% [0.000, 0.007]"),
        (Estimate(-1.5, -1.75, -1.25, 9), MEAN, "−1.50 ±0.25"),
        (Estimate(-0.0001, -0.1001, 0.0999, 9), MEAN, "0.00 ±0.10"),
        (Estimate(3.0, None, None, 9), MEAN, "3.00"),
        (Estimate(None, None, None, 0), MEAN, "–"),
    ],
)
def test_a_figure_shows_its_interval(estimate, metric, text):
    assert numbers.figure(estimate, metric) == text


def test_the_answer_follows_the_data_and_names_the_strategy():
    result = compare("final-round", "sudden", players=2, strategy="racer", games=2000, seed=1, workers=1)
    before, after = (
        f"{100 * result.figure(arm, 2, 'closer_win_rate').value:.1f}%" for arm in ("final-round", "sudden")
    )
    answer = story_of(result).answer
    assert (
        "racer players" in answer and f"a final round, raises the closer's win rate from {before} to {after}" in answer
    )


def test_no_difference_is_claimed_where_there_is_none():
    """No hole of these lasts 150 turns, so the arms play alike."""
    story = story_of(compare("turn_limit=150..157", players="2-4", games=300, seed=1, workers=1))
    told = " ".join([story.answer, *(finding.text for finding in story.findings())])
    assert "no arm makes a clear difference" in told and not re.search("raises|lowers", told)


def test_a_seats_edge_is_claimed_only_when_the_sample_shows_it():
    def first_seat(games):
        findings = story_of(simulate(players=2, games=games, seed=1, workers=1)).findings()
        return next(finding.text for finding in findings if "first seat" in finding.topic)

    assert "not clearly apart from an even 50%" in first_seat(2)
    assert "above an even 50%" in first_seat(2000)
