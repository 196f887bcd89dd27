"""Which slots of an open form's layout are interchangeable, so that a move in one is the same as in another."""

from collections import Counter
from collections.abc import Sequence

from golfstat.rules.model import Rules
from golfstat.rules.unused_rules import useful_bonuses


def same_slots(rules: Rules, layout: Sequence[object]) -> list[int]:
    """For each slot, counting from 0, the first that is just like it. Face-down cards must all be written alike."""
    roles = [(card, _surroundings(rules, layout, slot)) for slot, card in enumerate(layout)]
    return list(map(roles.index, roles))


def _surroundings(rules: Rules, layout: Sequence[object], slot: int) -> object:
    """All that matters about where a slot lies."""
    column = slot % rules.form.columns
    if rules.pairs != "column":
        return slot if rules.pairs == "lines" else None
    return column if "square" in useful_bonuses(rules) else Counter(layout[column :: rules.form.columns])
