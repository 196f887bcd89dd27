import math
import statistics
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from golfstat.analysis.estimate import critical_t, holm, of_difference, of_rate, two_sided_p
from golfstat.analysis.figures import estimate_contrasts, estimate_differences, estimate_figures
from golfstat.analysis.jackknife import replicate
from golfstat.analysis.metrics import METRICS
from golfstat.analysis.precision import FEWEST_GAMES
from golfstat.commands.compare import compare
from golfstat.commands.duel import duel
from golfstat.commands.simulate import simulate
from golfstat.engine import GROUPS
from golfstat.runs.plan import FigureKey
from golfstat.runs.sums import SCHEMA, TOTALS, merged
from golfstat.simulation.batch import batches, games_in_a_batch, lineup_for


@pytest.mark.parametrize(
    ("degrees", "t"), [(1, 12.7062), (2, 4.3027), (4, 2.7764), (9, 2.2622), (30, 2.0423), (250, 1.9695)]
)
def test_critical_values_are_those_of_the_printed_tables(degrees, t):
    assert critical_t(degrees) == pytest.approx(t, abs=5e-5)


def test_a_tail_from_the_printed_tables():
    assert two_sided_p(-4.587, 10) == pytest.approx(0.001, rel=1e-3)


def test_holm_steps_down_and_stops_at_the_first_miss():
    assert holm([0.01, 0.04, 0.03, 0.005, None]) == [True, False, False, True, False]


def test_forty_differences_with_nothing_in_them_are_not_clear():
    assert not any(holm([(index + 0.5) / 40 for index in range(40)]))


def test_rates_without_events_or_misses_get_wilson_intervals():
    certain, never = of_rate(1.0, 10, 0.0, 10), of_rate(0.0, 54_000, 0.0, 251)
    assert (certain.low, certain.high) == (pytest.approx(0.7225, abs=1e-4), 1)
    assert (never.low, never.high) == (0, pytest.approx(3.8415 / 54_003.8415, rel=1e-4))


def test_a_difference_of_rare_rates_is_newcombes():
    """Example (c) of Newcombe's paper on differences between independent proportions: 5/56 minus 0/29."""
    difference, _ = of_difference(of_rate(5 / 56, 56, 0.01, 29), of_rate(0.0, 29, 0.0, 29), 0.01, 29)
    assert (difference.low, difference.high) == pytest.approx((-0.0381, 0.1926), abs=1e-4)


def test_five_games_use_students_t_with_the_game_as_the_unit():
    result = simulate(games=5, seed=1, workers=1)
    means = pl.read_parquet(result.run.folder / "holes").group_by("game").agg(pl.col("score").mean())["score"]
    figure = result.figure("base", 4, "hole_score")
    assert figure.high - figure.value == pytest.approx(2.776445 * statistics.stdev(means) / math.sqrt(5))


def test_one_game_has_values_and_no_intervals():
    result = compare(games=1, seed=1, workers=1)
    for frame in (result.figures, result.differences):
        assert frame["low"].is_null().all() and frame["high"].is_null().all()
        assert frame.filter(metric="hole_score")["value"].is_finite().all()
    assert not result.differences["clear"].any()


def test_no_rate_has_an_interval_without_width():
    result = compare("turn_limit=200", "turn_limit=300", games=300, seed=1, workers=1)
    for frame in (result.figures, result.differences):
        rates = frame.filter(pl.col("metric").str.contains("rate|share|loses"))
        assert rates.height > 15 and (rates["high"] > rates["low"]).all()


def test_arms_that_never_parted_might_on_other_deals():
    changes = compare("turn_limit=200", "turn_limit=300", games=300, seed=1, workers=1).changes
    turns, holes = (changes[FigureKey("turn_limit=300", 4, metric)].estimate for metric in ("turns", "holes_per_game"))
    assert turns.low < turns.value == 0 < turns.high and holes.low == holes.high == 0


def test_sums_of_a_very_long_run_do_not_overflow():
    result = simulate(games=2510, seed=1, workers=1)
    longer = result.run.sums.with_columns(pl.col("numerator", "denominator", "squares") * 100_000_000)
    for key, estimate in estimate_figures(result.plan, replicate(merged([longer, longer]))).items():
        assert estimate.value == pytest.approx(result.estimates[key].value, rel=1e-4)


def test_the_rotating_dealer_does_not_widen_an_interval():
    """At a million two-player games a fair coin's interval is ±0.00098."""
    share = simulate(games="1e6", players=2, holes=1, seed=1, summary_only=True).figure(
        "base", 2, "game_win_share", player=1
    )
    assert 0.0008 < share.high - share.value < 0.0011


SEEDS = range(1000)


def over_many_seeds(plan, names, games, seeds=SEEDS):
    """Each seed is filed as a table size of its own, so that all are estimated in one go."""
    parts = []
    for table in plan.tables:
        lineup, samples = lineup_for(table, 0, False), []
        for seed in seeds:
            lineup.match["seed"] = seed
            samples.append({name: column.copy() for name, column in next(lineup.play(range(1, games + 1))).items()})
        columns = {name: np.concatenate([sample[name] for sample in samples]) for name in samples[0]}
        seed = np.repeat(seeds, len(samples[0]["game"]))
        rows = pl.DataFrame(columns).with_columns(players=table.players, seed=seed, group=pl.col("game") % GROUPS)
        for name in names:
            terms = {total: getattr(METRICS[name], total) for total in TOTALS}
            terms = {total: pl.lit(0) if term is None else term for total, term in terms.items()}
            sums = rows.select("seed", "group", **terms).cast(pl.Int64).group_by("group", players="seed").sum()
            parts.append(
                sums.with_columns(arm=pl.lit(table.arm.name), among=pl.lit(table.among, pl.String), metric=pl.lit(name))
            )
    arms = [arm.model_copy(update={"players": seeds, "duel": False}) for arm in plan.arms]
    replicated = replicate(pl.concat([merged([]), *parts], how="diagonal_relaxed").select(*SCHEMA))
    return replicated, estimate_figures(plan.model_copy(update={"arms": arms}), replicated)


def assert_covers(found, key, truth):
    samples = [found[key._replace(players=seed)] for seed in SEEDS]
    assert 925 <= sum(sample.low <= truth.value <= sample.high for sample in samples) <= 975


def test_intervals_hold_the_long_run_value_95_times_in_100():
    long_run = compare(games="150k", players=2, holes=3, seed=10**9, summary_only=True)
    names = ("closer_win_rate", "hole_score", "score_sd")
    replicated, figures = over_many_seeds(long_run.plan, names, games=300)
    changes = {key: each.estimate for key, each in estimate_differences("sudden", replicated, figures, 300).items()}
    for key in (FigureKey("final-round", 2, name) for name in names):
        assert_covers(figures, key, long_run.estimates[key])
        assert_covers(changes, key, long_run.changes[key].estimate)


@pytest.mark.thorough
def test_so_do_those_of_contrasts():
    kinds = ["ordinary", "novice"]
    long_run = compare(among=kinds, games="150k", players=2, holes=2, seed=10**9, summary_only=True)
    names = ("closer_win_rate", "hole_score")
    replicated, figures = over_many_seeds(long_run.plan, names, games=300)
    changes = estimate_differences("sudden", replicated, figures, 300)
    contrasts = estimate_contrasts(long_run.plan, SimpleNamespace(shared_by=lambda keys: replicated), figures, changes)
    for key in (FigureKey("final-round", 2, name, among="novice") for name in names):
        assert_covers({at: gap.estimate for at, gap in contrasts.items()}, key, long_run.change_contrasts[key].estimate)


@pytest.mark.thorough
def test_so_do_a_duels():
    long_run = duel("racer", games="50k", players=3, holes=2, seed=10**9, summary_only=True)
    names = ("strokes_lost", "head_to_head")
    _, figures = over_many_seeds(long_run.plan, names, games=100)
    for key in (FigureKey("racer", 3, name) for name in names):
        assert_covers(figures, key, long_run.estimates[key])


@pytest.mark.thorough
def test_so_does_a_luck_adjusted_duels_even_with_a_random_challenger():
    table = {"players": 2, "holes": 1, "summary_only": True}
    truth = duel("random", games="500k", seed=10**9, **table).figure("random", 2, "strokes_lost")
    _, figures = over_many_seeds(
        duel("random", luck_adjusted=True, games=1, **table).plan, ["strokes_lost_adjusted"], 40
    )
    assert_covers(figures, FigureKey("random", 2, "strokes_lost_adjusted"), truth)


@pytest.mark.thorough
def test_so_do_those_of_runs_that_stop_at_a_precision():
    """This precision takes about as many games as one of the looks, so luck decides at which a run stops."""
    long_run = simulate(games="1m", players=2, holes=1, seed=10**9, summary_only=True)
    plan, key = long_run.plan.model_copy(update={"precision": 0.017}), FigureKey("base", 2, "closer_win_rate")
    looks = (batch.games[-1] for batch in batches(plan, 1, games_in_a_batch(plan)) if batch.games[-1] >= FEWEST_GAMES)
    stopped = {}
    while playing := [seed for seed in SEEDS if key._replace(players=seed) not in stopped]:
        games = next(looks)
        _, figures = over_many_seeds(plan, [key.metric], games, playing)
        stopped |= {at: found for at, found in figures.items() if found.reach <= 0.017}
    assert len({found.n for found in stopped.values()}) > 1
    assert_covers(stopped, key, long_run.estimates[key])
