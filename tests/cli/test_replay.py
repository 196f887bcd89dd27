import itertools
import json
from pathlib import Path

import polars as pl
import pytest

from tests.support import referee

PLAYTHROUGHS = {
    "four": "--players 3 --game four --strategy ordinary,counter,racer",
    "cambio": "--players 2 --game cambio --strategy ordinary:memory=0.8",
    "cabo": "--players 3 --game cabo --rule edition=2,starter=winner --strategy ordinary,random,ordinary",
    "six": "--players 3 --strategy ordinary,racer,random",
    "heads-up": "--players 2 --ending final-round --rule closer_penalty=10,flip_on_refuse=may",
    "eight": "--players 2 --game eight --rule square=-20,jokers=2,flip_on_refuse=must",
    "nine": "--players 2 --game nine --rule pairs=lines",
    "ten": "--players 3 --game ten --rule pairs=anywhere --seating shuffle",
}


def test_replayed_scores_equal_the_saved_rows(golfstat):
    table = "--players 3 --strategy racer,random,ordinary --seating shuffle --rule closer_penalty=double"
    golfstat(f"compare six game=nine,play_to=60 {table} --games 12 --out run")
    found = golfstat("replay run --game-number 1-12 --format json").json
    books = {arm["name"]: referee.Book(**arm["rules"]) for arm in found["arms"]}
    for hole in found["holes"]:
        referee.judge(books[hole["arm"]], hole, hole["order"])
    saved = pl.read_parquet("run/holes").group_by("arm", "game", "hole").agg(pl.col("score").sort_by("player"))
    assert sorted((hole["arm"], hole["game"], hole["hole"], hole["scores"]) for hole in found["holes"]) == sorted(
        saved.rows()
    )


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_play_has_not_changed(golfstat, samples, name):
    """If it is meant to, raise the engine's or the strategy's version, and store the new account."""
    golfstat(f"simulate --games 1 --holes 3 --seed 1 {PLAYTHROUGHS[name]}")
    assert golfstat("replay").out == (samples / "playthroughs" / f"{name}.txt").read_text("utf-8")


def test_options_narrow_it(golfstat):
    golfstat("compare --games 5 --summary-only")
    (hole,) = golfstat("replay --game-number 3 --hole 2 --arm 'Final Round' --players 2 --format json").json["holes"]
    assert [hole[key] for key in ("arm", "players", "game", "rotation", "hole")] == ["final-round", 2, 3, 1, 2]
    golfstat("replay --game-number 6").refused("between 1 and 5")
    golfstat("replay --hole 10").refused("between 1 and 9")
    golfstat("replay --players 5").refused("2, 3 and 4 players")
    golfstat("replay --arm suden").refused("Did you mean 'sudden'")


@pytest.mark.parametrize("what", ["engine", "strategy ordinary"])
def test_a_run_that_would_play_differently_is_only_reported(golfstat, what):
    golfstat("simulate --games 2 --out run")
    manifest = json.loads(Path("run/run.json").read_text())
    if what == "engine":
        manifest["engine_version"] = 0
    else:
        manifest["plan"]["arms"][0]["strategies"][0]["version"] = 0
    Path("run/run.json").write_text(json.dumps(manifest))
    golfstat("replay run").refused(f"{what} plays differently")
    assert golfstat("report run").status == 0


def test_a_fall_from_100_to_50_is_announced(golfstat):
    golfstat("simulate --game cabo --players 4 --games 60 --seed 1")
    holes = golfstat("replay --game-number 1-60 --format json").json["holes"]
    falls = [
        (hole["game"], hole["hole"], player)
        for last, hole in itertools.pairwise(holes)
        for player, (before, score) in enumerate(zip(last["totals"], hole["scores"], strict=True), start=1)
        if hole["hole"] > 1 and before + score == 100
    ]
    game, hole, player = falls[0]
    told = golfstat(f"replay --game-number {game} --hole {hole}").words
    assert f"P{player} reaches exactly 100, and falls back to 50." in told
