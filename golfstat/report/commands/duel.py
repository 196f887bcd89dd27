"""The report of `duel`: what one player's habit costs."""

from dataclasses import replace

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figure_key import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.verdicts.duel import COST, against_even_share, cost_name, never_changed_a_score
from golfstat.analysis.verdicts.trend import Trend
from golfstat.common.text import sentence
from golfstat.report import numbers, tables
from golfstat.report.charts import figures
from golfstat.report.charts.model import Chart
from golfstat.report.commands.challenger_base import LUCK_NOTE, ChallengerReport
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.report.wording.amounts import upper_bound
from golfstat.report.wording.statements import Clause, paragraph, somewhere, state_trend, where
from golfstat.strategies.catalog import PARAMETERS


def cost_in_words(cost: Estimate, clear: bool) -> str:
    """`loses 2.44 ±0.02 strokes a hole`, with its interval, for where no table follows."""
    if cost.value is None or cost.low is None or cost.high is None:
        return "plays too few games to measure"
    if clear:
        return f"{'loses' if cost.value > 0 else 'gains'} {numbers.size(cost, COST)} a hole"
    return f"shows no clear gain or loss ({numbers.change(cost, COST)} strokes a hole)"


class DuelReport(ChallengerReport):
    @property
    def title(self) -> str:
        return f"What does {self._habit} cost?" if self._habit else f"How does {self._player} do among {self.who}?"

    @property
    def background(self) -> str:
        challenger = self.plan.arms[0].strategies[0]
        if self._habit:
            meanings = " ".join(PARAMETERS[name].meaning for name in names.changed_parameters(challenger))
            return f"The habit: {meanings} {super().background}"
        about = names.summary(challenger, self.plan.form)
        return f"About {challenger.name}: {about} {super().background}" if about else super().background

    @property
    def answer(self) -> str:
        known = {key: gap for key, (gap, _) in self.costs.gaps.items() if key not in self.costs.unmeasured}
        place, gaps = where(self.plan, known or self.costs.gaps), known.values()
        if self.costs.clear:
            verb = "costs" if self._habit else "loses"
            clause = Clause(
                self.plan.form, COST, "{who} {way} {amount} stroke{s} a hole", ("gains", verb), "{way} {amount}"
            )
            first, *rest = state_trend(self.plan, replace(clause, values={"who": self._subject}), self.costs)
            remark = "that is real but tiny" if self.costs.is_tiny else self._games_won()
            return paragraph(self.in_setting(first), remark, *rest)
        if self.costs.direction == "unmeasured":
            return paragraph(f"{place}, too few games were played to measure a gain or a loss")
        if all(gap.reach == 0 for gap in gaps):
            return paragraph(self.in_setting(f"{place}, {self._player} comes out exactly level"))
        never = "it never changed a score" if all(map(never_changed_a_score, gaps)) else ""
        bound = f"any difference is under {upper_bound(self.costs.bound)} strokes a hole"
        return paragraph(self.in_setting(f"{place}, {self._subject} brings no clear gain or loss"), never, bound)

    def main_table(self) -> TextTable:
        rows: list[tables.CellRow] = [
            [names.size_label(table.players), *self.outcome_cells(table)] for table in self.plan.tables
        ]
        header, notes = ["", *self.outcome_header], [tables.CLEAR_NOTE] if self.costs.clear else []
        if self.plan.arms[0].luck_adjusted:
            header, notes = [*header[:2], "As scored", *header[2:]], [LUCK_NOTE, *notes]
            plain = [tables.figure_cell(self.result, key) for key in self._keys(COST.name).values()]
            rows = [[*row[:2], cell, *row[2:]] for row, cell in zip(rows, plain, strict=True)]
        return tables.figure_table(header, [rows], note=" ".join(notes))

    def main_chart(self) -> Chart:
        verbs = ("gains strokes", "costs strokes" if self._habit else "loses strokes")
        title = _heading(self._subject, self.costs, verbs, "brings no clear gain or loss")
        subtitle = f"Extra strokes a hole that {self._player} scores among {self.who}; more is worse"
        return figures.labelled(self.result, "strokes-lost", title, self._keys(cost_name(self.plan)), 0, subtitle)

    def findings(self) -> list[Finding]:
        return [
            self._share("game_win_share", "games-won", "wins", "it wins {amount} {way} game{s} in 100", "games won"),
            self._share(
                "close_rate", "goes-out", "{goes_out}", "it {goes_out} in {amount} {way} hole{s} in 100", "holes ended"
            ),
        ]

    def tables(self) -> list[TextTable]:
        return [tables.every_figure(self.result, table) for table in self.plan.tables]

    @property
    def _habit(self) -> str:
        """The challenger's habit, if that is all that sets it apart from the field."""
        challenger, field = self.plan.arms[0].strategies
        return names.habits(challenger) if challenger.name == field.label else ""

    @property
    def _player(self) -> str:
        return names.one_player(self.plan.arms[0].strategies[0])

    @property
    def _subject(self) -> str:
        return self._habit or self._player

    @property
    def _even_share(self) -> str:
        shares = dict.fromkeys(f"{100 / size:.0f}" for size in (self.plan.players[-1], self.plan.players[0]))
        return f", where an even share is {' to '.join(shares)}"

    def _games_won(self) -> str:
        """Left out unless the cost is the same way round at every table, and so leaves room for more figures."""
        if not self.costs.is_everywhere:
            return ""
        shares = [self.result.estimates[key] for key in self._keys("game_win_share", player=1).values()]
        clause = Clause(self.plan.form, METRICS["game_win_share"], "such a player wins {amount} game{s} in 100")
        return clause.of_levels(shares) + self._even_share

    def _keys(self, metric: str, player: int | None = None) -> dict[str, FigureKey]:
        return {
            names.size_label(table.players): FigureKey.at(table, metric, player=player) for table in self.plan.tables
        }

    def _share(self, metric: str, chart_name: str, verb: str, template: str, what: str) -> Finding:
        """How the challenger's share of games won, or of holes ended, stands against an even share."""
        form, trend = self.plan.form, against_even_share(self.result, metric)
        ways = form.say(f"{verb} less often than the others"), form.say(f"{verb} more often than the others")
        heading = _heading(self._player, trend, ways, f"shows no clear edge in {what}")
        text = paragraph(
            *state_trend(self.plan, Clause(form, METRICS[metric], f"{template} than an even share"), trend)
        )
        subtitle = f"Share of {what} by {self._player} among {self.who}"
        chart = figures.labelled(self.result, chart_name, heading, self._keys(metric, player=1), axis=subtitle)
        return Finding(heading, text, [chart])


def _heading(subject: str, trend: Trend, falls_or_rises: tuple[str, str], unclear: str) -> str:
    if trend.direction == "mixed":
        return sentence(f"{subject} {falls_or_rises[0]} at some tables, and {falls_or_rises[1]} at others")
    if trend.direction == "unmeasured":
        return "Too few games were played to tell"
    if not trend.clear:
        return sentence(f"{subject} {unclear}")
    tiny = ", by a tiny amount" if trend.is_tiny else ""
    return sentence(f"{somewhere(trend)}{subject} {falls_or_rises[trend.direction == 'rises']}{tiny}")
