"""A guide to the game, written from a whole study. Wherever it says which way something goes, a test has said so."""

import itertools
import operator
from functools import cached_property
from statistics import fmean
from typing import Any

from golfstat.analysis.estimate import Estimate, clear_of
from golfstat.analysis.figures import FigureKey
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.published import COVER_LIMITS, arm_name, claims
from golfstat.analysis.run_analysis import RunAnalysis
from golfstat.report import gallery, numbers
from golfstat.report.chart import Chart
from golfstat.report.grid import Grid
from golfstat.report.stories import parts
from golfstat.report.stories.among_experts import among_experts
from golfstat.report.stories.duel import COST, cost_in_words
from golfstat.report.story import Finding, Section
from golfstat.rules.model import Rules
from golfstat.rules.text import listed, signed

SUDDEN, FINAL, NINE = arm_name("six", "sudden"), arm_name("six", "final-round"), arm_name("nine", "sudden")
SIZES = (2, 3, 4)

_HABITS = {
    "never-wait-4": "Never waiting for a pair",
    "stacked-2": "Opening one column heads-up",
    "stacked-4": "Opening one column",
    "no-denial-2": "Feeding the opponent heads-up",
    "denial-4": "Starving the next player",
    "lead-4": "Waiting to lead by four",
    "first-chance-4": "Going out at the first chance",
}
_NINE_CARD_HABITS = {"never-wait-nine": "Never waiting for a match", "stacked-nine": "Opening one column"}
_RATE, _RATIO = METRICS["closer_win_rate"], METRICS["hole_score"]


class Guide:
    def __init__(self, result: RunAnalysis) -> None:
        self.result = result

    @cached_property
    def tested(self) -> dict[str, Estimate]:
        """Every quantity whose sign the guide speaks of."""
        combined = self.result.combined
        tested = {name: self.result.estimates[claim.key] for name, claim in claims().items() if claim.is_habit_cost}
        for size in SIZES:
            tested[f"ending-{size}"] = combined(
                [FigureKey(arm, size, _RATE.name) for arm in (FINAL, SUDDEN)], operator.sub
            )
            tested[f"seat-{size}"] = combined(
                [FigureKey(SUDDEN, size, "seat_win_share", seat) for seat in (1, size)], operator.sub
            )
        for below, limit in itertools.pairwise(COVER_LIMITS):
            keys = [FigureKey(arm_name("six", "sudden", COVER_LIMITS[each]), 4, COST.name) for each in (limit, below)]
            tested[f"cover-{limit}"] = combined(keys, operator.sub)
        tested["ahead"] = combined([FigureKey(SUDDEN, 4, "closer_wins_from_ahead")], lambda share: share - 0.5)
        return tested

    @cached_property
    def clear(self) -> dict[str, bool]:
        return clear_of(0, self.tested)

    def findings(self) -> list[Finding]:
        return [Finding(section.title, section.paragraphs[-1]) for section in self.sections()[1:]]

    def sections(self) -> list[Section]:
        return [
            self._game(),
            self._endings(),
            self._closer(),
            self._racing(),
            self._habits(),
            self._covering(),
            self._seats(),
            self._nine(),
            among_experts(self.result),
        ]

    def other_claims(self) -> Grid:
        rows = [[each["claim"], each["text"]] for each in self._other_claims()]
        return Grid(["The study also says", "Ours"], [rows], note="Four players, sudden ending.")

    def fields(self) -> list[dict[str, Any]]:
        return [{field: value for field, value in each.items() if field != "text"} for each in self._other_claims()]

    def _other_claims(self) -> list[dict[str, Any]]:
        def claim(name: str, said: str, found: Estimate, text: str) -> dict[str, Any]:
            return {"id": name, "claim": said, "value": found.value, "low": found.low, "high": found.high, "text": text}

        def exact(name: str, said: str, value: float, text: str) -> dict[str, Any]:
            return claim(name, said, Estimate(value, value, value, 0), f"{text}, from the rules")

        best, ahead = (
            self.result.run.manifest.facts["best_score"],
            self.result.figure(SUDDEN, 4, "closer_wins_from_ahead"),
        )
        return [
            exact("unseen-card", "A face-down card costs 5.46", _mean_card(), f"{_mean_card():.2f}"),
            exact("best-hole", "The best hole is −6", best, signed(best)),
            *(
                claim(
                    f"nine-{metric}",
                    said,
                    self._nine_over_six(metric),
                    f"{numbers.figure(self._nine_over_six(metric), _RATIO)} times",
                )
                for metric, said in (
                    ("turns", "Nine cards last nearly twice"),
                    ("hole_score", "and score nearly twice"),
                )
            ),
            *(
                claim(
                    f"cover-{limit}",
                    said,
                    self.tested[f"cover-{limit}"],
                    f"allowing {limit}s {self._cost(f'cover-{limit}')}",
                )
                for limit, said in ((5, "Cover with a five or less"), (6, "(and not with more?)"))
            ),
            claim("closer-ahead", "Closers win from ahead", ahead, f"{numbers.figure(ahead, _RATE)} of their wins"),
        ]

    def _game(self) -> Section:
        facts = self.result.run.manifest.facts
        layout = f"{' '.join(facts['best_layout'][:3])} over {' '.join(facts['best_layout'][3:])}"
        return Section(
            "The game",
            paragraphs=[
                "Each player has six cards in two rows, four of them face down. A turn swaps one for the top of the "
                "pile "
                "or a card from the stock, or throws the drawn card away. Two of a rank in a column cancel. The "
                "hole ends "
                "when somebody, the closer, has every card face up, and the lowest score wins.",
                f"From the rules, an unseen card averages {_mean_card():.2f} strokes, and the best of all layouts "
                "scores "
                f"{signed(facts['best_score'])}, as {layout} does. With four players, the cards left face down "
                "averaged "
                f"{self._figure(SUDDEN, 4, 'face_down_value')} strokes, and a hole scored "
                f"{self._figure(SUDDEN, 4, 'hole_score')}.",
            ],
        )

    def _endings(self) -> Section:
        keys = {
            f"{size} players, {name}": FigureKey(arm, size, _RATE.name)
            for size in SIZES
            for name, arm in (("sudden", SUDDEN), ("final round", FINAL))
        }
        way = self._way(
            [f"ending-{size}" for size in SIZES], "lowers that at every table", "raises that at every table"
        )
        return Section(
            "The two endings",
            [gallery.labelled(self.result, "endings", "How often the closer wins or ties", keys)],
            [
                "Some tables stop the moment that a player goes out. Others give everybody one more turn. With four "
                f"players, the first leaves each of the others {self._figure(SUDDEN, 4, 'face_down_others')} cards "
                "face "
                f"down, and the second {self._figure(FINAL, 4, 'face_down_others')}.",
                f"Under the sudden ending the closer wins or ties at a rate of {self._by_size(SUDDEN, _RATE.name)}. "
                "A final "
                f"round {way or 'was not shown to move that one way at every table'}: "
                f"{self._by_size(FINAL, _RATE.name)}.",
            ],
        )

    def _closer(self) -> Section:
        keys = {
            f"{size} players, {when}": FigureKey(SUDDEN, size, metric)
            for size in SIZES
            for when, metric in (("before", "closer_ahead_rate"), ("after", _RATE.name))
        }
        verdict = self._way(
            ["ahead"],
            "So most wins are made by the last move, against the study's explanation.",
            "So most wins were there before the last move, as the study says; that move made the rest.",
        )
        return Section(
            "Why the closer wins",
            [
                gallery.labelled(
                    self.result,
                    "closer-ahead",
                    "The closer is lowest, before and after going out",
                    keys,
                    axis="Lowest or tied",
                )
            ],
            [
                "Does going out win the hole, or do winners go out? The study says that closers win because they were "
                "ahead. To check, we score every layout as it really lay, face-down cards too, just before the "
                "closing move.",
                "With four players and the sudden ending, the closer was already lowest or tied in "
                f"{self._figure(SUDDEN, 4, 'closer_ahead_rate')} "
                f"of holes. Of the holes that closers won, they had been ahead in "
                f"{self._figure(SUDDEN, 4, 'closer_wins_from_ahead')}. {verdict}".strip(),
            ],
        )

    def _racing(self) -> Section:
        rows = {"The racer": "racer-closes", "The player opposite": "racer-opposite-closes"}
        return Section(
            "Racing",
            [self._chart("racing", "Who goes out", rows, reference=0.25, axis="Holes closed")],
            [
                "If closers win, why not hurry? The racer covers its face-down cards with almost anything, and goes "
                "out at "
                "the first chance. Here it sits with three ordinary players, in every position on the same deals.",
                f"The racer goes out in {self._row('racer-closes')} of holes. Against the player opposite it "
                f"{self._cost('racer-loses')}, and wins {self._row('racer-matches')} of their games.",
            ],
        )

    def _habits(self) -> Section:
        return Section(
            "What each habit costs",
            [
                self._chart(
                    "habits", "Strokes lost by one changed habit", {label: name for name, label in _HABITS.items()}
                )
            ],
            [
                "An ordinary player opens two columns, waits for pairs until an opponent is down to one card, keeps "
                "good "
                "cards from the next player only when heads-up, and will go out a little behind. We change one "
                "habit in one "
                "player, and measure them against the player opposite. Four play, unless it says heads-up.",
                "Against the player opposite: "
                + "; ".join(f"{label.lower()} {self._cost(name)}" for name, label in _HABITS.items())
                + ".",
            ],
        )

    def _covering(self) -> Section:
        keys = {
            f"Up to {limit}": FigureKey(arm_name("six", "sudden", spec), 4, COST.name)
            for limit, spec in COVER_LIMITS.items()
        }
        return Section(
            "Which cards to cover with",
            [gallery.labelled(self.result, "covering", "Covering only with low cards, or to match", keys, reference=0)],
            [
                "The study advises covering a face-down card with any five or less. To test it, one player in four may "
                "cover only with cards up to a limit, or to make a pair. Within the limit it uses its usual judgement.",
                "Letting higher cards cover, one value at a time: raising the limit "
                + "; ".join(f"to {limit} {self._cost(f'cover-{limit}')}" for limit in list(COVER_LIMITS)[1:])
                + "."
                + self._way(["cover-5", "cover-6"], " So a five is worth covering with, but it is no cut-off.", ""),
            ],
        )

    def _seats(self) -> Section:
        keys = {f"Seat {seat}": FigureKey(SUDDEN, 4, "seat_win_share", seat) for seat in range(1, 5)}
        way = self._way(
            [f"seat-{size}" for size in SIZES],
            " The last seat does better at every table.",
            " That is more than the last seat at every table.",
        )
        return Section(
            "Seats",
            [gallery.labelled(self.result, "seats", "Holes won from each of four seats", keys, reference=0.25)],
            [
                "Under the sudden ending, players seated after the closer get one turn fewer. The deal rotates to "
                "share that out.",
                f"The first seat's share of holes won is {self._by_size(SUDDEN, 'seat_win_share', 1)}.{way}",
            ],
        )

    def _nine(self) -> Section:
        turns, score = (numbers.figure(self._nine_over_six(metric), _RATIO) for metric in ("turns", "hole_score"))
        return Section(
            "Nine-card Golf",
            [
                self._chart(
                    "nine-card-habits",
                    "Habits in nine-card Golf",
                    {label: name for name, label in _NINE_CARD_HABITS.items()},
                )
            ],
            [
                f"With three rows, a column needs three alike. With four players, {self._row('cancelled-nine')} of "
                "layouts "
                f"cancel a column, and in six-card Golf {self._row('cancelled-six')}. "
                + " ".join(f"{label} {self._cost(name)}." for name, label in _NINE_CARD_HABITS.items()),
                f"A nine-card hole takes {turns} times the turns of a six-card one, and scores {score} times as much.",
            ],
        )

    def _chart(
        self, name: str, title: str, rows: dict[str, str], reference: float = 0, axis: str = "Strokes lost a hole"
    ) -> Chart:
        keys = {label: claims()[row].key for label, row in rows.items()}
        return gallery.labelled(self.result, name, title, keys, reference, axis)

    def _way(self, names: list[str], if_below: str, if_above: str) -> str:
        """The words for the side of 0 on which all these clearly lie, or none."""
        sides = {(self.tested[name].value or 0) > 0 if self.clear[name] else None for name in names}
        return if_above if sides == {True} else if_below if sides == {False} else ""

    def _cost(self, name: str) -> str:
        return cost_in_words(self.tested[name], self.clear[name])

    def _row(self, name: str) -> str:
        return parts.figure_text(self.result, claims()[name].key)

    def _figure(self, arm: str, players: int, metric: str, seat: int | None = None) -> str:
        return parts.figure_text(self.result, FigureKey(arm, players, metric, seat))

    def _by_size(self, arm: str, metric: str, seat: int | None = None) -> str:
        return listed(parts.with_players({size: self._figure(arm, size, metric, seat) for size in SIZES}))

    def _nine_over_six(self, metric: str) -> Estimate:
        return self.result.combined([FigureKey(arm, 4, metric) for arm in (NINE, SUDDEN)], operator.truediv)


def _mean_card() -> float:
    return fmean(Rules().card_values, Rules().pack)
