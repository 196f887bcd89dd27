"""Every figure, worked out again from the Parquet rows as a user would."""

from statistics import fmean, stdev

import polars as pl
import pytest

from golfstat.commands.compare import compare
from golfstat.commands.duel import duel


def grouped(rows, *keys):
    groups = {}
    for row in rows:
        groups.setdefault(tuple(row[key] for key in keys), []).append(row)
    return list(groups.values())


def shares(scores):
    return [(score == min(scores)) / scores.count(min(scores)) for score in scores]


def totals(game, holes):
    return [sum(row["score"] for row in own[:holes]) for own in grouped(game, "player")]


def samples_by_metric(rows):
    holes, games = grouped(rows, "game", "hole"), grouped(rows, "game")
    finals = [totals(game, None) for game in games]
    halves = [totals(game, game[-1]["hole"] // 2) for game in games]
    others = [row for row in rows if not row["closed"]]
    samples = {
        "closer_win_rate": [
            row["layout_score"] == min(each["layout_score"] for each in hole)
            for hole in holes
            for row in hole
            if row["closed"]
        ],
        "closer_penalty_rate": [
            row["layout_score"] > min(each["layout_score"] for each in hole)
            for hole in holes
            for row in hole
            if row["closed"]
        ],
        "closer_ahead_rate": [row["closed_ahead"] for row in rows if row["closed"]],
        "closer_wins_from_ahead": [row["closed_ahead"] for row in rows if row["closed"] and row["lowest_layout"]],
        "face_down_others": [row["face_down"] for row in others],
        "face_down_value": [
            row["face_down_value"] / row["face_down"] for row in others for _ in range(row["face_down"])
        ],
        "turns": [row["turns"] for row in rows],
        "hole_score": [row["score"] for row in rows],
        "score_sd": [row["score"] for row in rows],
        "game_score": [total for final in finals for total in final],
        "winner_score": list(map(min, finals)),
        "holes_per_game": [game[-1]["hole"] for game in games],
        "turns_per_game": [
            sum(row["turns"] for row in game if row["player"] == player)
            for game in games
            for player in {row["player"] for row in game}
        ],
        "halfway_leader_loses": [
            sum(led * (1 - won) for led, won in zip(shares(half), shares(final), strict=True))
            for game, half, final in zip(games, halves, finals, strict=True)
            if game[-1]["hole"] > 1
        ],
        "minutes": [sum(row["turns"] for row in game) / 6 + game[-1]["hole"] for game in games],
        "idle_turn_rate": [index >= row["placed"] for row in rows for index in range(row["turns"])],
        "tied_game_rate": [final.count(min(final)) > 1 for final in finals],
        "negative_hole_rate": [row["layout_score"] < 0 for row in rows],
        "cancelled_column_rate": [row["cancelled_columns"] > 0 for row in rows],
        "cover_rate": [index < row["covered"] for row in rows for index in range(row["placed"])],
        "reshuffle_rate": [hole[0]["reshuffled"] for hole in holes],
        "run_out_rate": [hole[0]["end"] == "stock" for hole in holes],
        "turn_limit_rate": [hole[0]["end"] == "limit" for hole in holes],
        "hole_limit_rate": [game[-1]["hole"] == 999 for game in games],
    }
    found = {(name, None, None): sample for name, sample in samples.items()}
    for number, own in enumerate(grouped(rows, "player"), start=1):
        found["hole_score", None, number] = [row["score"] for row in own]
        found["close_rate", None, number] = [row["closed"] for row in own]
        found["game_win_share", None, number] = [shares(final)[number - 1] for final in finals]
        found["seat_strokes", number, None] = [
            row["score"] - fmean(each["score"] for each in hole)
            for hole in holes
            for row in hole
            if row["seat"] == number
        ]
        found["seat_win_share", number, None] = [
            share
            for hole in holes
            for row, share in zip(hole, shares([each["score"] for each in hole]), strict=True)
            if row["seat"] == number
        ]
    return found


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    arms = ("packs=2", "packs=1,turn_limit=6,closer_penalty=5", "play_to=40,ending=final-round,closer_bonus=3")
    return compare(*arms, players="3,7", games=300, seed=4, workers=1, out=tmp_path_factory.mktemp("run"))


def test_figures_equal_what_the_rows_give(result):
    rows = pl.read_parquet(result.run.folder / "holes/*.parquet")
    checked = 0
    for (arm, players), table in rows.partition_by("arm", "players", as_dict=True).items():
        samples = samples_by_metric(table.sort("game", "hole", "player").to_dicts())
        for figure in result.figures.filter(arm=arm, players=players).to_dicts():
            sample = samples[figure["metric"], figure["seat"], figure["player"]]
            value = stdev(sample) if figure["metric"] == "score_sd" else fmean(sample)
            assert (figure["value"], figure["n"]) == (pytest.approx(value, abs=1e-12), len(sample)), figure
            assert figure["low"] <= figure["value"] <= figure["high"]
            checked += 1
    assert checked == result.figures.height > 200
    for rare in ("reshuffle_rate", "run_out_rate", "turn_limit_rate", "tied_game_rate"):
        assert result.figures.filter(metric=rare)["value"].max() > 0


def test_a_difference_is_the_arm_minus_the_baseline(result):
    for key, (change, _) in result.changes.items():
        assert change.value == result.estimates[key].value - result.estimates[key._replace(arm="packs=2")].value


def test_distributions_equal_what_the_rows_give(result):
    rows = pl.read_parquet(result.run.folder / "holes/*.parquet")
    finals = rows.group_by("arm", "players", "game", "player").agg(pl.col("score").sum())
    sources = {
        "hole_score": rows,
        "game_score": finals,
        "turns": rows.with_columns(score="turns"),
        "face_down_others": rows.filter(closed=False).with_columns(score="face_down"),
    }
    for metric, source in sources.items():
        bins, values = (
            result.distribution(metric).filter(arm="packs=2", players=3),
            source.filter(arm="packs=2", players=3)["score"],
        )
        assert bins["value"].sum() >= 0.999
        for row in bins.to_dicts():
            assert row["value"] == pytest.approx(values.is_between(row["from"], row["to"]).mean())


@pytest.mark.parametrize("players", [2, 3, 5])
def test_duel_figures_equal_what_the_rows_give(players):
    result = duel("racer", players=players, games=60, seed=1, workers=1)
    rows = pl.read_parquet(result.run.folder / "holes").to_dicts()
    holes, opposite = grouped(rows, "game", "rotation", "hole"), players // 2
    finals = [totals(game, None) for game in grouped(rows, "game", "rotation")]
    samples = {
        "strokes_lost": [hole[0]["score"] - fmean(row["score"] for row in hole[1:]) for hole in holes],
        "strokes_lost_opposite": [hole[0]["score"] - hole[opposite]["score"] for hole in holes],
        "close_rate_opposite": [hole[opposite]["closed"] for hole in holes],
        "head_to_head": [shares([final[0], final[opposite]])[0] for final in finals],
    }
    for metric, sample in samples.items():
        figure = result.figure("racer", players, metric)
        assert (figure.value, figure.n) == (pytest.approx(fmean(sample)), len(sample))
    seats = [sorted(row["seat"] for row in hole) for hole in grouped(rows, "game", "hole", "player")]
    assert seats == [list(range(1, players + 1))] * (60 * 9 * players)
