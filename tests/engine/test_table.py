from collections import Counter

import polars as pl
import pytest

from golfstat.common.errors import GolfstatError
from golfstat.engine import WHOLE_WIN
from golfstat.engine.jit.compiler import callback, new_record
from golfstat.engine.lineup import Bot, Lineup
from golfstat.engine.open import view as v
from golfstat.engine.rng import RNG
from golfstat.engine.stepper import Stepper
from golfstat.rules.cards import NAMES
from golfstat.rules.model import Rules
from tests.support.positions import lineup, position, transcribe

ONE_LEFT = "A 3 4 / 5 6 ?"
OPENED = "9 8 ? / ? ? ?"


def rows_of(table, games):
    return pl.concat(pl.DataFrame({name: column.copy() for name, column in part.items()}) for part in table.play(games))


def scripted(choose):
    return Bot(callback(v.VIEW, RNG, RNG)(choose), new_record(RNG))


def test_a_sudden_ending_stops_at_once():
    game = position(ONE_LEFT, OPENED)
    game.apply(v.TAKE + 5)
    assert game.hole_over and game.view["closer"] == 0


def test_going_out_in_the_final_round_changes_nothing():
    game = position(ONE_LEFT, ONE_LEFT, OPENED, ending="final-round")
    for seat in range(3):
        assert not game.hole_over and game.view["seat"] == seat
        game.apply(v.TAKE + 5)
    assert game.hole_over and game.view["closer"] == 0
    assert game.table["turns"][:3].tolist() == [1, 1, 1]


def test_a_reshuffle_keeps_the_top_card_and_shows_what_the_stock_holds():
    game = position(OPENED, OPENED, pile="5 9 K", stock=[])
    game.apply(v.DRAW)
    view = game.view
    assert NAMES[view["top"]] == "K" and view["buried_size"] == 0 and view["stock_size"] == 1
    known = [NAMES[card] for card, count in enumerate(view["known_stock"]) for _ in range(count)]
    assert sorted([NAMES[view["held"]], *known]) == ["5", "9"]


def test_after_a_reshuffle_each_card_is_as_likely():
    drawn = Counter()
    for seed in range(400):
        game = position(OPENED, OPENED, pile="5 9 K", stock=[], strategy="random", seed=seed)
        game.apply(v.DRAW)
        drawn[NAMES[game.view["held"]]] += 1
    assert drawn.keys() == {"5", "9"} and abs(drawn["5"] - 200) < 4 * 10  # four standard deviations


def test_the_second_empty_stock_ends_the_hole_and_is_no_turn():
    game = position(OPENED, OPENED, pile="5 K", stock=[])
    for action in (v.DRAW, v.REFUSE, v.DRAW):
        game.apply(action)
    rows = game.finish_hole()
    assert game.hole_over and not rows["closed"].any() and rows["turns"].sum() == 1


def _always_the_pile(view, state, rng):
    return v.FLIP + view.rules.slots - view.face_down[view.seat] if view.phase == v.OPENING else v.TAKE


def _never_legal(view, state, rng):
    return 0


def test_players_who_only_take_the_pile_meet_the_turn_limit():
    rows = rows_of(Lineup(Rules(), [scripted(_always_the_pile)] * 3, seed=1), range(1, 3))
    assert rows["turns"].unique().to_list() == [200] and rows["end"].unique().to_list() == [2]


def test_an_illegal_move_stops_the_run():
    with pytest.raises(GolfstatError, match="Player 2 made an illegal move in game 1, hole 1 of seed 5"):
        rows_of(Lineup(Rules(), [scripted(_never_legal)] * 2, seed=5), range(1, 2))


@pytest.mark.parametrize("holes", [1, 9, 18])
def test_each_player_deals_in_turn(holes):
    firsts = rows_of(lineup(4, holes=holes), range(1, 3)).filter(seat=1)
    assert firsts.filter(game=1)["player"].to_list() == ([2, 3, 4, 1] * 5)[:holes]
    assert firsts.filter(game=2)["player"].to_list() == ([3, 4, 1, 2] * 5)[:holes]


@pytest.mark.parametrize(("layout", "score"), [("2 K K / K K ?", -2), ("K K K / K K ?", 0), ("3 K K / K K ?", 6)])
def test_double_leaves_a_score_of_nothing_or_less_alone(layout, score):
    game = position(layout, "2 2 2 / K K ?K", pile="K", closer_penalty="double", packs=3)
    game.apply(v.TAKE + 5)
    assert game.finish_hole()["score"][game.player_at[0]] == score


def test_tied_winners_share_the_win():
    game = position("10 9 8 / 7 6 ?", "10 9 8 / 7 6 ?5", "J 9 8 / 7 6 ?Q", pile="5", holes=1)
    game.apply(v.TAKE + 5)
    shares = game.finish_hole()["game_share"][game.player_at] / WHOLE_WIN
    assert shares.tolist() == [0.5, 0.5, 0]


def test_a_game_to_a_score_stops_at_999_holes():
    rows = rows_of(lineup(2, play_to=10, values=dict.fromkeys(NAMES, 0), turn_limit=1), range(1, 2))
    assert rows["hole"].max() == 999 and rows["unfinished"].sum() == 2


def holes_of(seed, game, strategy="ordinary", **rules):
    return list(transcribe(Stepper(lineup(4, strategy, seed, **rules), game)))


def test_no_deal_comes_twice():
    deals = [str(sorted(hole.dealt)) for seed in range(6) for game in range(1, 7) for hole in holes_of(seed, game)]
    assert len(set(deals)) == len(deals) == 324


def test_strategies_and_endings_share_the_deal_and_the_stock():
    for one, other in zip(holes_of(3, 5), holes_of(3, 5, "random", ending="final-round"), strict=True):
        stocks = [[move.card for move in hole.moves if move.source == "stock"] for hole in (one, other)]
        both = min(*map(len, stocks), 27)
        assert (one.dealt, one.pile, stocks[0][:both]) == (other.dealt, other.pile, stocks[1][:both])


def test_every_rank_is_as_likely_in_every_slot():
    game, counts = Stepper(lineup(2, "random", holes=99), game=1), Counter()
    for _ in range(2600):
        game.begin_hole()
        counts.update(enumerate(game.table["cards"][:2, :6].flat))
    chi_squared = sum((counts[slot, card] - 200) ** 2 / 200 for slot in range(12) for card in range(13))
    assert 97 < chi_squared < 202  # the 0.1% and 99.9% points for 144 degrees of freedom


def test_shuffled_seating_gives_each_neighbour_an_even_turn():
    def neighbours(shuffle):
        rows = rows_of(lineup(4, "racer", shuffle=shuffle, holes=1), range(1, 3001))
        after = rows.filter(player=1).select("game", seat=pl.col("seat") % 4 + 1)
        return Counter(rows.join(after, on=["game", "seat"])["player"])

    assert neighbours(False) == {2: 3000}
    mixed = neighbours(True)
    assert mixed.keys() == {2, 3, 4} and all(abs(count - 1000) < 4 * 26 for count in mixed.values())
