"""`Guide`: how to play one table, how much of it is luck, and how long it takes."""

import itertools
import math
from dataclasses import dataclass
from functools import partial

import polars as pl

from golfstat.analysis.estimate import Estimate
from golfstat.analysis.odds import HOLES_LEFT, Chance, chances_from_behind, even_handicap, share, win_shares
from golfstat.common.errors import InputError
from golfstat.guides.tip_search import TipSearch, spec_of
from golfstat.guides.trials import LONGEST_GAME, PARTS, TableTrials
from golfstat.rules.model import Rules, of_length
from golfstat.simulation.batch import Batch, likely_holes, regret_in
from golfstat.simulation.learning import experts_for, seconds_to_practise, wait_in_words
from golfstat.simulation.pool import InProcess, usable_cores
from golfstat.simulation.progress import Progress
from golfstat.simulation.warmup import warm_up, warm_ups_for
from golfstat.strategies.catalog import LEVELS
from golfstat.strategies.neural.practice import seconds_a_hole
from golfstat.strategies.neural.store import Training, known
from golfstat.strategies.spec import Spec, builtin_spec
from golfstat.strategies.tips.instructions import instructions
from golfstat.strategies.tips.tip import Picture

USUAL_GAMES, MOST_GAMES = 20_000, 200_000  # for the chances from behind. Every other sample is in proportion

_HOLES_FOR_A_COST = 24_000
_ERROR_OF_A_WIN_SHARE = 0.008
# By family, a usual guide takes about as long as an expert takes to practise this many holes.
_HOLES_OF_PRACTICE = {"open": 500_000, "hidden": 200_000}


@dataclass(frozen=True)
class PricedTip:
    heading: str
    text: str
    picture: Picture | None
    worth: Estimate  # the strokes a hole that are lost by dropping it


@dataclass(frozen=True)
class Matchup:
    weaker: Spec
    stronger: Spec
    stronger_wins: Estimate  # the share of games won by one stronger player, at a table of the weaker
    handicap: Estimate  # for one weaker player, at a table of the stronger


@dataclass(frozen=True)
class Length:
    """The mean length of a game among ordinary players."""

    holes: Estimate
    turns: Estimate  # by the whole table
    minutes: Estimate


@dataclass(frozen=True)
class Guide:
    rules: Rules
    players: int
    seed: int
    games: int
    strategy: Spec
    instructions: str  # how to use the tips
    tips: list[PricedTip]
    priced_among: Spec
    against: Spec
    cost: Estimate  # the strokes a hole that the tips lose among those players
    novice: Spec
    cost_among_novices: Estimate
    matchups: list[Matchup]
    chances: list[Chance]
    length: Length


def measured_guide(rules: Rules, size: int, seed: int, games: int, threads: int, progress: Progress) -> Guide:
    """Search for the tips, and then measure them and the game on deals that the search never saw."""
    rules.packs_for(size)
    if len(set(rules.pack_values)) < 2:
        raise InputError("A guide tells good cards from bad, so it needs a deck whose cards differ in value.")
    levels = [builtin_spec(name) for name in LEVELS]
    novice, ordinary, best = levels
    scale, field = games / USUAL_GAMES, ordinary if rules.form.hidden else best  # hidden-card experts are too slow
    effort = scale * _effort(rules, size)
    progress.note(f"This guide takes about {_wait(rules, size, effort, threads)}, and longer the first time.")
    expert = experts_for([(rules, size)], progress)[0].as_text()
    with InProcess(threads) as pool:
        trials = TableTrials(rules, size, seed, expert, pool, progress)
        _compile(trials, levels)
        search = TipSearch(trials, effort if field.uses_expert else scale)
        progress.note("Step 1 of 3: finding the tips.")
        search.find()
        progress.note("Step 2 of 3: tuning and pricing them.")
        worth = search.settle(field)
        numbers, strategy = search.numbers, spec_of(search.numbers)
        progress.note("Step 3 of 3: measuring the game.")
        pairs = list(itertools.combinations(levels, 2))
        with progress.stage("Measuring", 2 + len(pairs)):
            cost, among_novices = (_cost(trials, strategy, others, effort) for others in (best, novice))
            matchups = [_matchup(trials, *pair, scale) for pair in pairs]
            chances, length = _chances(trials, games), _length(trials, games)
    tips = [
        PricedTip(rules.form.say(tip.heading), tip.text(numbers), tip.picture(numbers), each)
        for tip, each in worth.items()
    ]
    how, figures = instructions(rules, numbers), (cost, novice, among_novices, matchups, chances, length)
    return Guide(rules, size, seed, games, strategy, how, tips, field, best, *figures)


def _wait(rules: Rules, players: int, effort: float, threads: int) -> str:
    first = Training.first(rules, players)
    work = effort * _HOLES_OF_PRACTICE[rules.form.family.name] / min(threads, usable_cores())
    return wait_in_words(seconds_to_practise(rules, players, work + (0 if known(first) else first.holes)))


def _effort(rules: Rules, players: int) -> float:
    """A slower table gets fewer holes, though not so few that it takes no longer."""
    return math.sqrt(seconds_a_hole(Rules(), 4) / seconds_a_hole(rules, players))


def _compile(trials: TableTrials, levels: list[Spec]) -> None:
    tables = [trials.table(spec_of({}), level) for level in levels]
    judging = {"judge": partial(regret_in, Batch(tables[-1], range(1, 2), 0, False, False))}
    warm_up({**warm_ups_for(tables), **({} if trials.rules.form.hidden else judging)}, trials.progress)


def _cost(trials: TableTrials, strategy: Spec, field: Spec, effort: float) -> Estimate:
    duel = trials.table(strategy, field)
    cost = trials.figures([duel], trials.fresh_duel(_HOLES_FOR_A_COST * effort)).cost(duel)
    trials.progress.advance(1, 0)
    return cost


def _fresh_games(trials: TableTrials, games: float) -> range:
    """Longer games are played fewer times."""
    return trials.fresh_games(math.ceil(games * min(LONGEST_GAME / likely_holes(trials.rules), 1)))


def _matchup(trials: TableTrials, weaker: Spec, stronger: Spec, scale: float) -> Matchup:
    even, final_total = 1 / trials.players, pl.col("total").filter("last_hole")
    games = max(scale * even * (1 - even) / _ERROR_OF_A_WIN_SHARE**2, PARTS)
    one_stronger, one_weaker = (
        trials.column(trials.table(first, others, duel=False), _fresh_games(trials, games), final_total)
        for first, others in ((stronger, weaker), (weaker, stronger))
    )
    trials.progress.advance(1, 0)
    return Matchup(weaker, stronger, share(win_shares(one_stronger)[:, 0]), even_handicap(one_weaker))


def _chances(trials: TableTrials, count: int) -> list[Chance]:
    ordinary, holes = builtin_spec("ordinary"), max(HOLES_LEFT)
    rules = of_length(trials.rules, holes)
    games = trials.fresh_games(max(count, PARTS))
    scores = trials.column(trials.table(ordinary, ordinary, duel=False, rules=rules), games, pl.col("score"))
    return chances_from_behind(scores.reshape(-1, holes, trials.players).swapaxes(1, 2), trials.rules)


def _length(trials: TableTrials, games: int) -> Length:
    ordinary = builtin_spec("ordinary")
    table, names = trials.table(ordinary, ordinary, duel=False), ("holes_per_game", "turns_per_game", "minutes")
    figures = trials.figures([table], _fresh_games(trials, max(games / 4, PARTS)), names)
    holes, turns, minutes = (figures.of(lambda figure: figure, (table, name)) for name in names)
    return Length(holes, turns.scaled(trials.players), minutes)
