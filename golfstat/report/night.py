"""What there is to say about the games on some score sheets."""

from dataclasses import replace
from itertools import combinations
from typing import Any

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.night import Lead, Night
from golfstat.analysis.student import LEVEL
from golfstat.report import numbers
from golfstat.report.account import Account
from golfstat.report.chart import Chart, Panel, Point
from golfstat.report.grid import Grid
from golfstat.report.story import Section
from golfstat.rules.prose import departures, describe
from golfstat.rules.text import counted, listed, signed
from golfstat.sheets.game import WrittenGame

_RATE = METRICS["closer_win_rate"]  # any rate: they are all written alike
_MOST_GAMES_CHARTED = 12


class NightStory(Account):
    def __init__(self, night: Night) -> None:
        self.night, self.games = night, night.games
        self.who = f"{night.strategy} players"

    @property
    def title(self) -> str:
        games = listed(dict.fromkeys(game.rules.form.title for game in self.games))
        return f"{counted(len(self.games), 'game')} of {games}"

    @property
    def answer(self) -> str:
        lead = self.night.overall
        if not lead:
            share = self.night.beaten[0][self.games[0].winners[0]]
            return f"{self.outcome(0)} That total is better than {_rate(share)} of {self.who}."
        over = f"Over {counted(len(self.games), 'game')}"
        if len(lead.leaders) > 1:
            return f"{over}, {listed(lead.leaders)} share the lead."
        margin = f"{lead.margin:.2f}" if lead.margin >= 0.01 else "under 0.01"
        return f"{over}, {lead.leaders[0]} leads by {margin} strokes a hole. {self._luck(lead, 'such series')}"

    def outcome(self, index: int) -> str:
        game, lead = self.games[index], self.night.leads[index]
        best, after = signed(min(game.totals.values())), ""
        if not game.is_finished:
            after = f" after {counted(game.holes, 'hole')}" + f" of {game.holes_planned}" * bool(game.holes_planned)
        if len(lead.leaders) > 1:
            return f"{listed(lead.leaders)} share the {'win' if game.is_finished else 'lead'} on {best}{after}."
        margin = counted(int(lead.margin), "stroke")
        won = f"{lead.leaders[0]} {'wins' if game.is_finished else 'leads'} on {best}{after}, by {margin}."
        return f"{won} {self._luck(lead, 'games')}"

    def _luck(self, lead: Lead, among: str) -> str:
        chance = f"Among equal {self.who}, somebody leads by that much or more in {_rate(lead.by_luck)} of {among}"
        if self.night.is_clear(lead):
            return f"{chance}, so that is more than their luck would explain."
        if lead.by_luck.high is None or lead.by_luck.high > LEVEL:
            return f"{chance}, so it may be luck."
        return f"{chance}: rare, but with so many leads looked at it may be luck."

    def table(self, index: int) -> Grid:
        game, beaten = self.games[index], self.night.beaten[index]
        rows = [
            [name, signed(total), _decimal(total / game.holes), _rate(beaten[name])]
            for name, total in sorted(game.totals.items(), key=lambda player: player[1])
        ]
        title = f"{game.place}: {counted(game.holes, 'hole')} of {game.rules.form.title}"
        header = ["", "Total", "Per hole", f"Better than this share of {self.who}"]
        return Grid(header, [rows], title=title, note=self.outcome(index) * bool(self.night.overall))

    def standings(self) -> list[Grid]:
        rows = [
            [
                f"{row['rank']}. {row['name']}",
                str(row["games"]),
                f"{round(row['wins'], 2):g}",
                signed(row["strokes"]),
                _decimal(row["strokes_a_hole"]),
                _decimal(row["against_table"], "+"),
            ]
            for row in self.night.standings.iter_rows(named=True)
        ]
        header = ["", "Games", "Wins", "Strokes", "Per hole", "Against the table"]
        note = "Ranked by strokes a hole against the mean of the tables that each sat at. Tied players share a win."
        return [Grid(header, [rows], title="Standings", note=note)] * bool(self.night.overall)

    def summary(self) -> list[Grid]:
        return [*self.standings(), *map(self.table, range(len(self.games)))]

    @property
    def footnote(self) -> str:
        return (
            f"Each game is set among {counted(self.night.sample, 'simulated game')} with its rules, holes and number "
            f"of players, seed {self.night.seed}. ± gives the 95% interval. Real players' scores may vary more "
            "than simulated ones."
        )

    def warnings(self) -> list[str]:
        twins = (pair for pair in combinations(self.games, 2) if pair[0].scores == pair[1].scores)
        doubled = [f"{first.place} and {second.place} have the same scores, and both count." for first, second in twins]
        return [warning for game in self.games for warning in game.warnings] + doubled[:1]

    def sections(self) -> list[Section]:
        return [
            Section(
                game.place,
                [self._race(index), self._placings(index)] if index < _MOST_GAMES_CHARTED else [],
                [self.outcome(index)] * bool(self.night.overall),
                [replace(self.table(index), title="Totals", note=""), _hole_by_hole(game)],
            )
            for index, game in enumerate(self.games)
        ]

    def rules_played(self) -> dict[str, dict[str, str]]:
        """The first game's in words, then what each other does otherwise."""
        first, *others = (describe(game.rules, [len(game.scores)]) for game in self.games)
        others_told = {
            f"{game.place}: the same, except": departures(told, first)
            for game, told in zip(self.games[1:], others, strict=True)
            if told != first
        }
        return {self.games[0].place: first} | others_told

    def _race(self, index: int) -> Chart:
        progress = self.games[index].progress
        means = [sum(totals) / len(totals) for totals in zip(*progress.values(), strict=True)]
        points = [
            Point(name, hole, Estimate(total - mean, None, None, 1), _decimal(total - mean, "+"))
            for name, totals in progress.items()
            for hole, (total, mean) in enumerate(zip(totals, means, strict=True), start=1)
        ]
        panel = Panel("", points, "Hole", "Strokes against the table", "steps", reference=0)
        caption = "Each total so far, less the table's mean. Lower is better."
        return Chart(f"race-{index}", "How the game went", caption, [panel], pl.DataFrame(), series_are_arms=False)

    def _placings(self, index: int) -> Chart:
        points = [
            Point(name, name, share, _rate(share), _rate(share)) for name, share in self.night.beaten[index].items()
        ]
        panel = Panel("", points, "", "Simulated totals beaten, %", "rows", scale=100, reference=0.5)
        caption = f"The share of {self.who} with a higher total. The dashed line is a middling one."
        title = "Among simulated players"
        return Chart(f"placings-{index}", title, caption, [panel], pl.DataFrame(), series_are_arms=False)

    def records(self) -> pl.DataFrame:
        """The CSV: a row for each player in each game."""
        return pl.DataFrame(
            [
                {"game": number, "sheet": game.place, "name": name, "holes": game.holes, "total": total}
                | {"winner": name in game.winners, "finished": game.is_finished}
                | _fields(beaten[name], "better_than")
                for number, (game, beaten) in enumerate(zip(self.games, self.night.beaten, strict=True), start=1)
                for name, total in game.totals.items()
            ]
        )

    def json_fields(self) -> dict[str, Any]:
        night = self.night
        leads = [*enumerate(night.leads, start=1), *([(None, night.overall)] if night.overall else [])]
        return {
            "command": "sheet",
            "seed": night.seed,
            "strategy": night.strategy,
            "answer": self.answer,
            "warnings": self.warnings(),
            "games": [
                {"totals": game.totals, "winners": game.winners, "holes": game.holes, "finished": game.is_finished}
                | {"scores": game.scores, "sheet": game.place, "rules": game.rules.model_dump()}
                for game in self.games
            ],
            "standings": night.standings.to_dicts(),
            "better_than": [
                {"game": number, "name": name} | _fields(share)
                for number, beaten in enumerate(night.beaten, start=1)
                for name, share in beaten.items()
            ],
            "leads": [
                {"game": number, "leaders": lead.leaders, "margin": lead.margin, "clear": night.is_clear(lead)}
                | _fields(lead.by_luck)
                for number, lead in leads
            ],
        }


def _hole_by_hole(game: WrittenGame) -> Grid:
    holes = [[str(hole), *map(signed, row)] for hole, row in enumerate(zip(*game.scores.values(), strict=True), 1)]
    return Grid(["Hole", *game.scores], [holes, [["Total", *map(signed, game.totals.values())]]], title="Hole by hole")


def _fields(estimate: Estimate, value: str = "value") -> dict[str, Any]:
    return {value: estimate.value, "low": estimate.low, "high": estimate.high, "n": estimate.n}


def _rate(estimate: Estimate) -> str:
    return numbers.figure(estimate, _RATE)


def _decimal(value: float, sign: str = "") -> str:
    return f"{round(value, 2) or 0.0:{sign * bool(round(value, 2))}.2f}".replace("-", "−")
