import itertools
import json
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

from golfstat import load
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
    """If it is meant to, store the new account, and say so in the changelog."""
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
    golfstat("replay run").refused(f"{what} has changed")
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


def test_the_moves_are_written_as_a_table(golfstat):
    golfstat("compare --among novice,ordinary --players 2,3 --games 4 --seed 1 --out run")
    moves = load("run").moves().collect()
    assert f"Wrote {moves.height:,} moves to moves.parquet" in golfstat("replay run --out moves.parquet").words
    assert_frame_equal(pl.read_parquet("moves.parquet"), moves)
    golfstat("replay run --out some/moves.CSV --game-number 2,4 --arm sudden --among novice --players 3")
    chosen = moves.filter(pl.col("game").is_in([2, 4]), arm="sudden", among="novice", players=3)
    assert_frame_equal(pl.read_csv("some/moves.CSV", schema=moves.schema), chosen)
    told = golfstat("replay run --format json").json["holes"]
    fields = ["player", "source", "card", "slot", "discard", "flip"]
    assert moves.filter(game=1).select(fields).rows() == [
        tuple(map(move.get, fields)) for hole in told for move in hole["moves"]
    ]
    assert_frame_equal(load("run").moves().filter(source="pile").head(7).collect(), moves.filter(source="pile").head(7))


def test_a_table_of_moves_replaces_nothing_unasked(golfstat):
    golfstat("simulate --games 4 --out run")
    Path("moves.csv").write_text("mine")
    golfstat("replay run --out moves.csv").refused("already exists")
    golfstat("replay run --out run/sums.parquet --force").refused("part of the run")
    golfstat("replay run --out moves.xlsx").refused(".parquet or .csv")
    golfstat("replay run --out new.csv --hole 1").refused("--hole does not go with --out")
    golfstat("replay run --out new.csv --game-number 5").refused("between 1 and 4")
    assert Path("moves.csv").read_text() == "mine" and not Path("new.csv").exists()
    assert golfstat("replay run --out moves.csv --force").status == 0 and pl.read_csv("moves.csv").height


@pytest.mark.parametrize("name", ["moves.csv", "moves.parquet"])
def test_a_strategy_that_fails_leaves_no_table(golfstat, name):
    Path("bot.py").write_text(
        "import os\nclass Bot:\n    def choose(self, view):\n"
        "        return view.moves[-1] if os.path.exists('ok') else 1\n"
    )
    Path("ok").touch()
    golfstat("duel bot.py --games 2 --out run")
    Path("ok").unlink()
    golfstat("replay run --out", name).refused("--trust")
    outcome = golfstat("replay run --trust --out", name)
    assert outcome.status == 2 and "bot.py:Bot returned 1" in outcome.err and not list(Path().glob("*moves*"))


def test_rows_that_were_not_saved_or_are_damaged_are_played_again(golfstat):
    for out, flag in (("whole", ""), ("summary", "--summary-only")):
        golfstat(f"compare --players 2 --games 30 --seed 1 --out {out} {flag}")
    saved = load("whole").rows().collect()
    assert_frame_equal(saved, pl.read_parquet("whole/holes/*.parquet"))
    assert_frame_equal(load("summary").rows().collect(), saved)
    next(Path("whole/holes").iterdir()).write_bytes(b"damaged")
    assert_frame_equal(load("whole").rows().collect(), saved)
