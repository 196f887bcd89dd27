"""What the table wants: bounds on a profile's figures, and at most one goal. They put the candidates in order."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from golfstat.analysis.estimate import Estimate
from golfstat.choosing.profile import HABITS, TRAITS, Profile
from golfstat.common.errors import InputError, option, option_with
from golfstat.common.text import fold, number, pick, plain, quoted

_WISH = re.compile(r"(?P<trait>[\w\s-]+?)\s*(?P<sign>[<>≤≥]=?|=[<>]?)\s*(?P<target>.+?)\s*(?P<unit>%|min(ute)?s?)?")
_EXAMPLES = "minutes<=20, comebacks>=30% or novice_wins=max"


@dataclass(frozen=True)
class Wish:
    text: str  # in its standard spelling
    trait: str
    way: int  # 1 if more is wanted, and −1 if less
    limit: float | None = None  # None for the goal

    def shortfall(self, figure: Estimate, lean: float = 0) -> float:
        """How far a figure falls short, as a share of the limit. For the goal, lower is better.

        `lean` is the benefit of the doubt that it gets, in half-widths of its interval.
        """
        if figure.value is None:
            return math.inf
        value = figure.value + self.way * lean * (figure.reach or 0)
        if self.limit is None:
            return -self.way * value
        return max(self.way * (self.limit - value), 0) / (abs(self.limit) or 1)

    def is_met(self, profile: Profile, lean: float = 0) -> bool:
        return not self.shortfall(profile.figures[self.trait], lean)

    def is_too_close(self, profile: Profile) -> bool:
        """Whether the limit lies within the figure's interval."""
        return self.is_met(profile, 1) and not self.is_met(profile, -1)


class Standing(NamedTuple):
    """Where a candidate ranks. Lower is better, and earlier fields count first."""

    missed: int
    shortfall: float
    dullness: int  # 1 if a dull habit seems to pay, and 2 if it clearly does
    goal: float  # with no goal, the bounds that are not clearly met
    strangeness: tuple[int, float]


@dataclass(frozen=True)
class Wishes:
    bounds: tuple[Wish, ...]
    goal: Wish | None

    @property
    def each(self) -> tuple[Wish, ...]:
        return (*self.bounds, *filter(None, [self.goal]))

    def missed_by(self, profile: Profile) -> list[Wish]:
        return [wish for wish in self.bounds if not wish.is_met(profile)]

    def standing(self, profile: Profile, lean: float = 0) -> Standing:
        misses = [wish.shortfall(profile.figures[wish.trait], lean) for wish in self.bounds]
        close_calls = sum(not wish.is_met(profile, lean - 1) for wish in self.bounds)
        goal = self.goal.shortfall(profile.figures[self.goal.trait], lean) if self.goal else close_calls
        gains = (profile.figures[habit] for habit in HABITS)
        seems_dull = any((gain.value or 0) > lean * (gain.reach or 0) for gain in gains)
        dullness = seems_dull + (seems_dull and bool(profile.pays))
        return Standing(sum(map(bool, misses)), sum(misses), dullness, goal, profile.candidate.strangeness)


def read_wishes(texts: Sequence[str]) -> Wishes:
    wishes = list(dict.fromkeys(_read_wish(part) for text in texts for part in re.split(r",\s*(?=[^\W\d])", text)))
    bounds, goals = ([wish for wish in wishes if (wish.limit is None) == is_goal] for is_goal in (False, True))
    if len(goals) > 1:
        raise InputError(
            f"Only one max or min can rank the candidates, and {goals[0].text} and {goals[1].text} are two. "
            "Make one of them a bound."
        )
    for least, most in ((low, high) for low in bounds for high in bounds if low.trait == high.trait):
        if least.way > most.way and (least.limit or 0) >= (most.limit or 0):
            raise InputError(f"The wishes {least.text} and {most.text} contradict each other: they leave no room.")
    return Wishes(tuple(bounds), goals[0] if goals else None)


def _read_wish(typed: str) -> Wish:
    text = plain(typed).strip().strip("\"'").lower()
    match, given = _WISH.fullmatch(text), option_with("want", quoted(typed))
    if not match:
        hint = " Put it in quotes, or the shell takes < and > for itself." if fold(text) in map(fold, TRAITS) else ""
        raise InputError(f"Cannot read {given}. Write it as {_EXAMPLES}.{hint}")
    name, sign, target = pick(match["trait"], TRAITS, f"figure in {option('want')}:"), match["sign"], match["target"]
    if sign == "=" and target in ("max", "min"):
        return Wish(f"{name}={target}", name, 1 if target == "max" else -1)
    value, is_rate, is_percent = number(target), TRAITS[name].metric.is_rate, match["unit"] == "%"
    if sign == "=" or value is None or (match["unit"] and not (is_rate if is_percent else name == "minutes")):
        example = "30%" if is_rate else "20" if name == "minutes" else "0.5"
        raise InputError(f"Cannot read {given}. Write {name}<={example}, {name}>={example}, {name}=max or {name}=min.")
    limit, way = float(value / 100 if is_percent else value), -1 if set(sign) & set("<≤") else 1
    if name == "minutes" and limit <= 0:
        raise InputError(f"In {given}, minutes must be above 0.")
    if is_rate and not 0 <= limit <= 1:
        raise InputError(f"In {given}, {name} is a share from 0% to 100%. Write it as 30% or 0.3.")
    shown = f"{100 * limit:g}%" if is_rate else f"{limit:g}"
    return Wish(f"{name}{'>=' if way > 0 else '<='}{shown}", name, way, limit)
