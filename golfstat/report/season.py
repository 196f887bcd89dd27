"""The report of `sheet`: how the games on some score sheets went."""

from itertools import combinations
from typing import Any

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.season import Lead, Season
from golfstat.common.text import counted, listed, signed, spelled
from golfstat.report import numbers
from golfstat.report.charts.figures import bars
from golfstat.report.charts.model import Chart, Panel, Point
from golfstat.report.numbers import Cell, decimal
from golfstat.report.summary import SCORING, Finding, Summary
from golfstat.report.tables import CellRow, figure_table
from golfstat.report.text_table import TextTable
from golfstat.report.wording.amounts import amount, plural, upper_bound
from golfstat.report.wording.statements import paragraph
from golfstat.rules.prose import departures, describe
from golfstat.sheets.game import WrittenGame

_RATE, _STROKES = METRICS["closer_win_rate"], METRICS["hole_score"]  # any rate and any score: they are written alike
_MOST_GAMES_CHARTED = 12
_MOST_GAMES_NOTED = 5
_MOST_NAMES = 4
_SELDOM = 0.005  # below this, a chance is told by the top of its interval


class SeasonReport(Summary):
    def __init__(self, season: Season) -> None:
        self.season, self.games = season, season.games
        self.who = f"{season.strategy} players"

    @property
    def title(self) -> str:
        return "Who is ahead, and is it luck?" if self.season.overall else "Who won, and was it luck?"

    @property
    def answer(self) -> str:
        lead = self.season.overall
        if not lead:
            return self.outcome(0)
        return f"{self._overall(lead)}. {self._luck(lead, 'such series')}".strip()

    @property
    def setting(self) -> str:
        return listed(dict.fromkeys(game.rules.form.title for game in self.games))

    @property
    def scope(self) -> str:
        return f"{SCORING} Luck is judged by computer models of equal skill; real scores may vary more."

    @property
    def sample(self) -> str:
        each = " for each" if len(self.games) > 1 else ""
        return f"{counted(self.season.sample, 'simulated game')}{each}, seed {self.season.seed}."

    def outcome(self, index: int) -> str:
        """Who won one game, and whether the lead is more than luck."""
        return f"{self._result(index)}. {self._luck(self.season.leads[index], 'games')}".strip()

    def main_table(self) -> TextTable:
        return self._standings(self.season.overall) if self.season.overall else self.table(0)

    def main_chart(self) -> Chart:
        lead = self.season.overall
        if not lead:
            return self._race(0)
        rows = self.season.standings.select("name", "against_table", "holes").iter_rows()
        standings = {("", name): Estimate(strokes, None, None, holes) for name, strokes, holes in rows}
        subtitle = "Strokes a hole, above or below the average of those they played with; lower is better"
        return bars("standings", self._overall(lead), subtitle, standings, _STROKES, signed=True)

    def findings(self) -> list[Finding]:
        if not self.season.overall:
            return [self._placings()]
        return [
            Finding(
                f"Game {index + 1}: {self._result(index)}",
                f"{self._luck(self.season.leads[index], 'games')} The scores are from {game.place}.".strip(),
                [self._race(index)],
            )
            for index, game in enumerate(self.games[:_MOST_GAMES_CHARTED])
        ]

    def tables(self) -> list[TextTable]:
        if not self.season.overall:
            return [_hole_by_hole(self.games[0])]
        return [table for index, game in enumerate(self.games) for table in (self.table(index), _hole_by_hole(game))]

    def table(self, index: int) -> TextTable:
        """The totals of one game."""
        game, beaten = self.games[index], self.season.beaten[index]
        rows: list[CellRow] = [
            [name, signed(total), decimal(total / game.holes, 2), Cell(beaten[name], _RATE)]
            for name, total in sorted(game.totals.items(), key=lambda player: player[1])
        ]
        title = f"{game.place}: {counted(game.holes, 'hole')} of {game.rules.form.title}"
        header = ["", "Total", "Per hole", f"Better than this share of {self.who}"]
        return figure_table(header, [rows], title=title, note=_chance_note(self.season.leads[index]))

    def warnings(self) -> list[str]:
        twins = (pair for pair in combinations(self.games, 2) if pair[0].scores == pair[1].scores)
        doubled = [f"{first.place} and {second.place} have the same scores, and both count." for first, second in twins]
        return [warning for game in self.games for warning in game.warnings] + doubled[:1]

    def rules_played(self) -> dict[str, dict[str, str]]:
        """The first game's rules in words, then what each other game does otherwise."""
        first, *others = (describe(game.rules, [len(game.scores)]) for game in self.games)
        others_told = {
            f"{game.place}: the same, except": departures(told, first)
            for game, told in zip(self.games[1:], others, strict=True)
            if told != first
        }
        return {self.games[0].place: first} | others_told

    def records(self) -> pl.DataFrame:
        """A row for each player in each game."""
        return pl.DataFrame(
            [
                {"game": number, "sheet": game.place, "name": name, "holes": game.holes, "total": total}
                | {"winner": name in game.winners, "finished": game.is_finished}
                | beaten[name].fields
                for number, (game, beaten) in enumerate(zip(self.games, self.season.beaten, strict=True), start=1)
                for name, total in game.totals.items()
            ]
        ).rename({"value": "better_than"})

    def json_fields(self) -> dict[str, Any]:
        season = self.season
        leads = [*enumerate(season.leads, start=1), *([(None, season.overall)] if season.overall else [])]
        return {
            "command": "sheet",
            "seed": season.seed,
            "strategy": season.strategy,
            "answer": self.answer,
            "warnings": self.warnings(),
            "games": [
                {"totals": game.totals, "winners": game.winners, "holes": game.holes, "finished": game.is_finished}
                | {"scores": game.scores, "sheet": game.place, "rules": game.rules.model_dump()}
                for game in self.games
            ],
            "standings": season.standings.to_dicts(),
            "better_than": [
                {"game": number, "name": name} | share.fields
                for number, beaten in enumerate(season.beaten, start=1)
                for name, share in beaten.items()
            ],
            "leads": [
                {"game": number, "leaders": lead.leaders, "margin": lead.margin, "clear": season.is_clear(lead)}
                | lead.by_luck.fields
                for number, lead in leads
            ],
        }

    def _result(self, index: int) -> str:
        """It starts with a name, which keeps the case that it was written in."""
        game, lead = self.games[index], self.season.leads[index]
        best, planned = signed(min(game.totals.values())), f" of {game.holes_planned}" if game.holes_planned else ""
        after = "" if game.is_finished else f" after {counted(game.holes, 'hole')}{planned}"
        if len(lead.leaders) > 1:
            return f"{_names(lead.leaders)} share the {'win' if game.is_finished else 'lead'} on {best}{after}"
        margin = counted(int(lead.margin), "stroke")
        return f"{lead.leaders[0]} {'wins' if game.is_finished else 'leads'} on {best}{after}, by {margin}"

    def _overall(self, lead: Lead) -> str:
        over = f"Over {spelled(len(self.games))} games"
        if len(lead.leaders) > 1:
            return f"{over}, {_names(lead.leaders)} share the lead"
        return f"{over}, {lead.leaders[0]} leads the next player by {amount([lead.margin], _STROKES)} strokes a hole"

    def _luck(self, lead: Lead, what: str) -> str:
        """Empty for a shared lead."""
        if len(lead.leaders) > 1:
            return ""
        chance, reach = lead.by_luck.value or 0, lead.by_luck.high or 1
        how_often = f"at most {upper_bound(100 * reach)}" if chance < _SELDOM else amount([chance], _RATE)
        often = f"among equal {self.who}, somebody leads by as much in {how_often} {what} in 100"
        if self.season.is_clear(lead):
            return paragraph(f"that is more than luck would explain: {often}")
        if self.season.is_rare(lead):
            return paragraph(often, "that is rare, but with so many leads looked at it may be luck")
        return paragraph(f"that may be luck: {often}")

    def _standings(self, lead: Lead) -> TextTable:
        rows = [
            [
                f"{row['rank']}. {row['name']}",
                str(row["games"]),
                f"{round(row['wins'], 2):g}",
                signed(row["strokes"]),
                decimal(row["strokes_a_hole"], 2),
                decimal(row["against_table"], 2, signed=True),
            ]
            for row in self.season.standings.iter_rows(named=True)
        ]
        noted = self.games if len(self.games) <= _MOST_GAMES_NOTED else []
        notes = [
            "Ranked by strokes a hole against the mean of the tables that each sat at. Tied players share a win.",
            _chance_note(lead),
            *(f"{game.place}: {self._result(index)}." for index, game in enumerate(noted)),
        ]
        header = ["", "Games", "Wins", "Strokes", "Per hole", "Against the table"]
        return TextTable(header, [rows], title="Standings", note=" ".join(filter(None, notes)))

    def _race(self, index: int) -> Chart:
        points = [
            Point(name, hole, Estimate(gap, None, None, 1), decimal(gap, 1, signed=True))
            for name, gaps in self.season.race(index).items()
            for hole, gap in enumerate(gaps, start=1)
        ]
        panel = Panel("", points, "Hole", "Strokes", "steps", reference=0)
        subtitle = "Each total so far, above or below the table's average; lower is better"
        return Chart(f"race-{index}", self._result(index), "", [panel], pl.DataFrame(), subtitle=subtitle)

    def _placings(self) -> Finding:
        beaten = self.season.beaten[0]
        best, worst = (pick(beaten, key=self.games[0].totals.__getitem__) for pick in (min, max))
        highest, lowest = (amount([beaten[name].value or 0], _RATE) for name in (best, worst))
        heading = f"The best total beats {highest} simulated total{plural(highest)} in 100"
        text = f"Those are the totals of {self.who} at a table like this one. The worst here beats {lowest} in 100."
        shares = {("", name): share for name, share in beaten.items()}
        return Finding(
            heading,
            text,
            [bars("placings-0", heading, "Share of simulated totals that each player beats", shares, _RATE)],
        )


def _names(players: list[str]) -> str:
    return listed(players) if len(players) <= _MOST_NAMES else f"{len(players)} players"


def _chance_note(lead: Lead) -> str:
    if len(lead.leaders) > 1:
        return ""
    return f"Equal players give so large a lead {numbers.figure(lead.by_luck, _RATE)} of the time."


def _hole_by_hole(game: WrittenGame) -> TextTable:
    holes = [[str(hole), *map(signed, row)] for hole, row in enumerate(zip(*game.scores.values(), strict=True), 1)]
    totals = [["Total", *map(signed, game.totals.values())]]
    return TextTable(["Hole", *game.scores], [holes, totals], title="Hole by hole")
