"""`SeasonReport`: the answer, the findings and the data of `sheet`."""

from typing import Any

import polars as pl

from golfstat.analysis.season import Season
from golfstat.common.text import counted, listed
from golfstat.report.charts.model import Chart
from golfstat.report.season import charts, tables, wording
from golfstat.report.summary import SCORING, Finding, Summary
from golfstat.report.text_table import TextTable
from golfstat.report.wording.amounts import amount, plural
from golfstat.rules.prose import departures, describe
from golfstat.rules.unused_rules import rules_without_effect

_MOST_GAMES_CHARTED = 12
_MOST_GAMES_LISTED = 200
_MOST_WARNINGS = 12


class SeasonReport(Summary):
    def __init__(self, season: Season) -> None:
        self.season, self.games = season, season.games
        self.who = f"{season.strategy} players"

    @property
    def title(self) -> str:
        is_over = len(self.games) == 1 and self.games[0].is_finished
        return "Who won, and was it luck?" if is_over else "Who is ahead, and is it luck?"

    @property
    def preface(self) -> str:
        return wording.understood(self.season)

    @property
    def answer(self) -> str:
        season, lead = self.season, self.season.overall
        if not lead:
            return self.outcome(0)
        skill = "" if season.is_clear(lead) and len(lead.leaders) == 1 else f"{wording.skill(season)}."
        return " ".join(filter(None, [f"{wording.overall(season, lead)}.", wording.luck(season, lead), skill]))

    @property
    def setting(self) -> str:
        return listed(dict.fromkeys(game.rules.form.title for game in self.games))

    @property
    def scope(self) -> str:
        caution = "" if self.season.overall else "; real scores may vary more"
        return f"{SCORING} Luck is judged by computer models of equal skill{caution}."

    @property
    def sample(self) -> str:
        each = " for each" if len(self.games) > 1 else ""
        return f"{counted(self.season.sample, 'simulated game')}{each}, seed {self.season.seed}."

    def outcome(self, index: int) -> str:
        """Who won or leads one game, and whether the lead is more than luck."""
        return f"{wording.result(self.games[index], self.season.leads[index])}. {self._verdict(index)}".strip()

    def main_table(self) -> TextTable:
        return tables.standings(self.season) if self.season.overall else self.table(0)

    def summary(self) -> list[TextTable]:
        """The standings and, if the last game is still being played, that game."""
        last = len(self.games) - 1
        return [self.main_table(), *([self.table(last)] if last and last in self.season.chances else [])]

    def main_chart(self) -> Chart:
        season = self.season
        if season.overall:
            return charts.standings(season, wording.overall(season, season.overall))
        return charts.game(season, 0, wording.result(self.games[0], season.leads[0]))

    def findings(self) -> list[Finding]:
        if not self.season.overall:
            return [*map(self._chances, self.season.chances), self._placings()]
        return [self._skill(), *map(self._game, range(len(self.games))[-_MOST_GAMES_CHARTED:])]

    def tables(self) -> list[TextTable]:
        if not self.season.overall:
            return tables.hole_by_hole(self.games[0])
        listed_games = range(len(self.games))[-_MOST_GAMES_LISTED:]
        return [table for at in listed_games for table in (self.table(at), *tables.hole_by_hole(self.games[at]))]

    def table(self, index: int) -> TextTable:
        """The totals of one game."""
        return tables.totals(self.season, index)

    def warnings(self) -> list[str]:
        told = self._all_warnings()
        rest = f"There are {len(told) - _MOST_WARNINGS:,} more warnings, which --format json lists."
        return told if len(told) <= _MOST_WARNINGS + 1 else [*told[:_MOST_WARNINGS], rest]

    def rules_played(self) -> dict[str, dict[str, str]]:
        """The first game's rules in words, then what the first game of each other kind does otherwise."""
        kinds = {(game.rules.model_dump_json(), len(game.scores)): game for game in reversed(self.games)}.values()
        first = describe(self.games[0].rules, [len(self.games[0].scores)])
        others = {game.place: describe(game.rules, [len(game.scores)]) for game in reversed(kinds)}
        return {self.games[0].place: first} | {
            f"{place}: the same, except": departures(told, first) for place, told in others.items() if told != first
        }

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
        season, by_luck = self.season, self.season.differences_by_luck
        leads = [*enumerate(season.leads, start=1), *([(None, season.overall)] if season.overall else [])]
        return {
            "command": "sheet",
            "seed": season.seed,
            "strategy": season.strategy,
            "understood": self.preface,
            "answer": self.answer,
            "warnings": self._all_warnings(),
            "games": list(map(self._game_fields, range(len(self.games)))),
            "standings": season.standings.to_dicts(),
            "skill_differs": by_luck.fields | {"clear": season.skill_differs} if by_luck else None,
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

    def _game_fields(self, index: int) -> dict[str, Any]:
        game, chances = self.games[index], self.season.chances.get(index)
        return (
            {"totals": game.totals, "winners": game.winners, "holes": game.holes or None, "finished": game.is_finished}
            | {"scores": game.scores, "gross": game.gross, "adjustments": game.adjustments}
            | ({"chances": {name: chance.fields for name, chance in chances.items()}} if chances else {})
            | {"sheet": game.place, "rules": game.rules.model_dump()}
        )

    def _all_warnings(self) -> list[str]:
        idle = rules_without_effect(list(dict.fromkeys(game.rules for game in self.games)))
        return [*idle, *(warning for game in self.games for warning in game.warnings)]

    def _verdict(self, index: int) -> str:
        chance = f"{wording.best_chance(self.season, index)}." if index in self.season.chances else ""
        return f"{wording.luck(self.season, self.season.leads[index])} {chance}".strip()

    def _skill(self) -> Finding:
        season, heading = self.season, wording.skill(self.season)
        assert season.differences_by_luck
        often = wording.in_100(season.differences_by_luck)
        text = f"Among equal {self.who}, luck alone leaves the standings this uneven in {often} such series in 100."
        text += "" if season.skill_differs else " More games might show a difference."
        text += f" The last {_MOST_GAMES_CHARTED} games follow." if len(self.games) > _MOST_GAMES_CHARTED else ""
        text += f" The full tables have the last {_MOST_GAMES_LISTED}." if len(self.games) > _MOST_GAMES_LISTED else ""
        return Finding(heading, text, [charts.history(season, heading)])

    def _game(self, index: int) -> Finding:
        game = self.games[index]
        text = f"{self._verdict(index)} The scores are from {game.place}.".strip()
        heading = f"Game {index + 1:,}: {wording.result(game, self.season.leads[index])}"
        return Finding(heading, text, [] if game.totals_alone else [charts.game(self.season, index, heading)])

    def _chances(self, index: int) -> Finding:
        leaders = self.games[index].winners
        heading = f"{leaders[0]} has the best chance" if len(leaders) == 1 else "The leaders have the best chances"
        text = f"The game was played on from these scores {self.season.sample:,} times, by equal {self.who}."
        return Finding(heading, text, [charts.chances(self.season, index, heading)])

    def _placings(self) -> Finding:
        beaten, game = self.season.beaten[0], self.games[0]
        best, worst = (pick(beaten, key=game.gross.__getitem__) for pick in (min, max))
        highest, lowest = (amount([beaten[name].value or 0], wording.RATE) for name in (best, worst))
        total = "gross total" if game.adjustments else "total"
        heading = f"The best {total} beats {highest} simulated total{plural(highest)} in 100"
        text = f"Those are the totals of {self.who} at a table like this one. The worst here beats {lowest} in 100."
        return Finding(heading, text, [] if game.totals_alone else [charts.placings(self.season, 0, heading)])
