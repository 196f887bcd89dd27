"""The answer of `advise`, in words and as data."""

from collections.abc import Mapping
from typing import Any

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.common.text import listed
from golfstat.game.move_ranking import Advice, is_clearly_worse
from golfstat.game.wording import advised
from golfstat.report import numbers
from golfstat.report.text_table import TextTable

_STROKES = METRICS["strokes_lost"]


def strokes(loss: Estimate) -> str:
    return numbers.figure(loss, _STROKES)


def verdict(moves: Mapping[str, Estimate]) -> str:
    best, *others = moves
    rivals = [name for name in others if not is_clearly_worse(moves[name])]
    if rivals:
        return f"The best measured is to {best}, but it cannot be told from: {listed(rivals, 'or')}."
    return f"Best: {best}. The next best, to {others[0]}, loses {strokes(moves[others[0]])} strokes."


def named(advice: Advice) -> dict[str, Estimate]:
    card = advice.rules.deck.names[advice.card]
    return {advised(move, card, advice.rules, advice.has_drawn): loss for move, loss in advice.losses.items()}


def advice_table(advice: Advice) -> TextTable:
    moves = named(advice)
    rows = [[name, strokes(loss) if index else "best"] for index, (name, loss) in enumerate(moves.items())]
    note = (
        f"Each move was played out on the same {next(iter(moves.values())).n:,} guesses at the unseen cards, by "
        f"{advice.policy} players, with seed {advice.seed}. ± gives the 95% interval. Slots count row by row from 1."
    )
    return TextTable(["Move", "Strokes lost"], [rows], note=note)


def advice_fields(advice: Advice) -> dict[str, Any]:
    moves, sources = [], {"take": "pile", "knock": "knock", "flip": "stock" if advice.has_drawn else "flip"}
    for move, loss in advice.losses.items():
        where = {"slot": None, "flip": move.slot} if move.kind == "flip" else {"slot": move.slot, "flip": None}
        found = {"loss": loss.value, "low": loss.low, "high": loss.high, "n": loss.n}
        moves.append({"source": sources.get(move.kind, "stock")} | where | found)
    return {
        "command": "advise",
        "seed": advice.seed,
        "strategy": advice.policy,
        "rules": advice.rules.model_dump(),
        "moves": moves,
    }
