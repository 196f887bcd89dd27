"""Arms differ only in what was asked, and a sentence says no more than its figures."""

import re

import pytest

from golfstat import Rules, compare, duel, simulate
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.verdicts.comparison import effects_of
from golfstat.play.seating import table_of
from golfstat.report.numbers import amount
from golfstat.rules.cards import TWO
from golfstat.rules.effects import differing_rules
from golfstat.strategies.spec import builtin_spec
from golfstat.web.setup_form import SetupForm

QUICK = {"seed": 1, "workers": 1, "summary_only": True}
NEVER_KNOCKS = "ordinary:knock=-100"

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize(
    ("arms", "rule", "twos"),
    [
        (["joker_value=-5..0"], "jokers=2", 2),
        (["joker_value=-5"], "jokers=2", 2),
        (["joker_value=-3..-1"], "jokers=2,two_value=-2", -2),
        (["jokers=0", "jokers=2,joker_value=-3..-2"], None, -2),
    ],
)
def test_twos_hold_still_while_a_jokers_value_varies(arms, rule, twos):
    result = compare(*arms, rule=rule, games=30, **QUICK)
    assert {arm.rules.card_values[TWO] for arm in result.plan.arms} == {twos}
    assert f"Twos score {twos} in every arm".replace("-", "−") in result.report.summary[0].note


@pytest.mark.parametrize(
    ("arm", "options", "said"),
    [
        ("jokers=2", {}, "twos worth 2"),
        ("jokers=0", {"rule": "jokers=2"}, "twos worth −2"),
        ("jokers=2,opening_flips=0,closer_penalty=5", {}, "twos worth 2"),
        ("columns=5", {}, "more packs"),
    ],
)
def test_the_answer_says_what_else_a_rule_changed(arm, options, said):
    assert said in compare(arm, games=300, **options, **QUICK).answer


def test_what_jokers_do_to_twos_is_said_wherever_the_rule_is(golfstat):
    for line in ("simulate --games 30", "duel racer --games 30", "league ordinary racer --games 30"):
        assert "two jokers and twos worth 2" in golfstat(f"{line} --rule jokers=2").words
    assert "Twos score 2" in golfstat('score "2 3 4 / 5 6 7" --rule jokers=2').err
    table = table_of(Rules(), [builtin_spec("ordinary")], 2)
    (jokers,) = (field for field in SetupForm(table, table, {}).house_rules if field.name == "jokers")
    assert ["twos worth 2" in label for label in jokers.options.values()] == [False, True, True]


@pytest.mark.parametrize(("game", "is_earned"), [("skyjo", True), ("cabo", True), ("six", False)])
def test_a_start_that_is_earned_is_not_taken_for_the_seats_edge(game, is_earned):
    seat = simulate(game=game, games=500, **QUICK).report.page.findings[0]
    assert ("having earned it" in seat.text) == is_earned == ("moving first" not in seat.topic.lower())


def test_nor_is_it_in_a_comparison():
    report = compare("six", "skyjo", games=2000, **QUICK).report
    texts = [report.answer, *(finding.text for finding in report.page.findings)]
    told = [text for text in texts if "moves first" in text or "first seat scores" in text]
    assert told and all("having earned it" in text for text in told)


@pytest.mark.thorough
def test_a_sweep_gives_each_tables_best_and_says_that_the_default_is_better():
    result = duel("ordinary:knock=-2..14:2", game="cabo", players="2,4", games=1000, **QUICK)
    two, four = (arm.partition("=")[2] for arm in result.best["arm"])
    assert two != four and re.search(f"{two}.* at a table of two and .* at a table of four", result.answer)
    assert "default is better" in result.answer and "does best" not in result.answer


def test_a_value_does_best_only_where_it_is_clearly_ahead():
    result = duel("ordinary:deny=never,always", players="2,3", games=200, **QUICK)
    assert result.best["not_apart_from"].list.len().to_list() == [0, 1]
    assert "always at a table of two, and elsewhere there is no clear difference" in result.answer


def test_a_sweep_of_cover_says_that_it_is_only_a_floor():
    assert "only a floor" in duel("ordinary:cover=0..10", games=200, **QUICK).answer


@pytest.mark.parametrize(("values", "is_at_an_end"), [("lead=0,4,8", True), ("cover_bonus=-6,2,12", False)])
def test_a_best_value_at_the_end_of_the_range_may_not_be_the_best(values, is_at_an_end):
    answer = duel(f"ordinary:{values}", players=2, games=3000, **QUICK).answer
    assert ("may lie beyond" in answer) == is_at_an_end


@pytest.mark.parametrize("other", ["skyjo", "cabo", "nine"])
def test_whole_games_are_compared_by_a_figure_that_means_the_same_in_each(other):
    result = compare("six", other, games=500, **QUICK)
    report = result.report
    assert effects_of(result)[0].measure.metric.unit in ("rate", "turns")
    assert all("no measure of play" in each.text for each in report.page.findings if each.topic.startswith("Scores"))


def test_a_games_length_is_in_turns_and_holes_are_called_holes():
    result = compare("six", "skyjo", games=500, **QUICK)
    topics = " ".join([result.answer, *(finding.topic for finding in result.report.page.findings)])
    six, skyjo = (result.figure(arm, 4, "turns_per_game").value for arm in ("six", "skyjo"))
    assert six == pytest.approx(9 * result.figure("six", 4, "turns").value) and skyjo > six
    assert "Games are longer" in topics and "fewer holes" in topics and "Games are shorter" not in topics


@pytest.mark.parametrize("game", ["four", "cabo", "cambio"])
def test_a_hidden_card_game_has_its_own_layout(game):
    assert differing_rules([Rules(), Rules(game=game)], [4])["columns"] == ["3", "2"]


@pytest.mark.parametrize("command", [simulate, compare])
@pytest.mark.parametrize("among", [[NEVER_KNOCKS, "ordinary"], ["ordinary", NEVER_KNOCKS]])
def test_players_who_never_go_out_are_said_not_to(command, among):
    answer = command(game="four", among=among, games=300, **QUICK).answer
    assert "−100 or less never knocked" in answer
    assert "clearly depend" not in answer and "no clear difference" not in answer


@pytest.mark.parametrize(
    ("values", "text"), [([0.009, 0.013], "0.9 to 1.3"), ([0.14, 0.18], "14 to 18"), ([0.97, 0.9999], "97.0 to 99.9")]
)
def test_both_ends_of_a_range_are_rounded_alike(values, text):
    assert amount(values, METRICS["closer_win_rate"]) == text
