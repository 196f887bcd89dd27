"""A guide to the game, written from a whole study. Wherever it says which way something goes, a test has said so."""

from typing import Any

from golfstat.analysis.metrics import METRICS
from golfstat.analysis.published import COVER_LIMITS, Claim, claims, experts_arm
from golfstat.analysis.verdicts.duel import COST
from golfstat.analysis.verdicts.study import FINAL, SIZES, SUDDEN, USUAL_SIZE, GuideVerdicts, cover_key
from golfstat.analysis.verdicts.trend import Trend
from golfstat.common.text import sentence, signed, spelled
from golfstat.report import names, numbers, tables
from golfstat.report.charts import figures
from golfstat.report.charts.model import Chart
from golfstat.report.numbers import Cell, amount
from golfstat.report.parts import Finding, TextTable
from golfstat.report.statements import paragraph
from golfstat.runs.plan import FigureKey

_HABITS = {
    "racer": "racing to go out",
    "ordinary:wait=never": "never waiting for a pair",
    "ordinary:opening=stacked": "opening one column",
    "ordinary:deny=never": "ignoring the next player",
    "ordinary:deny=always": "keeping good cards back",
    "ordinary:lead=4": "waiting to lead by four",
    "ordinary:lead=off": "going out even if behind",
}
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
_AT_FOUR = "among ordinary players at a table of four"


def habit_of(claim: Claim) -> str:
    return _HABITS[claim.challenger]


def headline(guide: GuideVerdicts) -> str:
    """The two costliest habits."""
    costliest = guide.costliest_habits(USUAL_SIZE)[:2]
    if not costliest:
        return f"in six-card Golf, {_AT_FOUR}, these games show no habit that clearly costs strokes"
    first = f"{habit_of(costliest[0])} costs {_amount(guide, costliest[0].key)} strokes a hole"
    rest = [f"and {habit_of(claim)} {_amount(guide, claim.key)}" for claim in costliest[1:]]
    return ", ".join([f"in six-card Golf, {_AT_FOUR}", first, *rest])


def main_chart(guide: GuideVerdicts) -> Chart:
    costliest = guide.costliest_habits(USUAL_SIZE)
    title = "no habit clearly costs strokes"
    if costliest:
        title = f"{habit_of(costliest[0])} {_cost(_habit(guide, costliest[0].id))}"
    return _habits_chart(guide, "habits", sentence(title), "six", USUAL_SIZE)


def findings(guide: GuideVerdicts) -> list[Finding]:
    topics = (_game, _racing, _closer, _endings, _heads_up, _covering, _seats, _nine, _experts)
    return [finding(guide) for finding in topics]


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
    facts = guide.result.run.manifest.facts
    layout = f"{' '.join(facts['best_layout'][:3])} over {' '.join(facts['best_layout'][3:])}"
    text = paragraph(
        "each player has six cards in two rows, four of them face down, and each turn may swap one for a new card",
        "an unseen card is worth the average of the pack",
        f"the best of all layouts, such as {layout}, scores {signed(facts['best_score'])}",
    )
    return Finding(f"A card left face down costs {amount([guide.mean_card], COST)} strokes on average", text)


def _racing(guide: GuideVerdicts) -> Finding:
    closes, loses = guide.trend("racer"), _habit(guide, "racer-loses")
    heading = "Racing gets you out first, and still loses" if closes.rising and loses.rising else "Does racing pay?"
    text = paragraph(
        "a racer covers its face-down cards with almost anything",
        f"among three ordinary players it goes out in {_row(guide, 'racer-closes')} holes in 100, and beats the "
        f"player opposite in {_row(guide, 'racer-matches')} games in 100",
    )
    keys = {"The racer": claims()["racer-closes"].key, "The player opposite": claims()["racer-opposite-closes"].key}
    subtitle = "Share of holes in which each goes out, with one racer and three ordinary players"
    return Finding(heading, text, [figures.labelled(guide.result, "racing", heading, keys, axis=subtitle)])


def _closer(guide: GuideVerdicts) -> Finding:
    heading = _by_direction(
        guide.trend("ahead"),
        "Most wins by going out are made by the last move",
        "Most who win by going out were already ahead",
        "Does going out win, or do winners go out?",
    )
    ahead = FigureKey(SUDDEN, USUAL_SIZE, "closer_wins_from_ahead")
    text = paragraph(
        "we score every layout as it really lay, face-down cards too, just before the move that goes out",
        f"{_AT_FOUR}, {_amount(guide, ahead)} in 100 of the closer's wins were there already",
    )
    moments = {"Just before going out": "closer_ahead_rate", "When the cards are scored": _CLOSER.name}
    keys = {
        (names.size_label(size), moment): FigureKey(SUDDEN, size, metric)
        for size in SIZES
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
    sudden, final = (_amount(guide, *(FigureKey(arm, size, _CLOSER.name) for size in SIZES)) for arm in (SUDDEN, FINAL))
    text = paragraph(
        "some tables stop the moment that a player goes out, and others give everybody one more turn",
        f"among ordinary players {names.at_tables(SIZES)}, whoever goes out wins or ties {sudden} holes in 100 "
        f"under the first rule, and {final} under the second",
    )
    return Finding(heading, text, [_endings_chart(guide, "endings", heading, SUDDEN, FINAL, "ordinary players")])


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
    five, six = (_cost(steps.at(arm=cover_key(limit).arm)) for limit in (5, 6))
    text = paragraph(
        "the study advises covering a face-down card with any five or less",
        f"{_AT_FOUR}, raising one player's limit to five {five}, and raising it again to six {six}",
    )
    keys = {f"Up to {spelled(limit)}": cover_key(limit) for limit in COVER_LIMITS}
    subtitle = "Strokes a hole lost to ordinary players by covering only with low cards, or to make a pair"
    return Finding(heading, text, [figures.labelled(guide.result, "covering", heading, keys, 0, subtitle)])


def _seats(guide: GuideVerdicts) -> Finding:
    heading = _by_direction(
        guide.trend("seats"),
        "The last seat wins more holes than the first",
        "The first seat wins more holes than the last",
        "Does the seat matter?",
    )
    keys = {f"Seat {seat}": FigureKey(SUDDEN, USUAL_SIZE, "seat_win_share", seat) for seat in range(1, USUAL_SIZE + 1)}
    first, *_, last = (_amount(guide, key) for key in keys.values())
    strokes = guide.trend("seat-strokes")
    edge = f"against the table's mean, moving first {_cost(strokes)}" if strokes.gaps else ""
    text = paragraph(
        f"{_AT_FOUR}, the first seat wins {first} holes in 100, and the last {last}",
        edge,
        "the deal moves round to share that out",
    )
    subtitle = f"Share of holes won from each seat, {_AT_FOUR}"
    return Finding(heading, text, [figures.labelled(guide.result, "seats", heading, keys, axis=subtitle)])


def _nine(guide: GuideVerdicts) -> Finding:
    turns, score = (amount([guide.nine_over_six(name).value or 0], _RATIO) for name in ("turns", "hole_score"))
    heading = f"A hole of nine-card Golf takes {turns} times as many turns"
    text = paragraph(
        f"{_AT_FOUR}, it also scores {score} times as much",
        f"a column needs three alike, so {_row(guide, 'cancelled-nine')} layouts in 100 cancel one, against "
        f"{_row(guide, 'cancelled-six')} with six cards",
    )
    waiting = _habit(guide, "never-wait-nine")
    title = f"In nine-card Golf, never waiting for a match {_cost(waiting)}"
    return Finding(heading, text, [_habits_chart(guide, "nine-card-habits", title, "nine", USUAL_SIZE)])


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
    return Finding(heading, text, [_endings_chart(guide, "experts", title, *arms, "experts")], [table])


def _endings_chart(guide: GuideVerdicts, name: str, title: str, sudden: str, final: str, who: str) -> Chart:
    keys = {
        (names.size_label(size), label): FigureKey(arm, size, _CLOSER.name)
        for size in SIZES
        for label, arm in (("Sudden ending", sudden), ("Final round", final))
    }
    subtitle = f"Share of holes that whoever goes out wins or ties, among {who}"
    return figures.labelled(guide.result, name, title, keys, axis=subtitle)


def _habits_chart(guide: GuideVerdicts, name: str, title: str, game: str, players: int) -> Chart:
    habits = [each for each in claims().values() if each.is_habit_cost and (each.game, each.players) == (game, players)]
    habits.sort(key=lambda claim: -(guide.result.estimates[claim.key].value or 0))
    keys = {sentence(habit_of(claim)): claim.key for claim in habits}
    subtitle = f"Strokes a hole that one changed habit loses to the player opposite, {_AT_FOUR}"
    return figures.labelled(guide.result, name, title, keys, 0, subtitle)


def _habit(guide: GuideVerdicts, row: str) -> Trend:
    return Trend.of(guide.trend("habits").gaps, [claims()[row].key])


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
