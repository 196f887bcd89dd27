"""The report of `duel`: what one player's habit costs. A sweep and a league share some of its parts."""

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.analysis.verdicts.duel import (
    COST,
    against_even_share,
    cost_name,
    costs,
    idle_habits,
    never_changed_a_score,
)
from golfstat.analysis.verdicts.trend import Trend
from golfstat.common.text import sentence
from golfstat.report import names, numbers, tables
from golfstat.report.charts import figures
from golfstat.report.numbers import Cell, upper_bound
from golfstat.report.parts import Finding, Page, Report, TextTable
from golfstat.report.run import run_report
from golfstat.report.statements import Clause, paragraph, somewhere, state_trend, where
from golfstat.report.tables import CellRow
from golfstat.runs.plan import FigureKey, Plan, Table
from golfstat.strategies.catalog import PARAMETERS

_LUCK_NOTE = "The luck of the cards is taken out of its cost, which leaves the mean alone and narrows the interval."


def report(result: RunAnalysis) -> Report:
    plan, cost, (challenger, field) = result.plan, costs(result), result.plan.arms[0].strategies
    player, who = names.one_player(challenger), names.everybody(plan)
    habit = names.habits(challenger) if challenger.name == field.label else ""  # if that is all that sets it apart
    if habit:
        about = f"The habit: {' '.join(PARAMETERS[name].meaning for name in names.changed_parameters(challenger))} "
    else:
        about = f"About {challenger.name}: {summary} " if (summary := names.summary(challenger, plan.form)) else ""

    def page() -> Page:
        verbs = ("gains strokes", "costs strokes" if habit else "loses strokes")
        title = _heading(habit or player, cost, verbs, "brings no clear gain or loss")
        subtitle = f"Extra strokes a hole that {player} scores among {who}; more is worse"
        wins = _share(result, "game_win_share", "games-won", "wins", "wins {amount} {way} game{s}", "games won")
        closes = _share(
            result, "close_rate", "goes-out", "{goes_out}", "{goes_out} in {amount} {way} hole{s}", "holes ended"
        )
        chart = figures.labelled(result, "strokes-lost", title, _keys(plan, cost_name(plan)), 0, subtitle)
        return Page(chart, [wins, closes], [tables.every_figure(result, table) for table in plan.tables])

    return run_report(
        result,
        title=f"What does {habit} cost?" if habit else f"How does {player} do among {who}?",
        answer=_answer(result, cost, habit, player),
        background=about + how_a_duel_goes(plan),
        table=_table(result, cost),
        page=page,
        warnings=idle_habit_warnings(result),
    )


def how_a_duel_goes(plan: Plan) -> str:
    told = "One player plays differently from the rest, and takes every position in turn on the same deals."
    return f"{told} {_LUCK_NOTE}" if plan.arms[0].luck_adjusted else told


def idle_habit_warnings(result: RunAnalysis) -> list[str]:
    return [
        f"With {key.players} players, {key.arm} never changed a score. That habit may not come into play here: "
        "see 'golfstat strategies'."
        for key in idle_habits(result)[:1]
    ]


def outcome_header(plan: Plan) -> list[str]:
    cost = "Strokes lost, less luck" if plan.arms[0].luck_adjusted else "Strokes lost a hole"
    return [cost, "Games won", METRICS["close_rate"].title_in(plan.form)]


def outcome_cells(result: RunAnalysis, cost: Trend, table: Table) -> list[Cell]:
    """The challenger's cost, share of games and share of holes closed."""
    key = FigureKey.at(table, cost_name(result.plan))
    shares = (FigureKey.at(table, metric, player=1) for metric in ("game_win_share", "close_rate"))
    return [tables.gap_cell(key, cost.gaps[key]), *(tables.figure_cell(result, each) for each in shares)]


def cost_in_words(cost: Estimate, clear: bool) -> str:
    """`loses 2.44 ±0.02 strokes a hole`, with its interval, for where no table follows."""
    if cost.value is None or cost.low is None or cost.high is None:
        return "plays too few games to measure"
    if clear:
        return f"{'loses' if cost.value > 0 else 'gains'} {numbers.size(cost, COST)} a hole"
    return f"shows no clear gain or loss ({numbers.change(cost, COST)} strokes a hole)"


def _answer(result: RunAnalysis, cost: Trend, habit: str, player: str) -> str:
    plan, known = result.plan, {key: gap for key, (gap, _) in cost.gaps.items() if key not in cost.unmeasured}
    place, subject = where(plan, known or cost.gaps), habit or player
    if cost.clear:
        template, verbs = "{who} {way} {amount} stroke{s} a hole", ("gains", "costs" if habit else "loses")
        first, *rest = state_trend(
            plan, Clause(plan.form, COST, template, verbs, "{way} {amount}", {"who": subject}), cost
        )
        # Games won are left out unless the cost goes one way at every table, and so leaves room for more figures.
        remark = "that is real but tiny" if cost.is_tiny else _games_won(result) if cost.is_everywhere else ""
        return paragraph(names.in_setting(plan, first), remark, *rest)
    if cost.direction == "unmeasured":
        return paragraph(f"{place}, too few games were played to measure a gain or a loss")
    if all(gap.reach == 0 for gap in known.values()):
        return paragraph(names.in_setting(plan, f"{place}, {player} comes out exactly level"))
    never = "it never changed a score" if all(map(never_changed_a_score, known.values())) else ""
    bound = f"any difference is under {upper_bound(cost.bound)} strokes a hole"
    return paragraph(names.in_setting(plan, f"{place}, {subject} brings no clear gain or loss"), never, bound)


def _games_won(result: RunAnalysis) -> str:
    plan = result.plan
    shares = [result.estimates[key] for key in _keys(plan, "game_win_share", player=1).values()]
    clause = Clause(plan.form, METRICS["game_win_share"], "such a player wins {amount} game{s} in 100")
    even = dict.fromkeys(f"{100 / size:.0f}" for size in (plan.players[-1], plan.players[0]))
    return f"{clause.of_levels(shares)}, where an even share is {' to '.join(even)}"


def _table(result: RunAnalysis, cost: Trend) -> TextTable:
    plan = result.plan
    rows: list[CellRow] = [[names.size_label(each.players), *outcome_cells(result, cost, each)] for each in plan.tables]
    header, notes = ["", *outcome_header(plan)], [tables.CLEAR_NOTE] if cost.clear else []
    if plan.arms[0].luck_adjusted:
        header, notes = [*header[:2], "As scored", *header[2:]], [_LUCK_NOTE, *notes]
        plain = [tables.figure_cell(result, key) for key in _keys(plan, COST.name).values()]
        rows = [[*row[:2], cell, *row[2:]] for row, cell in zip(rows, plain, strict=True)]
    return tables.figure_table(header, [rows], note=" ".join(notes))


def _keys(plan: Plan, metric: str, player: int | None = None) -> dict[str, FigureKey]:
    return {names.size_label(table.players): FigureKey.at(table, metric, player=player) for table in plan.tables}


def _share(result: RunAnalysis, metric: str, chart_name: str, verb: str, how_often: str, what: str) -> Finding:
    """How the challenger's share of games won, or of holes ended, stands against an even share."""
    plan, trend = result.plan, against_even_share(result, metric)
    player = names.one_player(plan.arms[0].strategies[0])
    less, more = (plan.form.say(f"{verb} {way} often than the others") for way in ("less", "more"))
    heading = _heading(player, trend, (less, more), f"shows no clear edge in {what}")
    clause = Clause(plan.form, METRICS[metric], f"it {how_often} in 100 than an even share")
    subtitle = f"Share of {what} by {player} among {names.everybody(plan)}"
    chart = figures.labelled(result, chart_name, heading, _keys(plan, metric, player=1), axis=subtitle)
    return Finding(heading, paragraph(*state_trend(plan, clause, trend)), [chart])


def _heading(subject: str, trend: Trend, falls_or_rises: tuple[str, str], unclear: str) -> str:
    if trend.direction == "mixed":
        return sentence(f"{subject} {falls_or_rises[0]} at some tables, and {falls_or_rises[1]} at others")
    if trend.direction == "unmeasured":
        return "Too few games were played to tell"
    if not trend.clear:
        return sentence(f"{subject} {unclear}")
    tiny = ", by a tiny amount" if trend.is_tiny else ""
    return sentence(f"{somewhere(trend)}{subject} {falls_or_rises[trend.direction == 'rises']}{tiny}")
