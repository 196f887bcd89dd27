"""Several experts share a table's games, and an expert is the unit of the error."""

import math
import statistics

import polars as pl
import pytest

import golfstat
from golfstat import Rules
from golfstat.strategies.neural import store
from golfstat.strategies.neural.weights import unpacked

QUICK = {"players": 2, "seed": 1, "workers": 1}
T_7 = 2.364624  # Student's t at 95%, with seven degrees of freedom


@pytest.fixture(scope="module")
def endings(tmp_path_factory):
    return golfstat.compare(among="ordinary,expert", games=248, out=tmp_path_factory.mktemp("run"), **QUICK)


def turns_by_expert(result, arm, among):
    """The mean turns in the games of each expert, whoever played them. All have equally many."""
    rows = result.rows().filter(arm=arm, among=among).group_by(unit=(pl.col("game") - 1) % 8)
    return rows.agg(pl.col("turns").mean()).sort("unit").collect()["turns"].to_numpy()


def reach_of(sample):
    return T_7 * statistics.stdev(sample) / math.sqrt(8)


def test_an_interval_among_experts_comes_from_how_they_differ(endings):
    sudden, final = (turns_by_expert(endings, arm, "expert") for arm in ("sudden", "final-round"))
    assert endings.figure("sudden", 2, "turns", among="expert").reach == pytest.approx(reach_of(sudden), rel=1e-4)
    change = endings.differences.filter(metric="turns", among="expert").row(0, named=True)
    assert change["high"] - change["value"] == pytest.approx(reach_of(final - sudden), rel=1e-4)


def test_a_contrast_leaves_out_the_same_games_among_both_kinds(endings):
    ordinary, expert = (
        turns_by_expert(endings, "final-round", kind) - turns_by_expert(endings, "sudden", kind)
        for kind in ("ordinary", "expert")
    )
    contrast = endings.contrasts.filter(metric="turns").row(0, named=True)
    assert contrast["high"] - contrast["value"] == pytest.approx(reach_of(expert - ordinary), rel=1e-4)


def test_the_other_players_figures_are_those_of_a_run_without_experts(endings):
    alone = golfstat.compare(games=248, **QUICK).figures
    assert endings.figures.filter(among="ordinary").drop("among").equals(alone)


def test_a_users_own_estimate_has_the_same_unit(endings):
    for frame in (endings.rows(), endings.moves(games="1-16")):
        played = frame.select("among", "game", "expert").unique().collect()
        assert played.filter(among="ordinary")["expert"].is_null().all()
        assert played.filter(among="expert").select((pl.col("expert") == (pl.col("game") - 1) % 8 + 1).all()).item()
    own = golfstat.estimate(endings.rows().filter(arm="sudden"), "turns", by="among").rows_by_key("among", named=True)
    for kind, (figure,) in own.items():
        assert figure["high"] == pytest.approx(endings.figure("sudden", 2, "turns", among=kind).high)


def test_an_estimate_that_pools_the_kinds_leaves_out_the_same_games_of_each(endings):
    rows = endings.rows().filter(arm="sudden")
    pooled = (turns_by_expert(endings, "sudden", "ordinary") + turns_by_expert(endings, "sudden", "expert")) / 2
    figure = golfstat.estimate(rows, "turns").row(0, named=True)
    assert figure["high"] - figure["value"] == pytest.approx(reach_of(pooled), rel=1e-4)
    assert golfstat.estimate(rows, "turns", by="expert")["high"].null_count() == 0


def test_each_game_is_played_by_its_own_expert(endings):
    third = golfstat.simulate(strategy=f"expert:weights={store._SHIPPED / 'six-sudden-2-3.npz'}", games=248, **QUICK)
    panel = endings.rows().filter(arm="sudden", among="expert").collect()
    is_alike = panel.with_columns(alike=pl.col("score") == third.rows().collect()["score"]).group_by("expert")
    assert is_alike.agg(pl.col("alike").all()).filter("alike")["expert"].to_list() == [3]


def test_shipped_tables_need_no_learning(endings):
    assert endings.plan.experts == ()


@pytest.mark.full_practice
@pytest.mark.parametrize(
    ("arms", "holes"),
    [
        ([{}, {"pairs": "anywhere"}], 400_000),
        ([{"jokers": 2}, {"pairs": "anywhere"}], 143_000),
        ([{"jokers": 2}, {"closer_penalty": 10}], 400_000),
    ],
)
def test_shipped_experts_set_a_runs_practice_and_otherwise_its_slowest_table(arms, holes):
    assert store.common_practice([Rules(**arm) for arm in arms], 2) == holes


def test_every_arms_experts_have_the_same_practice_and_their_own_seeds():
    plan = golfstat.compare("pairs=anywhere", strategy="expert", experts=4, games=30, **QUICK).plan
    commands = [unpacked(each.file).made_by.partition("--players 2 ")[2] for each in plan.experts]
    assert commands == [f"--practice 2000 --seed {seed}" for seed in (1, 2, 3, 4)] * 2
    assert "--experts 4" in plan.command_line(30)


@pytest.mark.thorough
def test_a_precision_that_needs_more_experts_says_so_and_stops(golfstat, monkeypatch):
    """Experts with next to no practice differ a great deal."""
    monkeypatch.setattr(store, "common_practice", lambda arms, players: 20)
    line = "simulate --strategy expert --rule jokers=1 --players 2 --holes 3 --seed 1 --summary-only --format json"
    outcome = golfstat(f"{line} --precision 0.001%").json
    assert outcome["precision"]["reason"] == "experts" and outcome["precision"]["reached"] > 0.00001
    assert "only more experts could narrow that much, not more games" in outcome["precision"]["why"]
    assert "Only more experts" in golfstat("resume --precision 0.0001%").err
    assert golfstat(f"{line} --precision 10%").json["precision"]["reason"] == "precision"
