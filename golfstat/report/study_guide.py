"""A guide to the game, written from a whole study. Wherever it says which way something goes, a test has said so."""

from collections.abc import Sequence
from typing import Any

from golfstat.analysis.metrics import METRICS
from golfstat.analysis.published import COVER_LIMITS, arm_name, claims, experts_arm
from golfstat.analysis.verdicts.duel import COST
from golfstat.analysis.verdicts.study import SIZES, GuideVerdicts
from golfstat.analysis.verdicts.trend import Trend
from golfstat.common.text import sentence, signed, spelled
from golfstat.report import names, numbers, tables
from golfstat.report.charts import figures
from golfstat.report.charts.model import Chart
from golfstat.report.numbers import Cell, amount
from golfstat.report.parts import Finding, TextTable
from golfstat.report.statements import earned_start, paragraph
from golfstat.runs.plan import FigureKey

_OTHER_CLAIMS = {
    "unseen-card": "A face-down card costs 5.46",
    "best-hole": "The best hole is −6",
    "nine-turns": "Nine cards last nearly twice",
    "nine-hole_score": "and score nearly twice",
    "cover-5": "Cover with a five or less",
    "cover-6": "(and not with more?)",
    "closer-ahead": "Closers win from ahead",
}
_CONCLUSIONS = {
    "ending-2": "A final round hurts the closer, 2 players",
    "ending-4": "A final round hurts the closer, 4 players",
    "seats-2": "The first seat beats the last, 2 players",
    "seats-4": "The first seat beats the last, 4 players",
    "face-down": "A final round leaves fewer cards face down",
    "racing": "Racing loses strokes",
}
_SURVIVAL = {True: "survives", False: "is reversed", None: "is not clear"}
_CLOSER, _RATIO = METRICS["closer_win_rate"], METRICS["hole_score"]


def headline(guide: GuideVerdicts) -> str:
    """The two costliest habits."""
    setting, costliest = f"in {names.whole_game(guide.rules)}, {_among(guide)}", list(guide.costly_habits.items())[:2]
    if not costliest:
        return f"{setting}, these games show no habit that clearly costs strokes"
    first = f"{costliest[0][0]} costs {_amount(guide, costliest[0][1])} strokes a hole"
    return ", ".join([setting, first, *(f"and {habit} {_amount(guide, key)}" for habit, key in costliest[1:])])


def remarks(guide: GuideVerdicts) -> list[str]:
    """What follows the headline for a game of the user's own: any habit that pays, and how the closer fares."""
    paying = [habit for habit, key in guide.habits().items() if key in guide.trend("habits").falling]
    gain = [f"{habit} {_cost(_trend_of(guide, guide.habits()[habit]))}" for habit in paying[-1:]]
    return [*gain, *([_closers_wins(guide)] if guide.has(guide.key(_CLOSER.name)) else [])]


def main_chart(guide: GuideVerdicts) -> Chart:
    titles = (f"{habit} {_cost(_trend_of(guide, key))}" for habit, key in guide.costly_habits.items())
    return _habits_chart(guide, "habits", sentence(next(titles, "no habit clearly costs strokes")))


def habits_table(guide: GuideVerdicts) -> TextTable:
    rows: list[tables.CellRow] = [
        [sentence(habit), tables.gap_cell(key, guide.trend("habits").gaps[key])]
        for habit, key in guide.habits().items()
    ]
    return tables.figure_table(["Habit", "Strokes lost a hole"], [rows], note=tables.CLEAR_NOTE)


def findings(guide: GuideVerdicts) -> list[Finding]:
    """Each topic for which the run has figures."""
    topics = {
        _game: True,
        _racing: guide.trend("racer").gaps,
        _closer: guide.trend("ahead").gaps,
        _knocking: guide.has(guide.key("knock_turn")),
        _endings: guide.trend("ending").gaps,
        _heads_up: guide.is_published,
        _covering: guide.trend("covering").gaps,
        _seats: True,
        _nine: guide.is_published,
        _experts: guide.is_published,
    }
    return [finding(guide) for finding, has_figures in topics.items() if has_figures]


def other_claims(guide: GuideVerdicts) -> TextTable:
    ours = guide.other_claims
    texts = {
        "unseen-card": f"{guide.mean_card:.2f}, from the rules",
        "best-hole": f"{numbers.decimal(ours['best-hole'].value or 0, 0)}, from the rules",
        **{name: f"{numbers.figure(ours[name], _RATIO)} times" for name in ("nine-turns", "nine-hole_score")},
        **{f"cover-{card}": f"{numbers.change(ours[f'cover-{card}'], COST)} strokes for {card}s" for card in (5, 6)},
        "closer-ahead": f"{numbers.figure(ours['closer-ahead'], _CLOSER)} of their wins",
    }
    rows = [[said, texts[name]] for name, said in _OTHER_CLAIMS.items()]
    return TextTable(["The study also says", "Ours"], [rows], note="Four players, sudden ending.")


def fields(guide: GuideVerdicts) -> dict[str, Any]:
    rows = [
        {"id": name, "claim": _OTHER_CLAIMS[name], "value": ours.value, "low": ours.low, "high": ours.high}
        for name, ours in guide.other_claims.items()
    ]
    return {"other_claims": rows}


def _game(guide: GuideVerdicts) -> Finding:
    facts, form = guide.result.run.manifest.facts, guide.rules.form
    rows = (facts["best_layout"][start : start + form.columns] for start in range(0, form.slots, form.columns))
    best = "the best layout that a search found" if facts.get("best_is_unproved") else "the best of all layouts"
    best = f"the best hand of {spelled(form.slots)} cards" if form.hidden else best
    text = paragraph(
        f"each player has {spelled(form.slots)} cards, {spelled(form.slots - guide.rules.opening_flips)} of them "
        "unseen at the start, and each turn may swap one for a new card",
        "an unseen card is worth the average of the pack",
        f"{best}, such as {' over '.join(map(' '.join, rows))}, scores {signed(facts['best_score'])}",
    )
    return Finding(f"An unseen card costs {amount([guide.mean_card], COST)} strokes on average", text)


def _racing(guide: GuideVerdicts) -> Finding:
    say, loses = guide.rules.form.say, guide.trend("habits").at(arm=guide.key("", "racer").arm)
    closes, beats = guide.key("close_rate", "racer", player=1), guide.key("head_to_head", "racer")
    is_in_vain = guide.trend("racer").rising and loses.rising
    heading = "Racing ends the hole first, and still loses" if is_in_vain else "Does racing pay?"
    text = paragraph(
        say("a racer {goes_out} on any hand no worse than an average deal")
        if guide.rules.form.hidden
        else "a racer covers its face-down cards with almost anything",
        say(
            f"{_among(guide)}, it {{goes_out}} in {_amount(guide, closes)} holes in 100, and beats the player "
            f"opposite in {_amount(guide, beats)} games in 100"
        ),
    )
    keys = {"The racer": closes, "The player opposite": guide.key("close_rate_opposite", "racer")}
    subtitle = say(f"Share of holes in which each {{goes_out}}, with one racer {_among(guide)}")
    return Finding(heading, text, [figures.labelled(guide.result, "racing", heading, keys, axis=subtitle)])


def _closers_wins(guide: GuideVerdicts) -> str:
    wins = _amount(guide, guide.key(_CLOSER.name))
    return guide.rules.form.say(f"whoever {{goes_out}} wins or ties {wins} holes in 100")


def _knocking(guide: GuideVerdicts) -> Finding:
    say, heading = guide.rules.form.say, sentence(_closers_wins(guide))
    turn, hand = (_amount(guide, guide.key(metric)) for metric in ("knock_turn", "knock_hand"))
    text = paragraph(say(f"{_among(guide)}, the {{closer}} has had {turn} turns, and holds {hand} strokes"))
    subtitle = say(f"Share of holes that whoever {{goes_out}} wins or ties, {_among(guide)}")
    keys = {sentence(say("the {closer}")): guide.key(_CLOSER.name)}
    return Finding(heading, text, [figures.labelled(guide.result, "knocking", heading, keys, axis=subtitle)])


def _closer(guide: GuideVerdicts) -> Finding:
    heading = _by_direction(
        guide.trend("ahead"),
        "Most wins by going out are made by the last move",
        "Most who win by going out were already ahead",
        "Does going out win, or do winners go out?",
    )
    ahead = _amount(guide, guide.key("closer_wins_from_ahead"))
    text = paragraph(
        "we score every layout as it really lay, face-down cards too, just before the move that goes out",
        f"{_among(guide)}, {ahead} in 100 of the closer's wins were there already",
    )
    moments = {"Just before going out": "closer_ahead_rate", "When the cards are scored": _CLOSER.name}
    keys = {
        (names.size_label(size), moment): guide.key(metric, players=size)
        for size in guide.sizes
        for moment, metric in moments.items()
    }
    subtitle = "Share of holes in which whoever goes out is lowest or tied, among ordinary players"
    return Finding(heading, text, [figures.labelled(guide.result, "closer-ahead", heading, keys, axis=subtitle)])


def _endings(guide: GuideVerdicts) -> Finding:
    heading = _by_direction(
        guide.trend("ending"),
        "Going out wins less often with a final round",
        "Going out wins more often with a final round",
        "Does a final round hurt whoever goes out?",
    )
    arms = [arm_name(guide.rules.game, ending) for ending in guide.rules.form.family.endings]
    sudden, final = (_amount(guide, *(FigureKey(arm, size, _CLOSER.name) for size in guide.sizes)) for arm in arms)
    text = paragraph(
        "some tables stop the moment that a player goes out, and others give everybody one more turn",
        f"among ordinary players {names.at_tables(guide.sizes)}, whoever goes out wins or ties {sudden} holes in 100 "
        f"under the first rule, and {final} under the second",
    )
    return Finding(heading, text, [_endings_chart(guide, "endings", heading, arms, "ordinary players")])


def _heads_up(guide: GuideVerdicts) -> Finding:
    feeding, starving = _habit(guide, "no-denial-2"), _habit(guide, "denial-4")
    pays_only_then = feeding.rising and starving.rising
    heading = "Holding cards back pays heads-up, and not at four" if pays_only_then else "Should you hold cards back?"
    text = paragraph(
        f"against one ordinary player, never minding what you discard {_cost(feeding)}",
        f"among three of them, keeping good cards from the next {_cost(starving)}",
    )
    keys = {
        ("2 players", "Ignoring the next player"): claims()["no-denial-2"].key,
        ("4 players", "Keeping good cards back"): claims()["denial-4"].key,
    }
    subtitle = "Strokes a hole that one changed habit loses to the player opposite, among ordinary players"
    return Finding(heading, text, [figures.labelled(guide.result, "holding-back", heading, keys, 0, subtitle)])


def _covering(guide: GuideVerdicts) -> Finding:
    highest, steps = guide.highest_card_worth_covering, guide.trend("covering")
    heading = "Which cards should cover a face-down one?"
    if highest:
        heading = f"Cards as high as {spelled(highest)} can be worth covering with"
    five, six = (_cost(steps.at(arm=guide.cover_key(limit).arm)) for limit in (5, 6))
    text = paragraph(
        "a common tip is to cover a face-down card with any five or less",
        f"{_among(guide)}, raising one player's limit from four to five {five}, and raising it again to six {six}",
    )
    keys = {f"Up to {spelled(limit)}": guide.cover_key(limit) for limit in COVER_LIMITS}
    subtitle = "Strokes a hole lost to ordinary players by covering only with low cards, or to make a pair"
    return Finding(heading, text, [figures.labelled(guide.result, "covering", heading, keys, 0, subtitle)])


def _seats(guide: GuideVerdicts) -> Finding:
    heading = _by_direction(
        guide.trend("seats"),
        "The last seat wins more holes than the first",
        "The first seat wins more holes than the last",
        "Does the seat matter?",
    )
    keys = {f"Seat {seat}": guide.key("seat_win_share", seat=seat) for seat in range(1, guide.size + 1)}
    first, *_, last = (_amount(guide, key) for key in keys.values())
    strokes = guide.trend("seat-strokes")
    edge = f"against the table's mean, moving first {_cost(strokes)}" if strokes.gaps else ""
    text = paragraph(
        f"{_among(guide)}, the first seat wins {first} holes in 100, and the last {last}",
        edge,
        earned_start(guide.result.plan) or ("" if guide.rules.holes == 1 else "the deal moves round to share that out"),
    )
    subtitle = f"Share of holes won from each seat, {_among(guide)}"
    return Finding(heading, text, [figures.labelled(guide.result, "seats", heading, keys, axis=subtitle)])


def _nine(guide: GuideVerdicts) -> Finding:
    turns, score = (amount([guide.nine_over_six(name).value or 0], _RATIO) for name in ("turns", "hole_score"))
    heading = f"A hole of nine-card Golf takes {turns} times as many turns"
    text = paragraph(
        f"{_among(guide)}, it also scores {score} times as much",
        f"a column needs three alike, so {_row(guide, 'cancelled-nine')} layouts in 100 cancel one, against "
        f"{_row(guide, 'cancelled-six')} with six cards",
    )
    waiting = _habit(guide, "never-wait-nine")
    title = f"In nine-card Golf, never waiting for a match {_cost(waiting)}"
    return Finding(heading, text, [_habits_chart(guide, "nine-card-habits", title, "nine")])


def _experts(guide: GuideVerdicts) -> Finding:
    conclusions = guide.conclusions
    count, total = sum(each.survives is True for each in conclusions), spelled(len(conclusions))
    share = f"all {total}" if count == len(conclusions) else f"{spelled(count) if count else 'none'} of {total}"
    heading = f"Among experts, {share} conclusions clearly {'survives' if count == 1 else 'survive'}"
    text = paragraph(
        "every figure above describes one reconstructed player, so here a self-taught expert takes every seat",
        "a conclusion survives if its gap still clearly goes the same way, though it may be far smaller",
    )
    rows: list[tables.CellRow] = [
        [
            _CONCLUSIONS[each.name],
            *(Cell(gap, METRICS[each.metric], is_change=True) for gap in (each.ordinary, each.experts.estimate)),
            _SURVIVAL[each.survives],
        ]
        for each in conclusions
    ]
    note = "Each gap is in percentage points, cards or strokes. The experts play games of one hole."
    table = tables.figure_table(["Conclusion", "Ordinary", "Experts", "Verdict"], [rows], note=note)
    arms = experts_arm("sudden"), experts_arm("final-round")
    rates = _amount(guide, *(FigureKey(arm, size, _CLOSER.name) for arm in arms for size in SIZES))
    title = f"Among experts, whoever goes out wins or ties {rates} holes in 100"
    return Finding(heading, text, [_endings_chart(guide, "experts", title, arms, "experts")], [table])


def _endings_chart(guide: GuideVerdicts, name: str, title: str, arms: Sequence[str], who: str) -> Chart:
    keys = {
        (names.size_label(size), label): FigureKey(arm, size, _CLOSER.name)
        for size in guide.sizes
        for label, arm in zip(("Sudden ending", "Final round"), arms, strict=True)
    }
    subtitle = f"Share of holes that whoever goes out wins or ties, among {who}"
    return figures.labelled(guide.result, name, title, keys, axis=subtitle)


def _habits_chart(guide: GuideVerdicts, name: str, title: str, game: str = "") -> Chart:
    keys = {sentence(habit): key for habit, key in guide.habits(game).items()}
    rival = "the player opposite" if guide.is_published else "the others"
    subtitle = f"Strokes a hole that one changed habit loses to {rival}, {_among(guide)}"
    return figures.labelled(guide.result, name, title, keys, 0, subtitle)


def _among(guide: GuideVerdicts) -> str:
    return f"among ordinary players {names.at_tables([guide.size])}"


def _trend_of(guide: GuideVerdicts, habit: FigureKey) -> Trend:
    return Trend.of(guide.trend("habits").gaps, [habit])


def _habit(guide: GuideVerdicts, row: str) -> Trend:
    return _trend_of(guide, claims()[row].key)


def _cost(trend: Trend) -> str:
    """`costs about 1.4 strokes a hole`, for the trend of one duel."""
    if not trend.clear:
        return "makes no clear difference"
    size = amount(trend.sizes(trend.clear), COST)
    return f"{'costs' if trend.rising else 'gains'} {'only ' if trend.is_tiny else ''}{size} strokes a hole"


def _row(guide: GuideVerdicts, name: str) -> str:
    return _amount(guide, claims()[name].key)


def _amount(guide: GuideVerdicts, *keys: FigureKey) -> str:
    return amount([guide.result.estimates[key].value or 0 for key in keys], METRICS[keys[0].metric])


def _by_direction(trend: Trend, falls: str, rises: str, question: str) -> str:
    """A heading for a trend that goes one way at every table, or else the question that it leaves open."""
    return {"falls": falls, "rises": rises}[trend.direction] if trend.is_everywhere else question
