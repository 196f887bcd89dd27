"""`Retry`: a position from a review, set up to be tried again. It changes nothing in the game."""

from dataclasses import dataclass

from golfstat.coach import coaching
from golfstat.coach.review import JudgedMove
from golfstat.game.move import Move
from golfstat.game.view import View
from golfstat.play.session import Session


@dataclass
class Retry:
    session: Session
    judged: JudgedMove
    tried: Move | None = None

    @property
    def view(self) -> View:
        return self.judged.ranking.view

    @property
    def title(self) -> str:
        occasion = f"Hole {self.view.hole}, {coaching.occasion(self.judged).lower()}, again."
        return f"{occasion} {coaching.verdict(self.judged, with_the_best=False)}"

    def verdict(self, move: Move) -> str:
        return coaching.second_try(self.session.ranking(move, view=self.view), move)
