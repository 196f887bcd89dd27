"""`GuidePage`: all that a guide says, in the terminal, on its page and as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.metrics import METRICS, SECONDS_A_DEAL, SECONDS_A_TURN
from golfstat.common.text import command_line, counted, sentence, signed, spelled
from golfstat.guides.measure import USUAL_GAMES, Guide
from golfstat.guides.pictures import Drawing, drawing_of
from golfstat.report import names, numbers
from golfstat.report.numbers import rounded
from golfstat.report.parts import Paragraph, Part, TextTable
from golfstat.rules.options import rule_arguments
from golfstat.rules.prose import describe
from golfstat.strategies.spec import Spec

_STROKES, _WINS, _TURNS = METRICS["strokes_lost"], METRICS["game_win_share"], METRICS["turns"]
_RULES_SHOWN = ("Cards", "Values", "Matches", "Powers", "Going out", "Knocking", "Calling")


@dataclass(frozen=True)
class PrintedTip:
    heading: str
    text: str
    worth: str
    drawing: Drawing | None


@dataclass(frozen=True)
class GuidePage:
    guide: Guide

    @property
    def title(self) -> str:
        return f"How to play {names.setting([self.guide.rules])}"

    @property
    def answer(self) -> str:
        guide = self.guide
        rough = " This is a rough guide, from smaller samples than usual."
        return (
            f"Follow {'this tip' if len(guide.tips) == 1 else f'these {spelled(len(guide.tips))} tips'} "
            f"{names.at_tables([guide.players])}, and you {_outcome(guide.cost_among_novices, guide.novice)}, and "
            f"{_outcome(guide.cost, guide.against)}.{rough if guide.games < USUAL_GAMES else ''}"
        )

    @cached_property
    def tips(self) -> list[PrintedTip]:
        return [
            PrintedTip(
                f"{number}. {tip.heading}",
                tip.text,
                numbers.figure(tip.worth, _STROKES),
                drawing_of(tip.picture, self.guide.rules) if tip.picture else None,
            )
            for number, tip in enumerate(self.guide.tips, start=1)
        ]

    @property
    def luck_and_skill(self) -> TextTable:
        rows = [
            [
                f"{sentence(each.stronger.name)} v {each.weaker.name}",
                numbers.figure(each.stronger_wins, _WINS),
                _strokes(each.handicap),
            ]
            for each in self.guide.matchups
        ]
        note = (
            "Wins: games won by one better player at a table of the weaker. Luck alone gives "
            f"{numbers.percent(1 / self.guide.players)}. Handicap: strokes off one weaker player's final total, for an "
            f"even share at a table of the better. {self.guide.matchups[0].handicap.n:,} games each."
        )
        return TextTable(["Players", "Better one wins", "Handicap"], [rows], title="Luck and skill", note=note)

    @property
    def chances(self) -> TextTable | None:
        """None for a game that is too short to come back in."""
        if not self.guide.chances:
            return None
        found = {(each.behind, each.stage): each.of_winning for each in self.guide.chances}
        gaps, stages = (sorted(set(each)) for each in zip(*found, strict=True))
        rows = [[f"{gap} behind", *(_percent(found.get((gap, stage))) for stage in stages)] for gap in gaps]
        reach = numbers.at_most(100 * max(each.reach or 0 for each in found.values()), digits=1)
        note = (
            f"Among ordinary players{', with the others level' if self.guide.players > 2 else ''}. Before rounding, "
            f"each is within {reach} points, from {self.guide.chances[0].of_winning.n:,} games."
        )
        header = ["Leader's total" if self.guide.rules.holes == "off" else "Holes left", *map(str, stages)]
        return TextTable(header, [rows], title="Can I still win?", note=note)

    @property
    def length(self) -> str:
        length = self.guide.length
        turns, minutes = (rounded(each.value or 0) for each in (length.turns, length.minutes))
        holes = self.guide.rules.holes
        played = f"about {rounded(length.holes.value or 0)} holes" if holes == "off" else counted(holes, "hole")
        return (
            f"A game of {played} takes ordinary players about {turns} turns in all. That is about {minutes} minutes, "
            f"at {SECONDS_A_TURN} seconds a turn and {SECONDS_A_DEAL} to deal and score a hole."
        )

    @property
    def rules(self) -> str:
        told = describe(self.guide.rules, [self.guide.players])
        return " ".join(told[heading] for heading in _RULES_SHOWN if heading in told)

    @property
    def method(self) -> str:
        guide = self.guide
        costs = " and ".join(
            f"{numbers.figure(cost, _STROKES)} among {names.players(field)} ({cost.n:,} holes)"
            for cost, field in ((guide.cost, guide.against), (guide.cost_among_novices, guide.novice))
        )
        worth = f" ({guide.tips[0].worth.n:,} holes)" if guide.tips else ""
        judged = ", by the expert's estimate of each move" if guide.priced_among.uses_expert else ""
        return (
            f"A tip's worth is the strokes a hole lost without it among {names.players(guide.priced_among)}{judged}"
            f"{worth}. On fresh deals, the strokes a hole lost by following them all were {costs}. A game had "
            f"{numbers.figure(guide.length.turns, _TURNS)} turns ({guide.length.holes.n:,} games). "
            f"The players are computer models. Ranges and ± give the 95% interval. Seed {guide.seed}. "
            "Another seed may give different tips that do about as well."
        )

    @property
    def command(self) -> str:
        """The command that makes this guide again."""
        games = [] if self.guide.games == USUAL_GAMES else ["--games", str(self.guide.games)]
        return command_line(["guide", *self._table, "--seed", str(self.guide.seed), *games])

    @property
    def duel(self) -> str:
        """The command that measures the tips again."""
        return command_line(["duel", self.guide.strategy.label, self.guide.against.label, *self._table])

    def parts(self) -> Iterator[Part]:
        """The guide's short form, for the terminal."""
        yield Paragraph(self.answer, "bold")
        yield Paragraph(f"\n{self.guide.instructions}\n")
        for tip in self.tips:
            yield Paragraph(f"{tip.heading} (worth {tip.worth})", "bold")
            yield Paragraph(f"{tip.text}\n")
        yield from (self.luck_and_skill, Paragraph(f"{self.length}\n"), Paragraph(self.method, "dim"))

    @property
    def _table(self) -> list[str]:
        return [*rule_arguments(self.guide.rules.settings), "--players", str(self.guide.players)]


def _outcome(cost: Estimate, field: Spec) -> str:
    if not cost.excludes(0):
        return f"show no clear gain or loss against {names.players(field)}"
    amount, loses = rounded(abs(cost.value or 0)), (cost.value or 0) > 0
    verb, preposition = ("lose", "to") if loses else ("gain", "on")
    return f"{verb} about {amount} strokes a hole {preposition} {names.players(field)}"


def _strokes(handicap: Estimate) -> str:
    value, low, high = (signed(end or 0) for end in (handicap.value, handicap.low, handicap.high))
    return f"{value} ({low} to {high})"


def _percent(chance: Estimate | None) -> str:
    """A dash where the game would already be over."""
    if chance is None or chance.value is None:
        return numbers.UNKNOWN
    return "<1%" if chance.value < 0.005 else f"{chance.value:.0%}"


def guide_fields(guide: Guide) -> dict[str, Any]:
    stage, length = "leader_total" if guide.rules.holes == "off" else "holes_left", guide.length
    among = {"against": guide.priced_among.label}
    return {
        "command": "guide",
        "seed": guide.seed,
        "games": guide.games,
        "rules": guide.rules.model_dump(),
        "players": guide.players,
        "instructions": guide.instructions,
        "tips": [{"heading": tip.heading, "text": tip.text, "worth": tip.worth.fields | among} for tip in guide.tips],
        "strategy": guide.strategy.label,
        "cost": guide.cost.fields | {"against": guide.against.label},
        "cost_among_novices": guide.cost_among_novices.fields,
        "handicaps": [
            {
                "weaker": each.weaker.label,
                "stronger": each.stronger.label,
                "strokes": each.handicap.value,
                "low": each.handicap.low,
                "high": each.handicap.high,
                "n": each.handicap.n,
                "stronger_wins": each.stronger_wins.fields,
            }
            for each in guide.matchups
        ],
        "chances": [{"behind": each.behind, stage: each.stage, **each.of_winning.fields} for each in guide.chances],
        "length": {
            "holes": length.holes.fields,
            "turns": length.turns.fields,
            "minutes": length.minutes.fields,
            "seconds_a_turn": SECONDS_A_TURN,
            "seconds_a_deal": SECONDS_A_DEAL,
        },
    }
