"""Sentences about the games on some score sheets."""

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.common.text import counted, listed, quoted, signed, spelled
from golfstat.report.numbers import amount, plural, upper_bound
from golfstat.report.statements import paragraph
from golfstat.seasons.season import Season
from golfstat.seasons.standings import Lead
from golfstat.sheets.game import WrittenGame

RATE, STROKES = METRICS["closer_win_rate"], METRICS["hole_score"]  # any rate and any score: they are written alike

_MOST_NAMES = 4
_MOST_PASSED_OVER = 6
_SELDOM = 0.005  # below this, a chance is told by the top of its interval


def understood(season: Season) -> str:
    """What was read, where the names were, and what was applied or passed over."""
    games, origins = season.games, dict.fromkeys(game.origin for game in season.games)
    totals_alone = sum(bool(game.totals_alone) for game in games)
    read = f"Read {counted(len(games), 'game')} and {counted(season.standings.height, 'player')}"
    if totals_alone:
        read += ", as totals alone" if totals_alone == len(games) else f" ({totals_alone:,} as totals alone)"
    if tabs := [quoted(tab) for tab in dict.fromkeys(origin.tab for origin in origins) if tab]:
        read += f" from the tab{'s' if len(tabs) > 1 else ''} {listed(tabs, most=_MOST_PASSED_OVER)}"
    shapes = listed(dict.fromkeys(origin.shape for origin in origins), "or")
    sources = listed(dict.fromkeys(origin.names_from for origin in origins), most=_MOST_NAMES)
    applied = dict.fromkeys(label for game in games for labels in game.adjustments.values() for label in labels)
    passed_over = dict.fromkeys(heading for origin in origins for heading in origin.passed_over)
    lists = {"Applied": applied, "Passed over": passed_over}
    told = [f"{what}: {listed(map(quoted, each), most=_MOST_PASSED_OVER)}." for what, each in lists.items() if each]
    return " ".join([f"{read}, with {shapes} and the names in {sources}.", *told])


def result(game: WrittenGame, lead: Lead) -> str:
    """Who won or leads a game. It starts with a name, which keeps the case that it was written in."""
    best = signed(min(game.totals.values())) + (" net" if game.adjustments else "")
    planned = f" of {game.holes_planned}" if game.holes_planned else ""
    after = "" if game.is_finished else f" after {counted(game.holes, 'hole')}{planned}"
    if len(lead.leaders) > 1:
        return f"{_names(lead.leaders)} share the {'win' if game.is_finished else 'lead'} on {best}{after}"
    margin = counted(int(lead.margin), "stroke")
    return f"{lead.leaders[0]} {'wins' if game.is_finished else 'leads'} on {best}{after}, by {margin}"


def overall(season: Season, lead: Lead) -> str:
    count = len(season.games)
    over = f"Over {spelled(count) if count < 1000 else f'{count:,}'} games"
    if len(lead.leaders) > 1:
        return f"{over}, {_names(lead.leaders)} share the lead"
    margin = amount([lead.margin], STROKES)
    measure = "" if season.all_met_alike else ", each set against their own tables"
    second = season.standings["name"][1]
    return f"{over}, {lead.leaders[0]} leads {second} by {margin} stroke{plural(margin)} a hole{measure}"


def luck(season: Season, lead: Lead) -> str:
    """Whether a lead is more than luck. It is empty for a shared lead."""
    if len(lead.leaders) > 1:
        return ""
    who, chance = f"equal {season.strategy} players", in_100(lead.by_luck)
    if lead is season.overall:
        often = f"two {who} end up so far apart in {chance} such series in 100"
    else:
        often = f"among {who}, somebody leads by as much in {chance} games in 100"
    if season.is_clear(lead):
        return paragraph(f"that is more than luck would explain: {often}")
    if season.is_rare(lead) and lead is not season.overall:
        return paragraph(often, "that is rare, but with so many games looked at it may be luck")
    if season.is_rare(lead):
        return paragraph(often, "that is rare, but among several players it may be luck")
    return paragraph(f"that may be luck: {often}")


def skill(season: Season) -> str:
    """The verdict on whether the players differ, as a heading."""
    if any(game.adjustments for game in season.games):
        return f"After the adjustments, the players {'differ' if season.skill_differs else 'do not clearly differ'}"
    return "The players differ in skill" if season.skill_differs else "These games show no clear difference in skill"


def best_chance(season: Season, index: int) -> str:
    """How likely a leader of an unfinished game is to win it."""
    chances = season.chances[index]
    name = season.games[index].winners[0]
    chance = chances[name]
    often = (
        f"at least {100 - float(upper_bound(100 * (1 - (chance.low or 0)))):g}" if chance.value == 1 else in_100(chance)
    )
    return f"From here {name} wins {often} games in 100, if all play on as {season.strategy} players"


def in_100(chance: Estimate) -> str:
    value = chance.value or 0
    return f"at most {upper_bound(100 * (chance.high or 1))}" if value < _SELDOM else amount([value], RATE)


def _names(players: list[str]) -> str:
    return listed(players) if len(players) <= _MOST_NAMES else f"{len(players)} players"
