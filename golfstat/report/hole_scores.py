"""The score card of a game in play, and why a score on it is not just the sum of a player's cards."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from golfstat.common.text import signed
from golfstat.game.events import HoleEnded
from golfstat.game.wording import doing
from golfstat.rules.model import Rules

_EARLY_ENDS = {"stock": "The stock ran out, so the hole ended.", "limit": "The turn limit was met, so the hole ended."}


class ScoreLine(NamedTuple):
    """One player's part of the score card."""

    name: str
    holes: list[tuple[str, str]]  # each score, and "penalty" or "bonus" if it includes one
    total: str
    leads: bool


def score_card(holes: Sequence[HoleEnded], names: Mapping[int, str], rules: Rules) -> list[ScoreLine]:
    totals = holes[-1].totals if holes else dict.fromkeys(names, 0)
    return [
        ScoreLine(
            name,
            [(signed(hole.scores[player]), _stake(hole, player, rules)) for hole in holes],
            signed(totals[player]),
            bool(holes) and totals[player] == min(totals.values()),
        )
        for player, name in names.items()
    ]


def _stake(hole: HoleEnded, player: int, rules: Rules) -> str:
    """Whether a player's score includes the closer's "penalty" or "bonus". It is empty for any other score."""
    change = hole.scores[player] - hole.layout_scores[player] if player == hole.closer else 0
    if change > 0 and rules.closer_penalty != "none":
        return "penalty"
    return "bonus" if change < 0 and rules.closer_bonus else ""


def _why(hole: HoleEnded, player: int, rules: Rules) -> str:
    """The rule that gave a player a fixed score."""
    if rules.kamikaze in hole.scores.values():
        return "by the rules"
    if player != hole.closer:
        return "with the lowest hand"
    is_lowest = hole.layout_scores[player] == min(hole.layout_scores.values())
    return rules.form.say("as the {closer} with the lowest cards" if is_lowest else "as a beaten {closer}")


def score_notes(hole: HoleEnded, names: Mapping[int, str], rules: Rules) -> Iterator[str]:
    if hole.end in _EARLY_ENDS:
        yield _EARLY_ENDS[hole.end]
    for player, name in names.items():
        cards, score = hole.layout_scores[player], hole.scores[player]
        scores = f"{doing(name, 'score')} {signed(score)}"
        if stake := _stake(hole, player, rules):
            yield f"{name} {scores}: {signed(cards)} in cards, and a {stake} of {abs(score - cards)}."
        elif score != cards:
            yield f"{name} {doing(name, 'hold')} {signed(cards)} in cards, and {_why(hole, player, rules)} {scores}."
        if player in hole.halved:
            falls = f"{doing(name, 'fall')} back to {hole.totals[player]}"
            yield f"{name} {doing(name, 'reach')} exactly {rules.play_to}, and {falls}."
