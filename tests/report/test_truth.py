"""Sentences about made-up results are read back as a reader would read them, and checked against the figures."""

import re

import pytest
from hypothesis import given, settings

from golfstat.analysis.verdicts.comparison import effects_of, is_of_endings
from golfstat.analysis.verdicts.trend import Trend
from golfstat.report import statements
from golfstat.report.compare import _findings
from golfstat.runs.plan import FigureKey
from tests.support import made_up

NUMBER = r"−?\d[\d,]*(?:\.\d+)?"
AMOUNT = rf"(?:about (?P<only>{NUMBER})|(?P<low>{NUMBER}) to (?P<high>{NUMBER}))"
CHANGE = AMOUNT + r"(?: strokes?| turns?)? (?P<way>fewer|more|lower|higher)"
SIZES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
PLAYERS = {"novices": "novice", "experts": "expert", "racers": "racer"}
PLAYERS |= {f"{name} players": name for name in ("ordinary", "counter", "random")}

# For each metric, how a headline says that it falls, that it rises, and what it calls it otherwise.
HEADLINES = {
    "seat_win_share": ("first seat wins less", "first seat wins more", "first seat's share"),
    "seat_strokes": ("first seat does better", "first seat does less well", "first seat's strokes"),
    "closer_win_rate": ("going out wins less", "going out wins more", "closer's win rate"),
    "face_down_others": ("fewer cards are left", "more cards are left", "the cards left"),
    "turns": ("holes are shorter", "holes are longer", "length of a hole"),
    "score_sd": ("scores vary less", "scores vary more", "spread of scores"),
    "hole_score": ("scores are lower", "scores are higher", "in scores"),
    "halfway_leader_loses": ("comebacks are rarer", "comebacks are commoner", "comebacks"),
}
RATES = ("seat_win_share", "closer_win_rate", "halfway_leader_loses")


def sentences(text):
    return re.split(r"(?<=\.) ", text)


def assert_is_short(text):
    """The made-up rules and parameters have the values 20 and up, in a form that no measured figure takes."""
    bare = re.sub(
        r"in 100|bonus of \d+|(from|worst value,) [23]\d( to [23]\d)?|(?<=out, )[23]\d[, and\d]* do", "", text
    )
    assert len(re.findall(NUMBER, bare)) <= 6 and len(text.split()) <= 62, text
    assert "None" not in text.removeprefix("None of") and "nan" not in text.split() and "  " not in text, text


def sizes_in(text):
    found = re.search(rf"[Aa]t (?:a table|tables) of ((?:(?:{'|'.join(SIZES)})\b(?:, | to | and )?)+)", text)
    spans = re.findall(r"(\w+)(?: to (\w+))?", re.sub(r",|\band\b", " ", found[1])) if found else []
    return [size for low, high in spans for size in range(SIZES.index(low) + 2, SIZES.index(high or low) + 3)]


def kinds_in(text, plan):
    return [name if plan.among else None for words, name in PLAYERS.items() if words in text]


def claims_in(sentence, pattern, plan, is_meant):
    """Each amount with the tables that it speaks of, which are named after it or else at the sentence's start.

    Where they are only counted, `is_meant` says which a reader would take them to be.
    """
    found = list(re.finditer(pattern, sentence))
    for match, following in zip(found, [*found[1:], None], strict=False):
        head, tail = sentence[: found[0].start()], sentence[match.end() : following and following.start()]
        (kind,) = kinds_in(tail, plan) or kinds_in(head, plan)
        if count := re.search(r"at (\w+) table sizes", tail):
            sizes = [size for size in plan.players if is_meant(match, (kind, size))]
            assert len(sizes) == SIZES.index(count[1]) + 2, sentence
        else:
            sizes = sizes_in(tail) or sizes_in(head) or plan.players
        yield match, [(kind, size) for size in sizes]


def assert_covers(match, values):
    """The range's ends are the smallest and the largest value, to within their last digit."""
    for text, value in ((match["only"] or match["low"], min(values)), (match["only"] or match["high"], max(values))):
        shown, digits = float(text.replace("−", "-").replace(",", "")), len(text.partition(".")[2])
        allowed = 0.1 if text == "99.9" else 0.5001 * 10**-digits
        assert abs(shown - value) <= allowed and (shown != 0 or value == 0), (match[0], values)


def assert_changes_are_true(text, gaps, scale, plan, pattern=CHANGE, falling=("fewer", "lower")):
    """`gaps` is by kind and size. Returns the tables that were given a figure."""

    def goes_that_way(match, table):
        return gaps[table].clear and (gaps[table].estimate.value < 0) == (match["way"] in falling)

    told = set()
    for sentence in sentences(text):
        for match, tables in claims_in(sentence, pattern, plan, goes_that_way):
            assert tables and all(gaps[table].clear for table in tables), sentence
            values = [gaps[table].estimate.value * scale * (-1 if match["way"] in falling else 1) for table in tables]
            assert min(values) > 0, sentence
            assert_covers(match, values)
            told |= set(tables)
        named = [gap for (kind, _), gap in gaps.items() if kind in kinds_in(sentence, plan)]
        if sentence.startswith("Elsewhere there is no clear"):
            rest = [gap for table, gap in gaps.items() if table not in told]
            assert rest and not any(gap.clear for gap in rest), text
        elif "no clear difference" in sentence:
            assert named and not any(gap.clear for gap in named), text
        elif "it goes both ways" in sentence:
            assert len({gap.estimate.value > 0 for gap in named if gap.clear}) == 2, text
    return told


def is_tiny(gaps, unit):
    return all(max(-gap.estimate.low, gap.estimate.high) < unit for gap in gaps if gap.clear)


def changes_of(found, metric, arm):
    seat = 1 if metric.startswith("seat") else None
    return {
        (key.among, key.players): gap
        for key, gap in found.items()
        if (key.metric, key.arm, key.seat, key.player) == (metric, arm, seat, None)
    }


def assert_effect_is_true(headline, text, result):
    """For the answer, whose first sentence is its headline, and for a finding and its heading."""
    plan, words = result.plan, headline.lower()
    metric, way = next((name, way) for name, ways in HEADLINES.items() for way in range(3) if ways[way] in words)
    bonus = re.search(r"bonus of (\d+)", headline)
    arm, unit = f"closer_bonus={bonus[1]}" if bonus else "final-round", 0.01 if metric in RATES else 0.1
    gaps, contrasts = changes_of(result.changes, metric, arm), changes_of(result.change_contrasts, metric, arm).values()
    signs = {gap.estimate.value > 0 for gap in gaps.values() if gap.clear}
    assert signs == [{False}, {True}, {False, True}][way] and (way < 2 or "both ways" in words), headline
    assert way == 2 or bool(re.search("at some tables|among some players", words)) != all(
        gap.clear for gap in gaps.values()
    ), headline
    assert ("tiny" in words) == is_tiny(gaps.values(), unit), headline
    said, depends = f"{words} {text.lower()}", any(gap.clear for gap in contrasts)
    if "does not clearly depend" in said:
        assert not depends, headline
    elif "depends on who plays" in said:
        assert depends and ("hardly" in said) == is_tiny(
            [gap._replace(clear=gap.estimate.error) for gap in contrasts], unit
        ), headline
    told = assert_changes_are_true(text, gaps, 1 / unit if metric in RATES else 1, plan)
    assert len(plan.kinds) > 1 or told == {table for table, gap in gaps.items() if gap.clear}, text


def check_comparison(result):
    report = result.report
    answer, main = (
        report.answer,
        [key for key in result.changes if key.metric in HEADLINES and not key.player and key.seat in (None, 1)],
    )
    assert_is_short(answer)
    if "none of the main figures" in answer:
        assert not any(result.changes[key].clear for key in main), answer
    elif "no clear change in the closer's" in answer or "too little was played" in answer:
        assert not any(result.changes[key].clear for key in main if key.metric == "closer_win_rate"), answer
    else:
        headline, *rest = sentences(answer)
        assert_effect_is_true(headline, " ".join(rest), result)
        large = any(not is_tiny([result.changes[key]], 0.01 if key.metric in RATES else 0.1) for key in main)
        assert is_of_endings(result.plan) or ("tiny" in headline) != large, answer
    for finding in _findings(result, effects_of(result)):
        assert_is_short(finding.text)
        named = [
            key
            for key in main
            if HEADLINES[key.metric][2].removeprefix("in ")
            in finding.text.replace("of scores", "of scores" if key.metric == "score_sd" else "")
        ]
        if "no clear change" in finding.topic:
            assert named and not any(result.changes[key].clear for key in named), finding.text
        elif "real but tiny" in finding.topic:
            assert named and all(is_tiny([result.changes[key]], 0.01 if key.metric in RATES else 0.1) for key in named)
        elif not re.search(AMOUNT, finding.topic):
            assert_effect_is_true(finding.topic, finding.text, result)


@pytest.fixture(autouse=True)
def _without_charts(monkeypatch):
    monkeypatch.setattr("golfstat.report.compare._chart", lambda *arguments: None)


@settings(max_examples=120)
@given(made_up.comparisons())
@pytest.mark.thorough
def test_a_comparison_says_only_what_is_true(result):
    check_comparison(result)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (statements, "amount", lambda values, metric, exact=False, real=statements.amount: real(values[:1], metric)),
        (Trend, "is_everywhere", property(lambda trend: trend.direction in ("falls", "rises"))),
        (Trend, "is_tiny", False),
        (
            Trend,
            "rising",
            property(lambda trend: [key for key, gap in trend.gaps.items() if (gap.estimate.value or 0) > 0]),
        ),
    ],
)
def test_a_planted_fault_is_found(monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    search = settings(max_examples=120, phases=["generate"])(given(made_up.comparisons())(check_comparison))
    with pytest.raises((AssertionError, ExceptionGroup)):
        search()


@settings(max_examples=60)
@given(made_up.simulations())
def test_a_simulation_says_only_what_is_true(result):
    answer, plan = result.report.answer, result.plan
    assert_is_short(answer)
    metric, scale = ("closer_win_rate", 100) if "goes out" in answer else ("hole_score", 1)
    figures = {(table.among, table.players): result.estimates[FigureKey.at(table, metric)] for table in plan.tables}
    claims = list(claims_in(sentences(answer)[-1], AMOUNT, plan, lambda _, table: figures[table].value is not None))
    assert claims, answer
    for match, tables in claims:
        assert_covers(match, [figures[table].value * scale for table in tables])
    if "usually" in answer:
        assert all(each.low > 0.5 if "usually wins" in answer else each.high < 0.5 for each in figures.values()), answer


@settings(max_examples=100)
@given(made_up.duels())
def test_a_duel_says_only_what_is_true(result):
    answer = result.report.answer
    assert_is_short(answer)
    costs = {(None, key.players): cost for key, cost in result.estimates.items() if key.metric == "strokes_lost"}
    gaps = {
        table: made_up.Difference(cost, bool(cost.error) and abs(cost.value) > 5 * cost.error)
        for table, cost in costs.items()
    }
    told = assert_changes_are_true(answer, gaps, 1, result.plan, rf"(?P<way>gains|loses) {AMOUNT}", ("gains",))
    assert told == {table for table, gap in gaps.items() if gap.clear}, answer
    assert ("tiny" in answer) == (bool(told) and is_tiny(gaps.values(), 0.1)), answer
    if bound := re.search(rf"under ({NUMBER})", answer):
        covered = [costs[None, size] for size in sizes_in(answer)]
        assert all(max(-cost.low, cost.high) <= float(bound[1]) for cost in covered), answer


@settings(max_examples=60)
@given(made_up.sweeps())
def test_a_sweep_says_only_what_is_true(result):
    answer = result.report.answer
    assert_is_short(answer)

    def behind(lead, size):
        costs = [result.figure(arm.name, size, "strokes_lost").value for arm in result.plan.arms]
        return costs[lead - 20] - min(cost for cost in costs if cost is not None)

    if span := re.search(rf"from (\d+) to (\d+) does about equally well.* within ({NUMBER})", answer):
        leads = range(int(span[1]), int(span[2]) + 1)
        assert all(behind(lead, size) <= float(span[3]) for lead in leads for size in result.plan.players), answer
    if worst := re.search(rf"worst value, (?P<lead>\d+), loses {AMOUNT}(?P<rest>.*)", answer):
        assert_covers(worst, [behind(int(worst["lead"]), *(sizes_in(worst["rest"]) or result.plan.players))])


@settings(max_examples=40)
@given(made_up.leagues())
def test_a_league_says_only_what_is_true(result):
    answer = result.report.answer
    assert_is_short(answer)
    if "and clearly beat" in answer:
        (first,) = (name for words, name in PLAYERS.items() if f"{words} rank first" in answer)
        for arm in (arm for arm in result.plan.arms if arm.strategies[0].name == first):
            reverse = " vs ".join(reversed(arm.name.split(" vs ")))
            for size in result.plan.players:
                assert (
                    result.figure(arm.name, size, "strokes_lost").value
                    < result.figure(reverse, size, "strokes_lost").value
                )
