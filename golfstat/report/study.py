"""The report of `study`: a guide to the game, and then each published figure beside ours."""

from collections import Counter

from golfstat.analysis.metrics import METRICS
from golfstat.analysis.published import HABITS, Claim, Verdict
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.study import (
    USUAL_SIZE,
    CheckedClaim,
    GuideVerdicts,
    checked_claims,
    claims_frame,
    is_whole_study,
)
from golfstat.common.text import counted, listed, sentence
from golfstat.report import numbers, study_guide, tables
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.numbers import Cell
from golfstat.report.parts import Finding, Page, Report, TextTable
from golfstat.report.run import how_a_hole_ends, run_report
from golfstat.report.statements import paragraph
from golfstat.report.tables import CellRow
from golfstat.rules.games import FORMS

_USES = {"fit": "Fitted", "check": "Not fitted"}
_VERDICTS: dict[Verdict, tuple[str, str]] = {
    "agrees": ("agrees with ours", "agree with ours"),
    "close": ("is close", "are close"),
    "differs": ("differs", "differ"),
}
_FITTING = (
    "The study's own player is not public, so ordinary is a reconstruction, fitted to the rows so marked. The other "
    "rows were in view when its form was chosen, so they are no test of prediction."
)
_ENOUGH_GAMES = 100_000
_RARE, _MANY_HOLES = "reshuffle_rate", 100_000


def report(result: RunAnalysis) -> Report:
    checked, guide = checked_claims(result), GuideVerdicts(result) if is_whole_study(result) else None
    if guide and not guide.is_published:
        return _of_our_own_game(guide)
    about = "The published study is a web article on Golf, whose figures are measured again here."
    tally, unsettled = _tally(checked), sum(not each.is_settled for each in checked)
    too_small = f"This run is too small to settle {unsettled} of the {counted(len(checked), 'verdict')}."
    more = "100k" if result.games < _ENOUGH_GAMES else str(5 * result.games)

    def page() -> Page:
        described, misses = (
            [_verdicts(checked, described=True)],
            _chart_of_misses(result, checked, is_brief=bool(guide)),
        )
        rows = [[each.claim.id, f"{each.ours.n:,}"] for each in checked]
        samples = TextTable(["Row", "Sample"], [rows], title="What each row was measured on")
        if not guide:
            return Page(misses, [Finding("What each row measures", _FITTING, tables=described)], [samples])
        findings = [*study_guide.findings(guide), Finding(sentence(tally), _FITTING, [misses], described)]
        return Page(study_guide.main_chart(guide), findings, [study_guide.other_claims(guide), samples])

    return run_report(
        result,
        title="Which habits lose at Golf?" if guide else "Do the published figures hold?",
        answer=paragraph(study_guide.headline(guide), tally)
        if guide
        else paragraph(f"among ordinary players, {tally}"),
        background=f"{about} Two cards of a rank in a column cancel. {how_a_hole_ends(result.plan)}",
        table=_verdicts(checked, described=False),
        page=page,
        warnings=[f"{too_small} Add --games {more}."] if unsettled else [],
        fields=lambda: {"claims": claims_frame(result).to_dicts()} | (study_guide.fields(guide) if guide else {}),
        records=claims_frame,
    )


def _of_our_own_game(guide: GuideVerdicts) -> Report:
    result, facts = guide.result, guide.result.run.manifest.facts
    return run_report(
        result,
        title=f"Which habits lose at {guide.rules.form.title}?",
        answer=paragraph(study_guide.headline(guide), *study_guide.remarks(guide)),
        background=how_a_hole_ends(result.plan),
        table=study_guide.habits_table(guide),
        page=lambda: Page(study_guide.main_chart(guide), study_guide.findings(guide)),
        fields=lambda: {"mean_card": guide.mean_card, **facts},
    )


def _tally(checked: list[CheckedClaim]) -> str:
    counts = Counter(each.verdict for each in checked)
    parts = [
        f"{counts[verdict]} {words[counts[verdict] > 1]}" for verdict, words in _VERDICTS.items() if counts[verdict]
    ]
    return f"of {counted(len(checked), 'figure')} in the published study, {listed(parts)}"


def _by_use(checked: list[CheckedClaim]) -> dict[str, list[CheckedClaim]]:
    groups = {word: [each for each in checked if each.claim.use == use] for use, word in _USES.items()}
    return {word: rows for word, rows in groups.items() if rows}


def _verdicts(checked: list[CheckedClaim], described: bool) -> TextTable:
    def row(each: CheckedClaim) -> CellRow:
        what = [_description(each.claim)] if described else []
        return [each.claim.id, *what, _published(each.claim), _ours(each), each.verdict]

    groups = [list(map(row, rows)) for rows in _by_use(checked).values()]
    header = ["Row", *(["What it measures"] if described else []), "Published", "Ours", "Verdict"]
    note = "Four play six-card Golf with the sudden ending, unless a row says otherwise." if described else _FITTING
    return tables.figure_table(header, groups, labels=len(header) - 3, headings=list(_by_use(checked)), note=note)


def _chart_of_misses(result: RunAnalysis, checked: list[CheckedClaim], is_brief: bool) -> Chart:
    points = [
        Point(
            "",
            each.claim.id if is_brief else _description(each.claim),
            each.miss,
            f"{numbers.figure(each.ours, METRICS[each.claim.metric])} against {_published(each.claim)}",
            "" if each.verdict == "agrees" else each.verdict,
            group=word,
        )
        for word, rows in _by_use(checked).items()
        for each in rows
    ]
    panel = Panel("", points, "", "Ours less the study's, in tolerances", "dots", reference=0, band=1)
    subtitle = "How far each figure is from the study's, among ordinary players; those in the shaded band agree"
    return Chart("misses", sentence(_tally(checked)), "", [panel], claims_frame(result), subtitle=subtitle)


def _ours(checked: CheckedClaim) -> Cell:
    """Reshuffles are too rare to show as a percentage, so they are counted in 100,000 holes."""
    if checked.claim.metric == _RARE:
        return Cell(checked.ours.scaled(_MANY_HOLES), METRICS["holes_per_game"])
    return Cell(checked.ours, METRICS[checked.claim.metric])


def _published(claim: Claim) -> str:
    if claim.metric == _RARE:
        return f"{claim.published * _MANY_HOLES:g} in {_MANY_HOLES:,}"
    metric = METRICS[claim.metric]
    scale, unit = numbers.scale_of(metric), "%" if metric.is_rate else ""
    return f"{scale * claim.published:g}{unit}" + (f" ±{scale * claim.plus_minus:g}" if claim.plus_minus else "")


def _description(claim: Claim) -> str:
    figure = METRICS[claim.metric].title + (" from the first seat" if claim.seat else "")
    if claim.challenger:
        habit = FORMS[claim.game].say(HABITS[claim.challenger])
        figure = f"Cost of {habit}" if claim.is_habit_cost else f"Racer: {figure.lower()}"
    details = [
        "" if claim.players == USUAL_SIZE else f"{claim.players} players",
        "" if claim.game == "six" else f"{claim.game} cards",
        "" if claim.ending == "sudden" else "final round",
    ]
    return ", ".join(filter(None, [figure, *details]))
