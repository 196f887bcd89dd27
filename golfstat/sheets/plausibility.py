"""How likely some numbers are as scores under the rules, as logarithms.

Scores are measured against a *deal*: the cards as they come. People may play far better or worse than any model, or
not quite these rules, so everything here is wide and has heavy tails.
"""

import functools
import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from golfstat.rules.model import Rules

_USUAL = 0.4  # the share of a deal that a table usually averages
_LEAST, _MOST = 0.2, 1.1  # experts score a little more than the one, and random play a little less than the other
_ODDEST_LEVEL = -8.0
_SKILLS = {0.15: 0.02, 0.4: 0.1, 0.7: 0.25, 1.0: 0.38, 1.5: 0.25}  # a player's mean against the table's, and its chance


@functools.lru_cache(maxsize=64)
def _deal(rules: Rules) -> tuple[float, float]:
    """The mean and the standard deviation of a deal's score."""
    cards = np.array(rules.pack_values)
    spread = max(math.sqrt(rules.form.slots * cards.var()), 1.0)
    return max(rules.form.slots * float(cards.mean()), spread), spread


def usual_holes(rules: Rules) -> float:
    return rules.holes if rules.holes != "off" else max(int(rules.play_to) / (_USUAL * _deal(rules)[0]), 1.0)


def holes_in(level: float, rules: Rules) -> float:
    """How many holes it takes to score so much, up to a game's."""
    return min(max(level / (_USUAL * _deal(rules)[0]), 1.0), usual_holes(rules))


def of_level(level: float, holes: float, rules: Rules) -> float:
    """That a table averages this much over so many holes. It is 0 for anything that some players do."""
    share = max(level / (holes * _deal(rules)[0]), 0.01)
    beyond = max(math.log(_LEAST / share), math.log(share / _MOST), 0.0)
    return max(-((beyond / 0.35) ** 2) / 2, _ODDEST_LEVEL)


def of_player(numbers: Sequence[int], level: float, holes: float, rules: Rules) -> float:
    """That one player scores these, each over so many holes, at a table that averages `level`."""
    (deal, spread), counts, by_skill = _deal(rules), Counter(numbers), []
    for skill, chance in _SKILLS.items():
        width = spread * math.sqrt(holes) * min(0.4 + 0.6 * abs(skill * level) / (holes * deal), 1.5)
        each = (
            count * (_student((number - skill * level) / width) - math.log(width)) for number, count in counts.items()
        )
        by_skill.append(math.log(chance) + sum(each))
    return float(np.logaddexp.reduce(by_skill))


def of_table(players: Sequence[Sequence[int]], rules: Rules) -> float:
    """That these are some players' scores for single holes."""
    level = fmean(number for own in players for number in own)
    return of_level(level, 1, rules) + sum(of_player(own, level, 1, rules) for own in players)


def of_anything(number: int) -> float:
    """That a column of no known meaning holds this. Each order of magnitude is about as likely as the next."""
    return -math.log(7 * (abs(number) + 3) * (10 if number < 0 else 1))


def _student(z: float) -> float:
    """The density of Student's t with four degrees of freedom."""
    return math.log(3 / 8) - 2.5 * math.log1p(z * z / 4)


@functools.lru_cache(maxsize=64)
def possible_scores(rules: Rules) -> range:
    """The scores that a hole could have, with generous room for any penalty or bonus."""
    values = [0, *rules.pack_values]
    lowest, highest = rules.most_cards * min(values), rules.most_cards * max(values)
    depends_on_cards = isinstance(rules.closer_penalty, str) and rules.closer_penalty != "none"
    penalty = rules.fixed_penalty + (highest if depends_on_cards else 0)
    sets = rules.form.columns // 2 * sum(rules.set_bonuses.values())
    fixed = [score for score in (rules.kamikaze, rules.closer_score, rules.lowest_score) if score != "off"]
    extras = (0, penalty, -rules.closer_bonus)
    return range(min([lowest + sets, *fixed]) + min(extras), max([highest, *fixed]) + max(extras) + 1)
