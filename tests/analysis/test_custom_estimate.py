import polars as pl
import pytest

import golfstat
from golfstat import InputError, estimate

FIELDS = ("value", "low", "high", "n")


@pytest.mark.parametrize("games", [7, 3000])
def test_it_gives_the_built_in_figures_and_their_intervals(games):
    result = golfstat.compare(players=[2, 4], games=games, seed=1, workers=1)
    wins = pl.when("closed").then("lowest_layout")
    for metric, frame, expression in [
        ("closer_win_rate", result.rows().filter("closed"), "lowest_layout"),
        ("closer_win_rate", result.rows().collect(), wins),
        ("hole_score", result.rows(), pl.col("score")),
    ]:
        found = estimate(frame, expression, by=["arm", "players"])
        assert found.columns == ["arm", "players", *FIELDS] and found.height == 4
        for arm, players, *figure in found.rows():
            assert figure == pytest.approx(list(result.figure(arm, players, metric).fields.values()))


def test_a_rate_with_no_events_counts_each_game_once():
    moves = golfstat.duel("racer", games=10, seed=1, workers=1).moves()
    assert estimate(moves, pl.col("showing") > 99)["high"].item() == pytest.approx(0.2775, abs=1e-4)  # Wilson's, of 10


def coverage(moves, expression, sample):
    """The share of 400 samples of whole games whose interval covers the mean over them all."""
    truth = moves.select(expression.mean()).item()
    found = estimate(moves, expression, by=sample)
    assert found.height == 400
    return found.select(((pl.col("low") <= truth) & (truth <= pl.col("high"))).mean()).item()


def test_its_intervals_cover_figures_that_are_not_built_in():
    result, keys = golfstat.simulate(games=24_000, holes=3, seed=1, workers=1), ["game", "hole", "player"]
    moves = result.moves().join(result.rows().select(*keys, "score"), on=keys)
    moves = moves.select("game", "score", "source", "pile_top", "showing", sample=(pl.col("game") - 1) // 60).collect()
    takes_a_four = pl.when(pl.col("pile_top") == "4").then(pl.col("source") == "pile")
    for expression in (takes_a_four, pl.col("showing")):
        assert 0.92 < coverage(moves, expression, "sample") < 0.98
    for rare_and_in_many_rows in (pl.col("score") >= 36, pl.col("score") >= 40):
        assert coverage(moves, rare_and_in_many_rows, "sample") > 0.92
    as_if_turns_were_independent = moves.with_columns(game=pl.int_range(pl.len()))
    assert coverage(as_if_turns_were_independent, pl.col("showing"), "sample") < 0.9


def test_cells_are_sorted_and_one_game_gives_no_interval():
    frame = pl.DataFrame({"game": [1, 1, 2, 3, 3], "group": ["b", None, "b", "a", "a"], "x": [1, 5, 3, 4, None]})
    assert estimate(frame, "x", by="group").select("group", "value", "n", pl.col("low").is_null()).rows() == [
        ("a", 4, 1, True),
        ("b", 2, 2, False),
        (None, 5, 1, True),
    ]
    assert estimate(frame.clear(), "x", by="group").shape == (0, 5)


def test_mistakes_are_named():
    frame = pl.DataFrame({"game": [1, 2], "card": ["K", "2"], "n": [0, 1]})
    for arguments, cause in [
        ((frame.drop("game"), "n"), "no column 'game'"),
        ((frame, pl.col("n").mean()), "one value in each row"),
        ((frame, "card"), "has no mean"),
        ((frame, 1 / pl.col("n")), "NaN or infinite"),
        ((frame, "game", "n"), "another name"),
    ]:
        with pytest.raises(InputError, match=cause):
            estimate(*arguments)
