"""The report of `sheet`: its answer, its findings and its data."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.common.text import counted, listed
from golfstat.report.numbers import amount, plural
from golfstat.report.parts import SCORING, Finding, Page, Report
from golfstat.rules.effects import rules_without_effect
from golfstat.rules.prose import departures, describe
from golfstat.seasons import charts, tables, wording
from golfstat.seasons.season import Season
from golfstat.sheets.game import WrittenGame

_MOST_GAMES_CHARTED = 12
_MOST_GAMES_LISTED = 200
_MOST_WARNINGS = 12


def season_report(season: Season) -> Report:
    games, last = season.games, len(season.games) - 1
    told = rules_without_effect(list(dict.fromkeys(game.rules for game in games)))
    told += [warning for game in games for warning in game.warnings]
    rest = f"There are {len(told) - _MOST_WARNINGS:,} more warnings, which --format json lists."
    caution = "" if season.overall else "; real scores may vary more"
    in_play = [tables.totals(season, last)] if last and last in season.chances else []
    return Report(
        title="Who won, and was it luck?" if not last and games[0].is_finished else "Who is ahead, and is it luck?",
        setting=listed(dict.fromkeys(game.rules.form.title for game in games)),
        preface=wording.understood(season),
        answer=_answer(season),
        scope=f"{SCORING} Luck is judged by computer models of equal skill{caution}.",
        sample=f"{counted(season.sample, 'simulated game')}{' for each' if last else ''}, seed {season.seed}.",
        summary=[tables.standings(season) if season.overall else tables.totals(season, 0), *in_play],
        warnings=told if len(told) <= _MOST_WARNINGS + 1 else [*told[:_MOST_WARNINGS], rest],
        lay_out=partial(_page, season),
        rules=partial(_rules_played, games),
        fields=partial(_fields, season, told),
        records=partial(_records, season),
    )


def _answer(season: Season) -> str:
    if not (lead := season.overall):
        return f"{wording.result(season.games[0], season.leads[0])}. {_verdict(season, 0)}".strip()
    skill = "" if season.is_clear(lead) and len(lead.leaders) == 1 else f"{wording.skill(season)}."
    return " ".join(filter(None, [f"{wording.overall(season, lead)}.", wording.luck(season, lead), skill]))


def _verdict(season: Season, index: int) -> str:
    """Whether the lead in one game is more than luck and, if it is unfinished, the leader's chance."""
    chance = f"{wording.best_chance(season, index)}." if index in season.chances else ""
    return f"{wording.luck(season, season.leads[index])} {chance}".strip()


def _page(season: Season) -> Page:
    games, indexes = season.games, range(len(season.games))
    if not season.overall:
        chart = charts.game(season, 0, wording.result(games[0], season.leads[0]))
        return Page(
            chart, [*([_chances(season)] if season.chances else []), _placings(season)], tables.hole_by_hole(games[0])
        )
    return Page(
        charts.standings(season, wording.overall(season, season.overall)),
        [_skill(season), *(_game(season, at) for at in indexes[-_MOST_GAMES_CHARTED:])],
        [
            each
            for at in indexes[-_MOST_GAMES_LISTED:]
            for each in (tables.totals(season, at), *tables.hole_by_hole(games[at]))
        ],
    )


def _skill(season: Season) -> Finding:
    assert season.differences_by_luck
    heading, often, count = wording.skill(season), wording.in_100(season.differences_by_luck), len(season.games)
    who = f"equal {season.strategy} players"
    text = f"Among {who}, luck alone leaves the standings this uneven in {often} such series in 100."
    text += "" if season.skill_differs else " More games might show a difference."
    text += f" The last {_MOST_GAMES_CHARTED} games follow." if count > _MOST_GAMES_CHARTED else ""
    text += f" The full tables have the last {_MOST_GAMES_LISTED}." if count > _MOST_GAMES_LISTED else ""
    return Finding(heading, text, [charts.history(season, heading)])


def _game(season: Season, index: int) -> Finding:
    game = season.games[index]
    text = f"{_verdict(season, index)} The scores are from {game.place}.".strip()
    heading = f"Game {index + 1:,}: {wording.result(game, season.leads[index])}"
    return Finding(heading, text, [] if game.totals_alone else [charts.game(season, index, heading)])


def _chances(season: Season) -> Finding:
    leaders = season.games[0].winners
    heading = f"{leaders[0]} has the best chance" if len(leaders) == 1 else "The leaders have the best chances"
    text = f"The game was played on from these scores {season.sample:,} times, by equal {season.strategy} players."
    return Finding(heading, text, [charts.chances(season, 0, heading)])


def _placings(season: Season) -> Finding:
    beaten, game = season.beaten[0], season.games[0]
    best, worst = (pick(beaten, key=game.gross.__getitem__) for pick in (min, max))
    highest, lowest = (amount([beaten[name].value or 0], wording.RATE) for name in (best, worst))
    total, who = "gross total" if game.adjustments else "total", f"{season.strategy} players"
    heading = f"The best {total} beats {highest} simulated total{plural(highest)} in 100"
    text = f"Those are the totals of {who} at a table like this one. The worst here beats {lowest} in 100."
    return Finding(heading, text, [] if game.totals_alone else [charts.placings(season, 0, heading)])


def _rules_played(games: Sequence[WrittenGame]) -> dict[str, dict[str, str]]:
    """The first game's rules in words, then what the first game of each other kind does otherwise."""
    kinds = {(game.rules.model_dump_json(), len(game.scores)): game for game in reversed(games)}.values()
    first = describe(games[0].rules, [len(games[0].scores)])
    others = {game.place: describe(game.rules, [len(game.scores)]) for game in reversed(kinds)}
    return {games[0].place: first} | {
        f"{place}: the same, except": departures(told, first) for place, told in others.items() if told != first
    }


def _records(season: Season) -> pl.DataFrame:
    """A row for each player in each game."""
    rows = [
        {"game": number, "sheet": game.place, "name": name, "holes": game.holes, "total": total}
        | {"winner": name in game.winners, "finished": game.is_finished}
        | beaten[name].fields
        for number, (game, beaten) in enumerate(zip(season.games, season.beaten, strict=True), start=1)
        for name, total in game.totals.items()
    ]
    return pl.DataFrame(rows).rename({"value": "better_than"})


def _fields(season: Season, warnings: list[str]) -> dict[str, Any]:
    leads = [*enumerate(season.leads, start=1), *([(None, season.overall)] if season.overall else [])]
    by_luck = season.differences_by_luck
    return {
        "command": "sheet",
        "seed": season.seed,
        "strategy": season.strategy,
        "understood": wording.understood(season),
        "answer": _answer(season),
        "warnings": warnings,
        "games": [_game_fields(game, season.chances.get(index)) for index, game in enumerate(season.games)],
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


def _game_fields(game: WrittenGame, chances: dict[str, Estimate] | None) -> dict[str, Any]:
    return (
        {"totals": game.totals, "winners": game.winners, "holes": game.holes or None, "finished": game.is_finished}
        | {"scores": game.scores, "gross": game.gross, "adjustments": game.adjustments}
        | ({"chances": {name: chance.fields for name, chance in chances.items()}} if chances else {})
        | {"sheet": game.place, "rules": game.rules.model_dump()}
    )
