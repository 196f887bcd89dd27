"""The record of turns, against the rows and against what the players saw."""

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import golfstat
from golfstat.engine import recording
from golfstat.rules.games import FORMS

TABLES = [
    *({"game": name} for name in FORMS),
    {"game": "cabo", "edition": 2},
    {"game": "cambio", "call": "after-turn", "empty_stock": "always"},
    {"game": "ten", "packs": 1, "flip_on_refuse": "may", "flip_instead": "yes", "empty_stock": "always"},
    {"game": "ten", "packs": 1, "opening_flips": 0, "turn_limit": 12, "closer_penalty": 10},
    {"call": "after-turn", "ending": "final-round", "pairs": "anywhere"},
    {"call": "instead-of-drawing", "opening_flips": 4, "matched_columns": "removed"},
    {"rows": 2, "columns": 2, "cards": {"1": 9, "2": 9}, "opening_flips": 1},  # a stock of one card
]
HOLE = ["game", "rotation", "hole"]


@pytest.mark.parametrize("rules", TABLES, ids=str)
@pytest.mark.thorough
def test_the_moves_agree_with_the_saved_rows(rules):
    result = golfstat.duel("random", rule=rules, holes=3, players=3, games=40, seed=1, workers=1)
    rows, moves = result.rows().collect(), result.moves().collect()
    counted = moves.group_by(*HOLE, "player", "seat").agg(
        turns=pl.len().cast(pl.Int64), placed=pl.col("placed").sum().cast(pl.Int64)
    )
    assert_frame_equal(counted, rows.filter(pl.col("turns") > 0).select(counted.columns), check_row_order=False)
    closers = moves.group_by(HOLE).agg(player=pl.col("closer").last()).drop_nulls()
    assert_frame_equal(closers, rows.filter("closed").select(closers.columns), check_row_order=False)
    if rules.get("game") != "cambio":  # there a snap can close in another player's turn
        assert_frame_equal(moves.filter("closes").select(closers.columns), closers, check_row_order=False)
    holes = golfstat.replay(result, game_number="1-40")["holes"]
    assert [score for hole in holes for score in hole["scores"]] == rows["score"].to_list()


@pytest.mark.parametrize("game", ["six", "skyjo", "play-nine", "cambio", "cabo"])
def test_a_row_holds_what_the_player_faced(game):
    result = golfstat.simulate(game=game, players=3, holes=2, games=2, seed=4, workers=1)
    played, faced = golfstat.Game(3, seed=4, game_number=2, game=game, holes=2), []
    while not played.over:
        view = played.observe(played.current_player)
        if view.phase == "choosing":
            layout, width = view.layout, len(view.columns)
            slots = range(1, max([*layout, view.rules.form.slots]) + 1)
            cards = [(layout[slot].name if layout[slot] else "?") if slot in layout else "x" for slot in slots]
            text = " / ".join(" ".join(cards[start : start + width]) for start in range(0, len(cards), width))
            others = min(view.score(view.layouts[other]) for other in view.opponents)
            faced.append(
                (view.player, view.turn + 1, view.top.name, text, cards.count("?"), view.score(layout), others)
            )
        played.apply(played.suggest())
    columns = ["player", "turn", "pile_top", "layout", "face_down", "showing", "best_other_showing"]
    assert result.moves(games=2).select(columns).collect().rows() == faced


def test_a_game_may_span_batches():
    result = golfstat.simulate(games=1500, players=4, seed=1, workers=1, summary_only=True)
    moves = result.moves().select("game", "hole", "turn").collect()
    assert moves.height > 2 * recording._ENOUGH_TURNS and moves.is_unique().all()
    assert moves.height == result.rows().select(pl.col("turns").sum()).collect().item()
