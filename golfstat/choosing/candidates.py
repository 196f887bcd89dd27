"""The candidates of `choose`: some arms or the built-in games, each with every combination of the varied rules."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from golfstat.common.errors import InputError, option
from golfstat.common.text import assignments, quoted
from golfstat.rules.arms import TypedArm, values_in
from golfstat.rules.effects import in_force
from golfstat.rules.games import FORMS
from golfstat.rules.model import Rules
from golfstat.rules.settings import Settings, as_assignments, flat_settings, overlaid, read_settings
from golfstat.runs.plan import BASE

MAX_CANDIDATES = 512


@dataclass(frozen=True)
class Candidate:
    name: str  # as an arm of `compare`
    rules: Rules
    strangeness: tuple[int, float]  # how many varied rules depart from the usual ones, and how far their numbers do


@dataclass(frozen=True)
class Field:
    candidates: list[Candidate]
    undealt: list[str]  # why each that cannot be dealt was left out
    twins: int  # those left out as the same game as an earlier one


def field_of(arms: Sequence[TypedArm], varied: Sequence[str], settings: Settings, players: int) -> Field:
    """With no arms, no game named and nothing varied, the candidates are the built-in games."""
    changes, must_deal = _combinations(varied, max(len(arms), 1)), bool(arms) and not varied
    if len(arms) == 1 and not varied:
        arms = [TypedArm(BASE, {}), *arms]
    elif not arms:
        is_open = not (varied or "game" in settings)
        arms = [TypedArm(game, {"game": game}) for game in FORMS] if is_open else [TypedArm(BASE, {})]
    games: dict[tuple[str, ...], Candidate] = {}
    undealt = []
    for arm, change in itertools.product(arms, changes):
        name = ",".join(as_assignments(overlaid(arm.settings, change))) if change else arm.name
        try:
            rules = Rules(**overlaid(settings, arm.settings, change))
            game = tuple(map(str, in_force(rules, [players]).items()))
        except InputError as error:
            undealt.append(f"{quoted(name)}: {error}")
            continue
        candidate = Candidate(name, rules, _strangeness(change, rules, overlaid(settings, arm.settings)))
        games[game] = min(games.get(game, candidate), candidate, key=lambda each: each.strangeness)
    if undealt and (must_deal or not games):
        raise InputError(f"{'In the arm' if must_deal else 'No candidate can be dealt. In'} {undealt[0]}")
    return Field(list(games.values()), undealt, len(arms) * len(changes) - len(games) - len(undealt))


def _combinations(varied: Sequence[str], arms: int) -> list[Settings]:
    pairs = [pair for text in varied for pair in assignments(text, with_lists=True)]
    choices = [[(key, value) for value in values_in(values, MAX_CANDIDATES + 1)] for key, values in pairs]
    if (count := arms * math.prod(map(len, choices))) > MAX_CANDIDATES:
        raise InputError(
            f"{option('vary')} gives {count:,} candidates or more, and choose takes up to {MAX_CANDIDATES}. "
            "Narrow a range, or give it a step, as in 0..20:5."
        )
    names = [next(iter(flat_settings(read_settings(each[:1]))), "") for each in choices]
    for name in (name for name in names if names.count(name) > 1):
        raise InputError(f"{option('vary')} names {name} twice. Give all its values at once, as in {name}=1,2,5.")
    return [read_settings(each) for each in itertools.product(*choices)]


def _strangeness(change: Settings, rules: Rules, under: Settings) -> tuple[int, float]:
    """It breaks ties toward the game that the table knows."""
    usual = flat_settings(dict(Rules(game=rules.game).model_dump()) | under) | {"game": rules.game}
    usual["holes"] = Rules().holes if usual.get("holes", "off") == "off" else usual["holes"]
    pairs = [(value, usual.get(key)) for key, value in flat_settings(change).items() if value != usual.get(key)]
    return len(pairs), sum(abs(new - old) for new, old in pairs if isinstance(new, int) and isinstance(old, int))
