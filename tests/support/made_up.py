"""Results with made-up figures, for testing what is said about them. No game is played."""

import itertools
import math
import random
from pathlib import Path
from types import SimpleNamespace

from hypothesis import strategies as st

from golfstat.analysis.estimate import Estimate, of_mean
from golfstat.analysis.figures import Difference
from golfstat.analysis.metrics import METRICS
from golfstat.commands.result import Result
from golfstat.rules.model import Rules
from golfstat.runs.manifest import Manifest
from golfstat.runs.plan import Arm, FigureKey, Plan, PlayerKind
from golfstat.strategies.spec import read_spec

GAMES = GROUPS = 251
KINDS = ["novice", "ordinary", "expert", "racer", "counter", "random"]
MISSING = Estimate(None, None, None, 0)

sizes = st.sets(st.integers(2, 12), min_size=1).map(lambda chosen: tuple(sorted(chosen)))
kinds = st.lists(st.sampled_from(KINDS), unique=True, max_size=len(KINDS))
seeds = st.integers(0, 2**32).map(random.Random)


class MadeUp(Result):
    games, complete, metric = GAMES, True, None

    def __init__(self, command, arms, among=()):
        among = [PlayerKind(name=name, strategy=read_spec(name)) for name in among]
        self.plan = Plan(command=command, arguments=(), seed=1, games=GAMES, arms=arms, among=among)
        self.run = SimpleNamespace(folder=Path("run"), manifest=Manifest(plan=self.plan))
        self.estimates, self.changes, self.change_contrasts = {}, {}, {}

    def combined(self, keys, formula):
        """As if the figures were independent."""
        parts = [self.estimates[key] for key in keys]
        if any(part.error is None for part in parts):
            return MISSING
        return estimate(formula(*(part.value for part in parts)), math.hypot(*(part.error for part in parts)))


def estimate(value, error):
    return of_mean(value, 1000, error, GROUPS)


def gaps(rng, metric):
    """Gaps that share a mood: all tiny or not, one sign or both, and clear always, sometimes or never."""
    unit = 0.01 if METRICS[metric].is_rate else 0.1
    powers = rng.choice([(-3, -0.5), (0.1, 1.9), (-2, 1.9)])
    signs, chance = rng.choice([[-1], [1], [-1, 1]]), rng.choice([0, 0.5, 1, 1])
    missing = rng.choice([0, 0, 0, 0.3, 1])
    while True:
        value, clear = rng.choice(signs) * unit * 10 ** rng.uniform(*powers), rng.random() < chance
        found = Difference(estimate(value, abs(value) / (20 if clear else 1)), clear)
        yield Difference(MISSING, False) if rng.random() < missing else found


def level(rng, metric):
    value = rng.choice([rng.random(), 0.0004, 0.9996]) if METRICS[metric].is_rate else 10 ** rng.uniform(-2, 3)
    return estimate(value, rng.choice([1e-6, 1e-2]))


def with_levels(result, rng):
    """Every figure that a real run of the open forms would have. The closer's may be missing."""
    lacks_closers = rng.choice([0, 0, 0, 0.3, 1])
    for table, metric in itertools.product(result.plan.tables, METRICS.values()):
        for split in metric.splits if metric.applies(table) else ():
            for place in [{split: number} for number in range(1, table.players + 1)] if split else [{}]:
                missing = metric.name.startswith("closer") and rng.random() < lacks_closers
                found = MISSING if missing else level(rng, metric.name)
                result.estimates[FigureKey.at(table, metric.name, **place)] = found
    return result


def arm(name, players, *strategies, duel=False, **rules):
    specs = tuple(map(read_spec, strategies or ["ordinary"]))
    return Arm(name=name, rules=Rules(**rules), strategies=specs, players=players, duel=duel)


@st.composite
def simulations(draw):
    return with_levels(MadeUp("simulate", [arm("base", draw(sizes))], draw(kinds)), draw(seeds))


@st.composite
def comparisons(draw):
    players, rng, count = draw(sizes), draw(seeds), draw(st.sampled_from([0, 2, 3, 9]))
    arms = [arm(f"closer_bonus={bonus}", players, closer_bonus=bonus) for bonus in range(20, 20 + count)]
    arms = arms or [arm(ending, players, ending=ending) for ending in ("sudden", "final-round")]
    result = with_levels(MadeUp("compare", arms, draw(kinds)), rng)
    nothing_changes = rng.random() < 0.15
    moods = {(each.name, name, kind): gaps(rng, name) for each in arms for name in METRICS for kind in (0, 1)}
    for key in (key for key, figure in result.estimates.items() if key.arm != arms[0].name):
        known = None not in (result.estimates[each].value for each in (key, key._replace(arm=arms[0].name)))
        change = next(moods[key.arm, key.metric, 0]) if known else Difference(MISSING, False)
        result.changes[key] = change._replace(clear=False) if nothing_changes else change
        if key.among != result.plan.kinds[0]:
            result.change_contrasts[key] = next(moods[key.arm, key.metric, 1])
    return result


def with_costs(result, rng):
    with_levels(result, rng)
    costs = gaps(rng, "strokes_lost")
    for table in result.plan.tables:
        result.estimates[FigureKey.at(table, "strokes_lost")] = next(costs).estimate
    return result


@st.composite
def duels(draw):
    return with_costs(MadeUp("duel", [arm("racer", draw(sizes), "racer", "ordinary", duel=True)]), draw(seeds))


@st.composite
def sweeps(draw):
    players, names = draw(sizes), [f"ordinary:lead={lead}" for lead in range(20, 20 + draw(st.integers(2, 12)))]
    return with_costs(MadeUp("duel", [arm(name, players, name, "ordinary", duel=True) for name in names]), draw(seeds))


@st.composite
def leagues(draw):
    players, pairs = draw(sizes), itertools.permutations(KINDS[: draw(st.integers(2, 5))], 2)
    return with_costs(
        MadeUp("league", [arm(" vs ".join(pair), players, *pair, duel=True) for pair in pairs]), draw(seeds)
    )
