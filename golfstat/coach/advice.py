"""The answer of `advise`, in words and as data."""

from collections.abc import Mapping
from typing import Any

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.coach.playouts import Advice, is_clearly_worse
from golfstat.common.text import counted, listed, signed
from golfstat.game.move import Move
from golfstat.game.wording import advised
from golfstat.report import numbers
from golfstat.report.parts import Paragraph, Part, TextTable

_STROKES = METRICS["strokes_lost"]
_MOST_RIVALS = 3
_POWERS = {"peek": "peek", "spy": "spy", "swap": "swap", "look": "look-swap"}  # by the kind of move


def strokes(loss: Estimate) -> str:
    """An amount with its interval. An exact one has none."""
    return numbers.figure(loss, _STROKES) if loss.n else signed(round(loss.value or 0, 3))


def verdict(moves: Mapping[str, Estimate]) -> str:
    best, *others = moves
    rivals = [name for name in others if not is_clearly_worse(moves[name])]
    if rivals and not moves[best].n:
        return f"Best: {listed([best, *rivals], 'or')}. They are worth exactly the same."
    if rivals:
        return f"The best measured is to {best}, but it cannot be told from: {listed(rivals, 'or')}."
    return f"Best: {best}. The next best, to {others[0]}, loses {strokes(moves[others[0]])} strokes."


def verdict_for_the_game(advice: Advice) -> str:
    losses = named(advice)
    chances = {name: advice.chance_after(moves[0]) for name, (moves, _) in zip(losses, advice.distinct, strict=True)}
    (best, *others), by_strokes = chances, _least_lost(losses)
    rivals = [name for name in others if not is_clearly_worse(chances[name].behind)]
    wins = chance(chances[best].of_winning)
    if not chances[best].of_winning.value:
        return f"No move was found that can still win the game. For the hole, the best is to {best}."
    named_rivals = listed(rivals, "or") if 0 < len(rivals) <= _MOST_RIVALS else counted(len(rivals), "other move")
    doubt = f" It cannot be told from: {named_rivals}." if rivals else ""
    hole = f" For this hole alone it would be to {by_strokes}, which gives {chance(chances[by_strokes].of_winning)}."
    hole = hole if by_strokes != best else ""
    return f"Best for the game: {best}. Your chance of winning it is then {wins}.{hole}{doubt}"


def _least_lost(losses: Mapping[str, Estimate]) -> str:
    return min(losses, key=lambda name: losses[name].value or 0)


def chance(figure: Estimate) -> str:
    return numbers.figure(figure, METRICS["game_win_share"]) if figure.n else numbers.percent(figure.value or 0)


def outlook(advice: Advice) -> str:
    """What the player can expect of the hole after the best move."""
    if advice.margin is None or advice.win_chance is None:
        return ""
    is_ahead, wins = (advice.margin.value or 0) < 0, numbers.figure(advice.win_chance, METRICS["seat_win_share"])
    amount = strokes(-advice.margin if is_ahead else advice.margin)
    margin = f"{amount} strokes {'ahead of' if is_ahead else 'behind'} the others' mean"
    if not advice.margin.excludes(0):
        margin = f"about level with the others' mean ({strokes(advice.margin)} strokes)"
    return f"You can then expect to finish the hole {margin}, and your chance of winning it is {wins}."


def named(advice: Advice) -> dict[str, Estimate]:
    """The losses by the name of each move. Slots that make the same move share a name, as in `slot 2 or 5`."""
    card = advice.rules.deck.names[advice.card]
    return {
        listed([_instruction(first, card, advice), *(move.slot for move in others)], "or"): loss
        for (first, *others), loss in advice.distinct
    }


def _instruction(move: Move, card: str, advice: Advice) -> str:
    said = advised(move, card, advice.rules, advice.has_drawn)
    if move.kind in _POWERS:
        return f"{advised(Move.refuse(), card, advice.rules)} and {said}"
    has_a_power = move.kind == "refuse" and advice.rules.card_powers[advice.card] != "none"
    return f"{said} and use no power" if has_a_power else said


def _assumptions(advice: Advice) -> str:
    if not advice.rules.form.hidden:
        return "The strokes have the cards' luck taken out."
    rules, position = advice.rules, advice.position
    closer = rules.form.say(f"P{position.knocked + 1} has {{went_out}}")
    powers = [move for move in advice.losses if move.kind in _POWERS and move.player]
    sentences = {
        "You are P1, and P2 plays next.": True,
        f"{closer}{', and cannot be touched' if rules.closer_locked == 'yes' else ''}.": position.knocked,
        f"The opponents hold what such players do after {counted(position.turn, 'turn')} each.": True,
        "An opponent's unseen slots are all alike, so only one is listed.": powers,
        "The strokes count any snap that follows.": rules.shedding == "snap",
        f"Whether to {rules.form.call} afterwards is left to those players.": rules.call == "after-turn",
    }
    return " ".join(sentence for sentence, applies in sentences.items() if applies)


def advice_parts(advice: Advice) -> list[Part]:
    moves = named(advice)
    least = _least_lost(moves)
    rows = [[name, "best" if name == least else strokes(loss)] for name, loss in moves.items()]
    guesses = f"{(advice.win_chance or next(iter(moves.values()))).n:,} guesses at the unseen cards"
    played = f"by {advice.policy} players, with seed {advice.seed}"
    method = (
        f"On this last turn the strokes are exact. The chance of winning is from {guesses}, played out {played}."
        if advice.is_exact
        else f"Each move was played out on the same {guesses}, {played}. {_assumptions(advice)}"
    )
    note = f"{method} ± gives the 95% interval. Slots count row by row from 1."
    if not advice.for_the_game:
        table = TextTable(["Move", "Strokes lost"], [rows], note=note)
        return [Paragraph(f"{verdict(moves)} {outlook(advice)}\n", "bold"), table]
    wins = [advice.chance_after(first).of_winning for (first, *_), _ in advice.distinct]
    rows = [[name, chance(each), loss] for (name, loss), each in zip(rows, wins, strict=True)]
    note += " Every later move is played for its hole." if wins[0].n else " The chances of winning the game are exact."
    table = TextTable(["Move", "Wins the game", "Strokes lost"], [rows], note=note)
    return [Paragraph(f"{verdict_for_the_game(advice)}\n", "bold"), table]


def _hidden_fields(move: Move) -> dict[str, Any]:
    if move.kind not in _POWERS:
        return {"also": list(move.also), "power": None}
    places = {"slot": move.slot, "owner": move.player, "owner_slot": move.their_slot}
    swapped = None if move.kind == "look" else move.kind == "swap"  # a look-swap depends on what it shows
    return {"slot": None, "also": [], "power": {"name": _POWERS[move.kind], **places, "swapped": swapped}}


def advice_fields(advice: Advice) -> dict[str, Any]:
    moves, sources = [], {"take": "pile", "knock": "knock", "flip": "stock" if advice.has_drawn else "flip"}
    for move, loss in advice.losses.items():
        where = {"slot": None, "flip": move.slot} if move.kind == "flip" else {"slot": move.slot, "flip": None}
        if advice.rules.form.hidden:
            where |= _hidden_fields(move)
        found: dict[str, Any] = {"loss": loss.value, "low": loss.low, "high": loss.high, "n": loss.n}
        found |= {"game_win_chance": advice.chance_after(move).of_winning.fields} if advice.for_the_game else {}
        moves.append({"source": sources.get(move.kind, "stock")} | where | found)
    return {
        "command": "advise",
        "seed": advice.seed,
        "strategy": advice.policy,
        "rules": advice.rules.model_dump(),
        "moves": moves,
        "margin": advice.margin and advice.margin.fields,
        "win_chance": advice.win_chance and advice.win_chance.fields,
        "exact": advice.is_exact,
    }
