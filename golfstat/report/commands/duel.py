"""The report of `duel`: what one player's habit costs."""

from dataclasses import replace
from functools import cached_property

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.verdicts.duel import COST, against_even_share, costs, idle_habits, never_changed_a_score
from golfstat.analysis.verdicts.trend import Trend
from golfstat.report import numbers, tables
from golfstat.report.charts import figures
from golfstat.report.charts.model import Chart
from golfstat.report.run_report import RunReport
from golfstat.report.summary import Finding
from golfstat.report.text_table import TextTable
from golfstat.report.wording import names
from golfstat.report.wording.amounts import upper_bound
from golfstat.report.wording.statements import Clause, measured, paragraph, state_trend, where
from golfstat.rules.text import sentence
from golfstat.runs.plan import Table


def cost_in_words(cost: Estimate, clear: bool) -> str:
    """`loses 2.44 ±0.02 strokes a hole`, with its interval, for where no table follows."""
    if cost.value is None or cost.low is None or cost.high is None:
        return "plays too few games to measure"
    if clear:
        return f"{'loses' if cost.value > 0 else 'gains'} {numbers.size(cost, COST)} a hole"
    return f"shows no clear gain or loss ({numbers.change(cost, COST)} strokes a hole)"


class DuelsReport(RunReport):
    """What the reports of a duel, a sweep and a league share."""

    @cached_property
    def costs(self) -> Trend:
        return costs(self.result)

    @property
    def scope(self) -> str:
        return (
            "One player sits among the others, and each game is played once from every position on the same deals. "
            "Fewer strokes are better. The players are computer models, not records of people."
        )

    def warnings(self) -> list[str]:
        idle = [
            f"With {key.players} players, {key.arm} never changed a score. That habit may not come into play here: "
            "see 'golfstat strategies'."
            for key in idle_habits(self.result)[:1]
        ]
        return super().warnings() + idle

    def outcome_cells(self, table: Table) -> list[numbers.Cell]:
        """The challenger's cost, share of games and share of holes closed."""
        cost = FigureKey.at(table, COST.name)
        shares = (FigureKey.at(table, metric, player=1) for metric in ("game_win_share", "close_rate"))
        return [tables.gap_cell(cost, self.costs.gaps[cost]), *(tables.figure_cell(self.result, key) for key in shares)]

    @property
    def outcome_header(self) -> list[str]:
        return ["Strokes lost a hole", "Games won", METRICS["close_rate"].title_in(self.plan.form)]


class DuelReport(DuelsReport):
    @property
    def title(self) -> str:
        return f"What does {self._habit} cost?" if self._habit else f"How does {self._player} do among {self.who}?"

    @property
    def scope(self) -> str:
        challenger = self.plan.arms[0].strategies[0]
        about = "" if self._habit else names.summary(challenger, self.plan.form)
        return f"About {challenger.name}: {about} {super().scope}" if about else super().scope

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
            tiny = "that is real but tiny" if self.costs.is_tiny else self._games_won()
            return paragraph(self.in_setting(first), *rest, tiny)
        if self.costs.direction == "unmeasured":
            return paragraph(f"{place}, too few games were played to measure {self._subject}")
        if all(gap.reach == 0 for gap in gaps):
            return paragraph(self.in_setting(f"{place}, {self._player} comes out exactly level"))
        never = "it never changed a score" if all(map(never_changed_a_score, gaps)) else ""
        bound = f"any difference is under {upper_bound(self.costs.bound)} strokes a hole"
        return paragraph(self.in_setting(f"{place}, {self._subject} brings no clear gain or loss"), never, bound)

    def main_table(self) -> TextTable:
        rows: list[tables.CellRow] = [
            [names.size_label(table.players), *self.outcome_cells(table)] for table in self.plan.tables
        ]
        return tables.figure_table(
            ["", *self.outcome_header], [rows], note=tables.CLEAR_NOTE if self.costs.clear else ""
        )

    def main_chart(self) -> Chart:
        verbs = ("gains strokes", "costs strokes" if self._habit else "loses strokes")
        title = _heading(self._subject, self.costs, verbs, "brings no clear gain or loss")
        subtitle = f"Strokes lost a hole by {self._player} among {self.who}; below 0 is a gain"
        return figures.labelled(self.result, "strokes-lost", title, self._keys(COST.name), 0, subtitle)

    def findings(self) -> list[Finding]:
        plan, player = self.plan, self._player
        wins, closes = (against_even_share(self.result, metric) for metric in ("game_win_share", "close_rate"))
        games = _heading(
            player,
            wins,
            ("wins less than its share of games", "wins more than its share of games"),
            "shows no clear edge in games won",
        )
        opposite = self._level("head_to_head", "it beats the player opposite in {amount} game{s} in 100", player=None)
        often = tuple(plan.form.say(f"{{goes_out}} {way} often than the others") for way in ("less", "more"))
        closing = _heading(
            player, closes, (often[0], often[1]), plan.form.say("shows no clear difference in {going_out}")
        )
        closed = self._level("close_rate", "it is the one who {goes_out} in {amount} hole{s} in 100")
        return [
            Finding(
                games,
                paragraph(f"{where(plan, wins.gaps)}, {opposite}", "a tie counts half"),
                [self._share_chart("games-won", games, "game_win_share", "games won")],
            ),
            Finding(
                closing,
                paragraph(f"{where(plan, closes.gaps)}, {closed}{self._even_share}"),
                [self._share_chart("goes-out", closing, "close_rate", "holes ended")],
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
        size, *others = self.plan.players
        return "" if others else f", where an even share is {100 / size:.0f}"

    def _games_won(self) -> str:
        """Left out unless the cost is the same way round at every table, and so leaves room for more figures."""
        if not self.costs.is_everywhere:
            return ""
        return self._level("game_win_share", "such a player wins {amount} game{s} in 100") + self._even_share

    def _keys(self, metric: str, player: int | None = None) -> dict[str, FigureKey]:
        return {
            names.size_label(table.players): FigureKey.at(table, metric, player=player) for table in self.plan.tables
        }

    def _level(self, metric: str, template: str, player: int | None = 1) -> str:
        found = measured(self.result.estimates, self._keys(metric, player).values())
        return Clause(self.plan.form, METRICS[metric], template).of_levels(list(found.values()))

    def _share_chart(self, name: str, title: str, metric: str, what: str) -> Chart:
        subtitle = f"Share of {what} by {self._player} among {self.who}"
        return figures.labelled(self.result, name, title, self._keys(metric, player=1), axis=subtitle)


def _heading(subject: str, trend: Trend, falls_or_rises: tuple[str, str], unclear: str) -> str:
    if trend.direction == "mixed":
        return sentence(f"{subject} {falls_or_rises[0]} at some tables, and {falls_or_rises[1]} at others")
    if not trend.clear:
        return sentence(f"{subject} {unclear}")
    somewhere = "" if trend.is_everywhere else "at some tables, "
    tiny = ", by a tiny amount" if trend.is_tiny else ""
    return sentence(f"{somewhere}{subject} {falls_or_rises[trend.direction == 'rises']}{tiny}")
