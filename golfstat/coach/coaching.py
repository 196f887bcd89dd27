"""What the coach says: hints, the tutor's warning, and the reviews of a hole and of a game."""

from collections.abc import Mapping
from typing import NamedTuple

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.coach.evaluator import COSTLY, Option, Ranking
from golfstat.coach.reasons import reasons
from golfstat.coach.review import YARDSTICKS, GameReview, HoleReview, JudgedMove, Outcome
from golfstat.common.text import counted, listed, sentence
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.game.wording import advised_in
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


def named(option: Option, view: View) -> str:
    """An option as an instruction, such as "take the 9 for slot 2 or 5"."""
    first, *others = option.moves
    return listed([advised_in(view, first), *(move.slot for move in others)], "or")


def tutor_warning(ranking: Ranking, move: Move) -> str:
    """Why the tutor stops a move, or nothing if it does not. The better move is left for the person to find."""
    option = ranking.option_of(move)
    if not option.is_costly:
        return ""
    loses = f"To {advised_in(ranking.view, move)} loses about {strokes(option.loss)} strokes to your best move."
    return f"{loses} ({sentence(reasons(ranking.view, move))}.)"


def occasion(judged: JudgedMove) -> str:
    return f"Turn {judged.turn}" if judged.turn else "The opening"


def verdict(judged: JudgedMove) -> str:
    """What the person did, and what would have been better."""
    view, best, loss = judged.ranking.view, judged.ranking.best, judged.played.loss
    chose = f"You chose to {advised_in(view, judged.move)}"
    if not round(loss, 1):
        return f"{chose}, and nothing was clearly better."
    return f"{chose}. That lost {strokes(loss)} strokes: the best move was to {named(best, view)}."


def verdict_with_reasons(judged: JudgedMove) -> str:
    yours, best = (reasons(judged.ranking.view, move) for move in (judged.move, judged.ranking.best.moves[0]))
    return f"{verdict(judged)} Yours: {yours}. The best: {best}."


def costliest_moves(review: GameReview) -> list[str]:
    """The few moves of a whole game that lost the most."""
    costly = sorted((each for hole in review.holes for each in hole.costly), key=lambda each: -each.played.loss)
    return [
        f"Hole {each.ranking.view.hole}, {occasion(each).lower()}. {verdict(each)}" for each in costly[:MOST_REVIEWED]
    ]


def losses_in(review: HoleReview) -> str:
    """The strokes that the person and the opponents lost, and how many of the person's moves were costly."""
    own = sum(review.losses[review.player])
    others = "your opponent's" if len(review.losses) == 2 else "the average opponent's"
    lost = f"Your moves lost {strokes(own)} strokes, and {others} {strokes(own + review.outcome.skill)}."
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
    lead = round(outcome.lead)
    heads_up = f"{'won' if lead > 0 else 'lost'}{what} by {abs(lead)}" if lead else f"tied{what}"
    return f"You {heads_up if players == 2 else f'finished {_standing(outcome, players)}'}: {_parts(outcome)}."


def _standing(outcome: Outcome, players: int) -> str:
    lead, others = round(outcome.lead), "your opponent" if players == 2 else "the others' average"
    place = f"{counted(abs(lead), 'stroke')} {'ahead of' if lead > 0 else 'behind'}" if lead else "level with"
    return f"{place} {others}"


def _parts(outcome: Outcome) -> str:
    """Luck and skill in whole strokes that add up to the result."""
    skill = round(outcome.skill)
    luck = round(outcome.lead) - skill
    cards = f"the cards {'saved' if luck > 0 else 'cost'} you {abs(luck)}" if luck else "the cards were even"
    play = f"your play {'gained' if skill > 0 else 'cost'} {abs(skill)}" if skill else "the play was even"
    return f"{cards}, and {play}"


def error_table(review: GameReview, names: Mapping[int, str]) -> TextTable:
    """Each player's strokes lost for each decision, and those of the yardsticks in the person's place."""
    you, *others = (_error_row(name, review.error_rate(player)) for player, name in names.items())
    yardsticks = [_error_row(f"{sentence(name)}, in your place", review.yardstick_rate(name)) for name in YARDSTICKS]
    note = f"{BASIS} ± gives the 95% interval."
    return TextTable(["", "Decisions", "Strokes lost", "For each decision"], [[you, *yardsticks], others], note=note)


def _error_row(name: str, rate: Estimate) -> list[str]:
    return [name, f"{rate.n:,}", strokes((rate.value or 0) * rate.n), numbers.figure(rate, METRICS["strokes_lost"])]
