import re

import pytest

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.commands.compare import compare
from golfstat.commands.simulate import simulate
from golfstat.report import names, numbers
from golfstat.report.numbers import Cell, amount
from golfstat.rules.keys import KEYS
from golfstat.strategies.catalog import PARAMETERS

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


def test_a_column_has_one_number_of_decimals_and_lines_up():
    cells = [
        Cell(Estimate(0.869, 0.8668, 0.8712, 9, 1), RATE),
        Cell(Estimate(-0.14, -0.143, -0.137, 9, 1), RATE, True, True),
    ]
    assert numbers.column(cells, numbers.digits_for(cells)) == ["86.9% ±0.2 ", "−14.0  ±0.3*"]


@pytest.mark.parametrize(
    ("values", "metric", "text"),
    [
        ([0.137, 0.159, 0.175001], RATE, "14 to 18"),
        ([0.004], RATE, "about 0.4"),
        ([0.99996], RATE, "about 99.9"),
        ([0.86, 0.93], MEAN, "about 0.9"),
        ([-1.24, 116.5001], MEAN, "−1.2 to 116.5"),
        ([0.00042], MEAN, "about 0.0004"),
    ],
)
def test_prose_rounds_to_what_a_reader_can_use(values, metric, text):
    assert amount(values, metric) == text


@pytest.mark.parametrize(
    ("arms", "phrases"),
    [
        (["jokers=2"], ["under the unchanged rules", "with two jokers and twos worth 2"]),
        (["six", "game=nine,packs=3"], ["in six-card Golf", "in nine-card Golf with three packs"]),
        (["values.K=-1", "play_to=50"], ["with kings worth −1", "with a game played to 50"]),
        (
            ["sudden", "jokers=1,packs=2,holes=3"],
            [None, "under the rules jokers=1,packs=2,holes=3 (with twos worth 2)"],
        ),
    ],
)
def test_arms_are_named_in_a_readers_words(arms, phrases):
    named = names.arm_names(compare(*arms, games=1, players=2, workers=1).plan).values()
    assert [phrase and name.phrase for name, phrase in zip(named, phrases, strict=True)] == phrases


def test_every_rule_and_habit_has_words_for_every_value():
    for key in (each for each in (*KEYS.values(), *PARAMETERS.values()) if each.name != "game"):
        for value in (*key.words, *(key.span or ())):
            assert (key.name, value) in (("holes", "off"), ("play_to", "off")) or "=" not in key.phrase(
                value, cards="twos"
            )


def test_the_answer_follows_the_data_and_names_the_strategy():
    result = compare("final-round", "sudden", players=2, strategy="racer", games=2000, seed=1, workers=1)
    before, after = (result.figure(arm, 2, "closer_win_rate").value for arm in ("final-round", "sudden"))
    assert result.report.answer == (
        "Going out wins more often with the sudden ending. Among racers at a table of two, whoever goes out wins "
        f"about {100 * (after - before):.0f} more holes in 100."
    )


def test_a_hidden_card_game_is_told_in_its_own_words():
    report = simulate(game="four", games=100, seed=1, workers=1).report
    told = " ".join([report.answer, report.scope, *(finding.topic for finding in report.page.findings)])
    assert "whoever knocks" in told and not re.search("closer|goes out|going out|[{}]", told)


def test_no_difference_is_claimed_where_there_is_none():
    """No hole of these lasts 150 turns, so the arms play alike."""
    report = compare("turn_limit=150..157", players="2-4", games=300, seed=1, workers=1).report
    told = " ".join([report.answer, *(finding.text for finding in report.page.findings)])
    assert "none of the main figures clearly changes" in told and not re.search("fewer|more [hst]|lower|higher", told)


def test_a_seats_edge_is_claimed_only_when_the_sample_shows_it():
    few, many = (simulate(players=2, games=games, seed=1, workers=1).report.page.findings[0] for games in (2, 2000))
    assert (few.topic, many.topic) == ("Moving first shows no clear edge", "Moving first is a real edge")
    assert re.search(r"about \d more holes in 100 than an even share.* about 1\.\d fewer strokes a hole", many.text)
