"""The story of one set of rules."""

from golfstat.analysis.estimate import clear_of
from golfstat.analysis.figures import FigureKey
from golfstat.analysis.student import holm
from golfstat.report import numbers
from golfstat.report.grid import Grid
from golfstat.report.measures import (
    CLOSER,
    COMEBACK,
    FACE_DOWN,
    FIRST_SEAT,
    HOLES,
    KNOCK_HAND,
    KNOCK_TURN,
    SCORE,
    SPREAD,
    TOTAL,
    TURNS,
    Measure,
)
from golfstat.report.stories import parts
from golfstat.report.story import Finding, Section, Story
from golfstat.rules.text import listed, sentence
from golfstat.runs.plan import Arm


class SimulateStory(Story):
    @property
    def arm(self) -> Arm:
        return self.plan.arms[0]

    @property
    def title(self) -> str:
        return f"{sentence(self.arm.rules.form.title)} for {listed(self.plan.players)} players"

    @property
    def answer(self) -> str:
        setting = f"In {self.setting}, among {self.who}"
        if self.is_mixed:
            return f"{setting}, {self._standings()}."
        if all(self.result.estimates[CLOSER.key(self.arm.name, size)].n for size in self.plan.players):
            return (
                f"{setting}, the player who {self.say('goes out')} wins or ties the hole at a rate of "
                f"{self._by_size(CLOSER)}."
            )
        return f"{setting}, {SCORE.phrase} is {self._by_size(SCORE)}."

    def findings(self) -> list[Finding]:
        return [
            Finding(measure.topic, self._first_seat() if measure.seat else self._plainly(measure))
            for measure in self._measures()
        ]

    def summary(self) -> list[Grid]:
        sizes = self.plan.players
        rows = [[each.title, *(self._text(each, size) for size in sizes)] for each in self._measures()]
        main = Grid(["", *(f"{size} players" for size in sizes)], [rows])
        return [parts.lineup_table(self.result, self.arm), main] if self.is_mixed else [main]

    def sections(self) -> list[Section]:
        return parts.table_sections(self.result, self.is_mixed)

    def tables(self) -> list[Grid]:
        return [parts.full_table(self.result, self.arm, size, self.is_mixed) for size in self.plan.players]

    def _measures(self) -> list[Measure]:
        measures = [CLOSER, KNOCK_TURN, KNOCK_HAND, FACE_DOWN, TURNS, HOLES, SCORE, SPREAD, TOTAL, FIRST_SEAT, COMEBACK]
        return parts.that_apply(self.result, measures)

    def _text(self, measure: Measure, players: int) -> str:
        return parts.figure_text(self.result, measure.key(self.arm.name, players))

    def _by_size(self, measure: Measure) -> str:
        return listed(parts.with_players({size: self._text(measure, size) for size in parts.few(self.plan.players)}))

    def _plainly(self, measure: Measure) -> str:
        if all(self._text(measure, size) == numbers.UNKNOWN for size in self.plan.players):
            return f"These games gave nothing from which to measure {measure.phrase}."
        return f"{sentence(measure.phrase)} is {self._by_size(measure)}."

    def _first_seat(self) -> str:
        shares = {size: self.result.estimates[FIRST_SEAT.key(self.arm.name, size)] for size in self.plan.players}
        clear = dict(zip(shares, holm([share.p_against(1 / size) for size, share in shares.items()]), strict=True))
        told = []
        for size in parts.few(self.plan.players):
            side = "above" if (shares[size].value or 0) > 1 / size else "below"
            verdict = side if clear[size] else "not clearly apart from"
            told.append(
                f"With {size} players the first seat wins {self._text(FIRST_SEAT, size)} of holes, "
                f"{verdict} an even {numbers.percent(1 / size)}."
            )
        return " ".join(told)

    def _standings(self) -> str:
        size = len(self.arm.strategies)
        keys = [FigureKey(self.arm.name, size, "game_win_share", player=player) for player in range(1, size + 1)]
        shares = [self.result.estimates[key] for key in keys]
        clear = list(clear_of(1 / size, dict(enumerate(shares))).values())
        even = f"an even {numbers.percent(1 / size)}"
        if not any(clear):
            return f"no player's share of the games can be told from {even}"
        furthest = max(
            (index for index in range(size) if clear[index]),
            key=lambda index: abs((shares[index].value or 0) - 1 / size),
        )
        side = "more" if (shares[furthest].value or 0) > 1 / size else "less"
        return (
            f"player {furthest + 1} ({self.arm.strategies[furthest].label}) wins "
            f"{parts.figure_text(self.result, keys[furthest])} of the games, {side} than {even}"
        )
