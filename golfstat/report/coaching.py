"""What the coach says: hints, the tutor's warning, and the reviews of a hole and of a game."""

from collections.abc import Mapping
from typing import NamedTuple

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS
from golfstat.common.text import counted, listed, sentence
from golfstat.game.coach.evaluator import COSTLY, Option, Ranking
from golfstat.game.coach.reasons import reasons
from golfstat.game.coach.review import YARDSTICKS, GameReview, HoleReview, JudgedMove, Outcome
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.game.wording import advised_in
from golfstat.report import numbers
from golfstat.report.text_table import TextTable

BASIS = "Strokes are the expert's estimates, judged on what each player could see."

_MOST_HINTED = 5


class HintLine(NamedTuple):
    move: str
    loss: str
    why: str
    was_played: bool = False


def strokes(amount: float) -> str:
    return numbers.decimal(amount, 1)


def hint_lines(ranking: Ranking, played: Option | None = None) -> list[HintLine]:
    """The best few options and any that was played, with what each loses to the first."""
    return [
        HintLine(
            sentence(named(option, ranking.view)),
            "best" if option is ranking.best else strokes(option.loss),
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
    return f"To {advised_in(ranking.view, move)} loses about {strokes(option.loss)} strokes to your best move."


def occasion(judged: JudgedMove) -> str:
    return f"Turn {judged.turn}" if judged.turn else "The opening"


def verdict(judged: JudgedMove) -> str:
    """What the person did, and what would have been better."""
    view, best, loss = judged.ranking.view, judged.ranking.best, judged.played.loss
    chose = f"You chose to {advised_in(view, judged.move)}"
    if not round(loss, 1):
        return f"{chose}, and nothing was clearly better."
    why = reasons(view, best.moves[0])
    return f"{chose}. Better by {strokes(loss)} strokes to {named(best, view)} ({why})."


def costly_count(review: HoleReview) -> str:
    count, enough = len(review.costly), f"{counted(round(COSTLY), 'stroke')} or more"
    return (
        f"{count} of your {counted(len(review.moves), 'decision')} lost {enough}."
        if count
        else (f"No move of yours lost {enough}.")
    )


def hole_verdict(review: HoleReview) -> str:
    return _luck_and_skill(review.outcome, len(review.losses), " the hole")


def game_verdict(review: GameReview) -> str:
    """For example, "You lost by 11: the cards cost you 15, and your play gained 4"."""
    return _luck_and_skill(review.outcome, len(review.holes[0].losses), "")


def verdict_so_far(review: GameReview) -> str:
    players, lead = len(review.holes[0].losses), round(review.outcome.lead)
    others = "" if players == 2 else " the others' average"
    standing = f"{abs(lead)} {'ahead of' if others and lead > 0 else 'ahead' if lead > 0 else 'behind'}{others}"
    level = f"level{' with' if others else ''}{others}"
    return (
        f"After {counted(len(review.holes), 'hole')} you are {standing if lead else level}: {_parts(review.outcome)}."
    )


def _luck_and_skill(outcome: Outcome, players: int, what: str) -> str:
    lead = round(outcome.lead)
    if players == 2:
        result = f"{'won' if lead > 0 else 'lost'}{what} by {abs(lead)}" if lead else f"tied{what}"
    else:
        place = f"{abs(lead)} {'ahead of' if lead > 0 else 'behind'}" if lead else "level with"
        result = f"finished{what} {place} the others' average"
    return f"You {result}: {_parts(outcome)}."


def _parts(outcome: Outcome) -> str:
    """Luck and skill in whole strokes that add up to the result."""
    skill = round(outcome.skill)
    luck = round(outcome.lead) - skill
    cards = f"the cards {'gave' if luck > 0 else 'cost'} you {abs(luck)}" if luck else "the cards were even"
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
