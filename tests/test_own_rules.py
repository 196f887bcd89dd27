"""An article on one's own table: `study` with rule options, `compare --metric`, and the listings."""

import pytest

import golfstat
from golfstat.commands import look_up
from golfstat.commands.report import runs
from golfstat.engine.score_breakdown import lowest_layout


@pytest.mark.parametrize(
    ("rules", "score"),
    [
        ({"game": "eight"}, -8),  # a two over a king in each column
        ({"game": "nine"}, -12),
        ({"game": "skyjo"}, -17),  # all five −2s, and seven −1s
        ({"game": "cabo"}, 2),  # there are only two 0s
        ({"game": "ten", "four_of_a_kind": -20}, -42),
    ],
)
def test_the_best_layout(rules, score):
    assert lowest_layout(golfstat.Rules(**rules), 4).score == score


@pytest.mark.parametrize(
    ("rules", "mean"), [({"jokers": 2, "joker_value": -5}, (284 - 10) / 54), ({"game": "four"}, 300 / 52)]
)
def test_a_study_of_our_rules_prices_the_habits_as_a_duel_does_and_has_no_verdicts(rules, mean):
    common = {"rule": rules, "players": 3, "games": 100, "seed": 1, "summary_only": True}
    result = golfstat.study(**common)
    cost = golfstat.duel("racer", **common).figure("racer", 3, "strokes_lost").value
    assert f"{cost:+.2f}" in str(result.report.summary[0].rows)
    assert result.claims.is_empty()
    assert result.report.fields()["mean_card"] == pytest.approx(mean)
    said = [result.answer, *(finding.topic + finding.text for finding in result.report.page.findings)]
    assert "at a table of three" in result.answer
    assert not any("published" in text or "table of four" in text for text in said)


def test_a_published_figure_is_not_measured_under_other_rules():
    with pytest.raises(golfstat.InputError, match="its own rules"):
        golfstat.study(only="stacked-2", game="nine")


def test_the_answer_the_chart_and_the_precision_go_by_the_metric():
    result = golfstat.compare(metric="turns", precision=0.002, players=2, seed=1, summary_only=True)
    change = result.differences.filter(metric="turns").row(0, named=True)
    assert result.answer.startswith("Holes are longer with a final round")
    assert result.report.page.chart.name == "turns"
    assert change["high"] - change["value"] <= 0.002
    assert "--metric turns" in result.plan.command_line(result.games)
    assert golfstat.load(result.run.folder).answer == result.answer
    again = golfstat.load(result.run.folder, metric="minutes")
    assert "1.5 minutes longer" in again.answer  # one more turn of ten seconds, in each of nine holes
    assert "the length of a hole reached" in again.report.afterwords[0]


def test_every_metric_of_a_comparison_can_lead():
    result = golfstat.compare("closer_penalty=5", "closer_penalty=20,ending=final-round", games=60, seed=1)
    answers = {name: golfstat.load(result.run.folder, metric=name) for name in result.figures["metric"].unique()}
    assert {name: each.report.page.chart.data["metric"][0] for name, each in answers.items()} == {
        name: name for name in answers
    }
    assert not any("{" in each.answer for each in answers.values())


@pytest.mark.parametrize(("metric", "cause"), [("turnz", "Did you mean 'turns'"), ("knock_hand", "means nothing")])
def test_a_metric_that_is_not_measured_is_refused(metric, cause):
    with pytest.raises(golfstat.InputError, match=cause):
        golfstat.compare(metric=metric)


def test_runs_shows_the_game_the_house_rules_and_the_players():
    golfstat.compare(game="nine", rule="jokers=2", strategy="racer", players=2, games=2)
    listing = runs()
    assert (listing["runs"][-1]["game"], listing["runs"][-1]["rules"]) == ("nine", {"jokers": 2})
    assert "nine-card Golf with jokers=2; 2 players (racer)" in listing.output.terminal()[-1].pairs[0][1]


def test_strategies_says_whose_each_parameter_is():
    parameters = {each["name"]: (each["strategies"], each["families"]) for each in look_up.strategies()["parameters"]}
    assert parameters["memory"] == (["ordinary", "novice", "racer", "staller"], ["hidden"])
    assert parameters["rollouts"] == (["search"], ["open", "hidden"])
