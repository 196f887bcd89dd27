"""What the coach says: hints, the tutor's warning, and the reviews of a hole and of a game."""

from collections.abc import Mapping
from typing import NamedTuple

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.coach.evaluator import COSTLY, Option, Ranking
from golfstat.coach.reasons import clauses, reasons
from golfstat.coach.reasons.hidden_cards import forgotten, where
from golfstat.coach.reasons.shared import Fault
from golfstat.coach.review import YARDSTICKS, GameReview, HoleReview, JudgedMove, Outcome
from golfstat.common.text import counted, listed, sentence
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.game.wording import advised_in, spoken
from golfstat.report import numbers
from golfstat.report.parts import TextTable

BASIS = "Strokes are the expert's estimates, judged on what each player could see."

_MOST_HINTED, MOST_REVIEWED = 5, 3


class HintLine(NamedTuple):
    move: str
    loss: str
    why: str
    was_played: bool = False


class Hint(NamedTuple):
    moves: tuple[Move, ...]  # the best, in any slot that is as good
    lines: list[HintLine]
    for_the_game: str = ""  # on the last hole, any other move that is clearly better for winning the game


def strokes(amount: float) -> str:
    return numbers.decimal(amount, 1)


def hint_lines(ranking: Ranking, played: Option | None = None) -> list[HintLine]:
    """The best few options and any that was played, with what each loses to the first."""
    return [
        HintLine(
            sentence(named(option, ranking.view)),
            "best" if option is ranking.best else strokes(option.loss) if round(option.loss, 1) else "level",
            reasons(ranking.view, option.moves[0]),
            option is played,
        )
        for place, option in enumerate(ranking.options)
        if place < _MOST_HINTED or option is played
    ]


def for_the_game(view: View, move: Move, chance: Estimate, usual: Estimate) -> str:
    better, best = (numbers.amount([each.value or 0], METRICS["game_win_share"]) for each in (chance, usual))
    wins = f"that wins {better} games in 100, and the best move for the hole {best}"
    return f"To win the game, {advised_in(view, move)}: {wins}."


def named(option: Option, view: View) -> str:
    """An option as an instruction, such as "take the 9 for slot 2 or 5"."""
    first, *others = option.moves
    slots = [move.slot for move in others if move.slot and not (move.player or move.also)]
    return listed([advised_in(view, first), *slots], "or")


def tutor_warning(ranking: Ranking, move: Move) -> str:
    """What is wrong with a move, beside the better one. It is empty if the tutor lets the move through."""
    view, option = ranking.view, ranking.option_of(move)
    if not option.is_costly:
        return ""
    faults = [clause for clause in clauses(view, move) if isinstance(clause, Fault)]
    better = f"{named(ranking.best, view)} ({reasons(view, ranking.best.moves[0])})"
    wrong = f"It {listed(faults)}. Better: {better}." if faults else f"It misses the chance to {better}."
    return f"To {advised_in(view, move)} loses about {strokes(option.loss)} strokes. {wrong}{_lapse(view, move)}"


def second_try(ranking: Ranking, move: Move) -> str:
    """The verdict on a move in a position that is tried again. It does not give the best away."""
    view, option = ranking.view, ranking.option_of(move)
    loss = f"is {'still costly: it' if option.is_costly else 'close, but'} loses {strokes(option.loss)} strokes"
    outcome = loss if round(option.loss, 1) else "is right: no move does better"
    return f"To {advised_in(view, move)} {outcome}. {sentence(reasons(view, move))}."


def _lapse(view: View, move: Move) -> str:
    """A sentence to follow another, if the person seems to have forgotten a card."""
    places = forgotten(view, move) if view.rules.form.hidden else []
    cards = [(view.layouts[player][slot], where(view, (player, slot))) for player, slot in places]
    seen = [f"the {spoken(card, view.rules)} in {place}" for card, place in cards if card]
    return f" You may have forgotten {listed(seen)}." if seen else ""


def occasion(judged: JudgedMove) -> str:
    return f"Turn {judged.turn}" if judged.turn else "The opening"


def verdict(judged: JudgedMove, with_the_best: bool = True) -> str:
    """What the person did, and what would have been better."""
    view, best, loss = judged.ranking.view, judged.ranking.best, judged.played.loss
    chose = f"You chose to {advised_in(view, judged.move)}"
    if not round(loss, 1):
        return f"{chose}, and nothing was clearly better."
    lapse = _lapse(view, judged.move) if judged.played.is_costly else ""
    answer = f": the best move was to {named(best, view)}" if with_the_best else ""
    return f"{chose}. That lost {strokes(loss)} strokes{answer}.{lapse}"


def verdict_with_reasons(judged: JudgedMove) -> str:
    yours, best = (reasons(judged.ranking.view, move) for move in (judged.move, judged.ranking.best.moves[0]))
    return f"{verdict(judged)} Yours: {yours}. The best: {best}."


def costliest_moves(review: GameReview, with_the_best: bool = True) -> list[tuple[JudgedMove, str]]:
    """The few moves of a whole game that lost the most, each with its verdict."""
    return [
        (each, f"Hole {each.ranking.view.hole}, {occasion(each).lower()}. {verdict(each, with_the_best)}")
        for each in review.costly[:MOST_REVIEWED]
    ]


def losses_in(review: HoleReview) -> str:
    """The strokes that the person and the opponents lost, and how many of the person's moves were costly."""
    own, theirs = review.strokes_lost
    others = "your opponent's" if len(review.losses) == 2 else "the average opponent's"
    lost = f"Your moves lost {strokes(own)} strokes, and {others} {strokes(theirs)}."
    count = f"Of your {counted(len(review.moves), 'decision')}, {len(review.costly) or 'none'}"
    return f"{lost} {count} lost {counted(round(COSTLY), 'stroke')} or more."


def hole_verdict(review: HoleReview) -> str:
    return luck_and_skill(review.outcome, len(review.losses), " the hole")


def game_verdict(review: GameReview) -> str:
    """For example, "You lost by 11: the cards cost you 15, and your play gained 4"."""
    return luck_and_skill(review.outcome, len(review.holes[0].losses), "")


def verdict_so_far(review: GameReview) -> str:
    standing = _standing(review.outcome, len(review.holes[0].losses))
    return f"After {counted(len(review.holes), 'hole')} you are {standing}: {_parts(review.outcome)}."


def luck_and_skill(outcome: Outcome, players: int, what: str) -> str:
    heads_up = (
        f"{'won' if outcome.lead > 0 else 'lost'}{what} by {_size(outcome.lead)}" if outcome.lead else f"tied{what}"
    )
    return f"You {heads_up if players == 2 else f'finished {_standing(outcome, players)}'}: {_parts(outcome)}."


def _size(amount: float) -> str:
    return strokes(abs(amount)).removesuffix(".0")


def _standing(outcome: Outcome, players: int) -> str:
    lead, others = outcome.lead, "your opponent" if players == 2 else "the others' average"
    place = f"{_size(lead)} stroke{numbers.plural(_size(lead))} {'ahead of' if lead > 0 else 'behind'}"
    return f"{place if lead else 'level with'} {others}"


def _parts(outcome: Outcome) -> str:
    luck, skill, falls = outcome.luck, outcome.skill, outcome.falls
    cards = f"the cards {'saved' if luck > 0 else 'cost'} you {_size(luck)}" if luck else "the cards were even"
    play = f"your play {'gained' if skill > 0 else 'cost'} {_size(skill)}" if skill else "the play was even"
    halving = f", halved totals {'saved' if falls > 0 else 'cost'} you {_size(falls)}" if falls else ""
    return f"{cards}{halving}, and {play}"


def error_table(review: GameReview, names: Mapping[int, str]) -> TextTable:
    """Each player's strokes lost for each decision, and those of the yardsticks in the person's place."""
    you, *others = (_error_row(name, review.error_rate(player)) for player, name in names.items())
    yardsticks = [_error_row(f"{sentence(name)}, in your place", review.yardstick_rate(name)) for name in YARDSTICKS]
    note = f"{BASIS} ± gives the 95% interval."
    return TextTable(["", "Decisions", "Strokes lost", "For each decision"], [[you, *yardsticks], others], note=note)


def _error_row(name: str, rate: Estimate) -> list[str]:
    return [name, f"{rate.n:,}", strokes((rate.value or 0) * rate.n), numbers.figure(rate, METRICS["strokes_lost"])]
