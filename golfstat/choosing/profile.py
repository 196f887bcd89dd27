"""A candidate's profile: seven figures, each of them one metric of a `simulate` or a `duel`."""

import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.figures import estimate_combination, estimate_figures, judge_gaps
from golfstat.analysis.jackknife import Replicates
from golfstat.analysis.metrics import METRICS, Metric, minutes_at
from golfstat.analysis.precision import ALSO_NEEDED
from golfstat.choosing.candidates import Candidate
from golfstat.rules.key_types import Value
from golfstat.rules.model import Rules
from golfstat.rules.settings import overlaid
from golfstat.runs.plan import Arm, CarriedExpert, FigureKey, Plan, Table
from golfstat.simulation.learning import PANEL, carried_experts
from golfstat.simulation.trials import Trials
from golfstat.simulation.warmup import warm_up, warm_ups_for
from golfstat.strategies.catalog import RACING, STALLING
from golfstat.strategies.spec import Spec, builtin_spec


@dataclass(frozen=True)
class Trait:
    """One figure of a profile. `level` is a clause that states it, as in a metric's wording."""

    title: str
    meaning: str
    level: str
    setting: str  # the table that measures it
    metric_name: str
    seat: int | None = None
    player: int | None = None
    is_a_gain: bool = False  # whether it is the opposite of its metric, which counts strokes lost

    @property
    def metric(self) -> Metric:
        return METRICS[self.metric_name]


TRAITS = {
    "minutes": Trait("Minutes", "The length of a game.", "a game takes {amount} minute{s}", "plain", "minutes"),
    "novice_wins": Trait(
        "Novice wins",
        "The share of games that one novice wins at the table. An even share means that luck decides all.",
        "a beginner wins {amount} game{s} in 100",
        "novice",
        "game_win_share",
        player=1,
    ),
    "comebacks": Trait(
        "Comebacks",
        "Games that the leader at halfway does not win. A game of one hole has no halfway.",
        "the halfway leader loses {amount} game{s} in 100",
        "plain",
        "halfway_leader_loses",
    ),
    "idle_turns": Trait(
        "Idle turns",
        METRICS["idle_turn_rate"].meaning,
        "{amount} turn{s} in 100 change nothing",
        "plain",
        "idle_turn_rate",
    ),
    "first_seat_edge": Trait(
        "First seat edge",
        "Strokes a hole that the first seat gains on the table's mean, when the start simply goes round.",
        "moving first gains {amount} stroke{s} a hole",
        "rotating",
        "seat_strokes",
        seat=1,
        is_a_gain=True,
    ),
    "racing_gain": Trait(
        "Racing gain",
        "Strokes a hole gained by one player who goes out at the first chance, or knocks on an average hand.",
        "racing gains {amount} stroke{s} a hole",
        "racing",
        "strokes_lost",
        is_a_gain=True,
    ),
    "stalling_gain": Trait(
        "Stalling gain",
        "Strokes a hole gained by one player who never goes out or knocks.",
        "stalling gains {amount} stroke{s} a hole",
        "stalling",
        "strokes_lost",
        is_a_gain=True,
    ),
}
HABITS = ("racing_gain", "stalling_gain")

_ROTATING = {"starter": "next-player", "first_starter": "rotates"}


@dataclass(frozen=True)
class Profile:
    candidate: Candidate
    figures: Mapping[str, Estimate]  # by trait
    games: int  # at each of its tables
    pays: tuple[str, ...] = ()  # the dull habits whose gain is clearly above 0, the larger first


class Profiler:
    """Plays the tables that measure the profiles, and turns their sums into figures."""

    def __init__(self, trials: Trials, players: int, among: Spec, pace: float) -> None:
        self.trials, self._players, self._among, self._minutes = trials, players, among, minutes_at(pace)
        self._experts: tuple[CarriedExpert, ...] = ()
        self._looks = 0  # at a habit's gain, among all the candidates

    def prepare(self, candidates: Sequence[Candidate], workers: int | None) -> None:
        """Let any experts learn, and compile."""
        tables, self._looks = self._plan(candidates).tables, len(HABITS) * len(candidates)
        self._experts = tuple(carried_experts(tables, self.trials.progress, workers))
        warm_up(warm_ups_for(self._plan(candidates).tables), self.trials.progress)

    def play(self, candidates: Sequence[Candidate], count: int, doing: str) -> pl.DataFrame:
        """The sums of so many fresh games, on the same deals for all. A duel plays each deal from every seat."""
        games, tables = self.trials.fresh_games(count), self._plan(candidates).tables
        jobs = [(table, games[: max(math.ceil(count / table.rotations), 2)]) for table in tables]
        with self.trials.progress.stage(doing, len(jobs)):
            return self.trials.sums(jobs, self._metrics_at, steps=1)

    def profiles(self, candidates: Sequence[Candidate], sums: pl.DataFrame, games: int) -> list[Profile]:
        plan = self._plan(candidates)
        own = sums.filter(pl.col("arm").is_in([arm.name for arm in plan.arms]))
        replicated = Replicates(plan, own).own
        found = estimate_figures(plan, replicated)

        def figure(candidate: Candidate, trait: Trait) -> Estimate:
            setting = "plain" if trait.setting == "rotating" and not candidate.rules.start_is_earned else trait.setting
            key = FigureKey(_arm_name(setting, candidate), self._players, trait.metric_name, trait.seat, trait.player)
            if trait.setting in self._challengers and "control" in self._challengers:
                control = key._replace(arm=_arm_name("control", candidate))
                return estimate_combination(replicated, [control, key], operator.sub)
            return -found[key] if trait.is_a_gain else found[key]

        def profile(candidate: Candidate) -> Profile:
            figures = {name: figure(candidate, trait) for name, trait in TRAITS.items()}
            gains = judge_gaps({name: figures[name] for name in HABITS}, self._looks)
            pays = {
                name: gain.value or 0 for name, (gain, is_clear) in gains.items() if is_clear and (gain.value or 0) > 0
            }
            return Profile(candidate, figures, games, tuple(sorted(pays, key=pays.__getitem__, reverse=True)))

        return list(map(profile, candidates))

    def _metrics_at(self, table: Table) -> list[Metric]:
        if table.arm.duel:
            return [METRICS[name] for name in ALSO_NEEDED]
        if len(table.arm.strategies) > 1:
            return [METRICS["game_win_share"]]
        return [self._minutes, *(METRICS[name] for name in ("halfway_leader_loses", "idle_turn_rate", "seat_strokes"))]

    def _plan(self, candidates: Sequence[Candidate]) -> Plan:
        arms = tuple(arm for candidate in candidates for arm in self._arms(candidate))
        panel = PANEL if self._among.uses_the_tables_expert else 1
        return Plan(command="compare", arguments=(), seed=0, games=1, arms=arms, panel=panel, experts=self._experts)

    def _arms(self, candidate: Candidate) -> list[Arm]:
        def arm(setting: str, *first: Spec, rules: Rules = candidate.rules, duel: bool = False) -> Arm:
            name, strategies = _arm_name(setting, candidate), (*first, self._among)
            return Arm(name=name, rules=rules, strategies=strategies, players=(self._players,), duel=duel)

        arms = [arm("plain"), arm("novice", builtin_spec("novice"))]
        arms += [arm(setting, spec, duel=True) for setting, spec in self._challengers.items()]
        if candidate.rules.start_is_earned:
            rotating = {key: value for key, value in _ROTATING.items() if getattr(candidate.rules, key) != value}
            arms.append(arm("rotating", rules=Rules(**overlaid(candidate.rules.settings, rotating))))
        return arms

    @cached_property
    def _challengers(self) -> dict[str, Spec]:
        """The table's own kind of player with each dull habit, if it can take them on, and otherwise `ordinary`.

        Against players who may be weaker, `ordinary` also plays unchanged, and its own gain is taken off.
        """
        among = self._among

        def changed(habit: Mapping[str, Value]) -> Spec:
            return among.model_copy(update={"parameters": {**among.parameters, **habit}})

        if not among.source and RACING.keys() <= among.parameters.keys():
            return {"racing": changed(RACING), "stalling": changed(STALLING)}
        control = {} if among.name == "expert" else {"control": builtin_spec("ordinary")}
        return {"racing": builtin_spec("racer"), "stalling": builtin_spec("staller"), **control}


def _arm_name(setting: str, candidate: Candidate) -> str:
    return f"{setting}: {candidate.name}"
