"""Moves in words and as data."""

from collections.abc import Mapping
from typing import Any

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.common.text import listed
from golfstat.engine.actions import DRAW, FLIP, PLACE, REFUSE, SLOT_MASK, TAKE
from golfstat.experiments.advise import Advice
from golfstat.report import numbers
from golfstat.report.text_table import TextTable

_STROKES = METRICS["strokes_lost"]


def in_words(action: int, card: str) -> str:
    """`card` is the one held, or the pile's top."""
    slot = (action & SLOT_MASK) + 1
    return {
        DRAW: "draw from the stock",
        TAKE: f"take the {card} for slot {slot}",
        PLACE: f"put the {card} in slot {slot}",
        REFUSE: f"refuse the {card}",
        FLIP: f"refuse the {card} and turn slot {slot}",
    }[action & ~SLOT_MASK]


def strokes(loss: Estimate) -> str:
    return numbers.figure(loss, _STROKES)


def verdict(moves: Mapping[str, Estimate]) -> str:
    best, *others = moves
    rivals = [name for name in others if (moves[name].low or 0) <= 0]
    if rivals:
        return f"The best measured is to {best}, but it cannot be told from: {listed(rivals, 'or')}."
    return f"Best: {best}. The next best, to {others[0]}, loses {strokes(moves[others[0]])} strokes."


def named(advice: Advice) -> dict[str, Estimate]:
    return {in_words(action, advice.rules.deck.names[advice.card]): loss for action, loss in advice.moves.items()}


def advice_table(advice: Advice) -> TextTable:
    moves = named(advice)
    rows = [[name, strokes(loss) if index else "best"] for index, (name, loss) in enumerate(moves.items())]
    note = (
        f"Each move was played out on the same {next(iter(moves.values())).n:,} guesses at the unseen cards, by "
        f"{advice.policy} players, with seed {advice.seed}. ± gives the 95% interval. Slots count row by row from 1."
    )
    return TextTable(["Move", "Strokes lost"], [rows], note=note)


def advice_fields(advice: Advice) -> dict[str, Any]:
    moves = []
    for action, loss in advice.moves.items():
        verb, slot = action & ~SLOT_MASK, (action & SLOT_MASK) + 1
        where = {"slot": slot if verb in (TAKE, PLACE) else None, "flip": slot if verb == FLIP else None}
        found = {"loss": loss.value, "low": loss.low, "high": loss.high, "n": loss.n}
        moves.append({"source": "pile" if verb == TAKE else "stock"} | where | found)
    return {
        "command": "advise",
        "seed": advice.seed,
        "strategy": advice.policy,
        "rules": advice.rules.model_dump(),
        "moves": moves,
    }
