"""The coach's review as HTML: a graph of each hole, in which each of the person's positions is a click away."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from golfstat.coach import coaching
from golfstat.coach.review import GameReview, HoleReview, JudgedMove
from golfstat.common.text import sentence, signed
from golfstat.game.events import HoleEnded
from golfstat.game.score_card import score_card
from golfstat.play.controls import places_of
from golfstat.report import numbers
from golfstat.report.templates import rendered
from golfstat.rules.model import Rules
from golfstat.rules.prose import describe
from golfstat.web.table_picture import TablePicture
from golfstat.web.web_game import retry_target

_TICK_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
_MOST_TICKS = 5


class GraphPoint(NamedTuple):
    """One decision. Its positions on the graph are in percent, from the top left."""

    x: float
    best_y: float
    played_y: float
    title: str
    verdict: str
    loss: str  # empty unless the move was costly
    lines: list[coaching.HintLine]
    picture: TablePicture
    retry: str  # the target that sets it up again, if there is one
    puzzle: str  # the verdict without the better move


@dataclass(frozen=True)
class HoleGraph:
    """The lead that the person could expect at each decision, and the lead that they ended with."""

    review: HoleReview
    names: Mapping[int, str]
    can_retry: bool = False

    @cached_property
    def points(self) -> list[GraphPoint]:
        return [self._point(index, judged) for index, judged in enumerate(self.review.moves)]

    @property
    def costly(self) -> list[int]:
        """The indexes of the costly points, costliest first."""
        return list(map(self.review.moves.index, self.review.costly))

    @property
    def step(self) -> float:
        """The width that each point has to itself."""
        return 100 / (len(self.review.moves) + 1)

    @property
    def end(self) -> tuple[float, float, str]:
        """Where the result lies, and its label."""
        lead = self.review.outcome.lead
        return 100 - self.step / 2, self._y(lead), numbers.decimal(lead, 1, signed=True).removesuffix(".0")

    @property
    def ticks(self) -> list[tuple[float, str]]:
        return [(self._y(tick), f"+{tick}" if tick > 0 else signed(tick)) for tick in self._scale]

    @cached_property
    def _scale(self) -> range:
        moves = self.review.moves
        leads = [
            0.0,
            self.review.outcome.lead,
            *(each.lead for move in moves for each in (move.ranking.best, move.played)),
        ]
        low, high = min(leads) - 0.5, max(leads) + 0.5
        step = next((step for step in _TICK_STEPS if high - low <= step * (_MOST_TICKS - 1)), _TICK_STEPS[-1])
        return range(math.floor(low / step) * step, math.ceil(high / step) * step + 1, step)

    def _y(self, lead: float) -> float:
        return round(100 * (self._scale[-1] - lead) / (self._scale[-1] - self._scale[0]), 2)

    def _point(self, index: int, judged: JudgedMove) -> GraphPoint:
        view, best, played = judged.ranking.view, judged.ranking.best, judged.played
        marks = {"played": places_of(judged.move, view.player)}
        if round(played.loss, 1):
            marks["hinted"] = [place for move in best.moves for place in places_of(move, view.player)]
        return GraphPoint(
            x=round((index + 0.5) * self.step, 2),
            best_y=self._y(best.lead),
            played_y=self._y(played.lead),
            title=coaching.occasion(judged) + (", after drawing" if view.drawn else ""),
            verdict=coaching.verdict(judged),
            loss=coaching.strokes(played.loss) if played.is_costly else "",
            lines=coaching.hint_lines(judged.ranking, played),
            picture=replace(TablePicture.of_view(view, self.names), marks=marks),
            retry=retry_target(self.review, judged) if self.can_retry and played.is_costly else "",
            puzzle=coaching.verdict(judged, with_the_best=False),
        )


def render_review(rules: Rules, names: Mapping[int, str], review: GameReview, is_over: bool, seed: int | None) -> str:
    """One page that needs no other file."""
    ends: list[HoleEnded] = [hole.end for hole in review.holes]
    return rendered(
        "play/review.html.j2",
        title=f"{sentence(rules.form.title)}: your game in review",
        verdict=coaching.game_verdict(review) if is_over else coaching.verdict_so_far(review),
        seed=seed,
        review=review,
        errors=coaching.error_table(review, names),
        score_card=score_card(ends, names, rules),
        graphs=[HoleGraph(hole, names) for hole in review.holes],
        rules=describe(rules, [len(names)]),
        coaching=coaching,
    )
