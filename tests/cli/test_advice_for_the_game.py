"""`advise --totals`, and the hint on a game's last hole."""

import pytest

import golfstat
from golfstat.coach.playouts import better_for_the_game
from golfstat.play.session import Session
from golfstat.strategies.spec import read_spec

# The opponent is out on 3.
LAST_TURN = {"opponent": "A 9 2 / 4 9 K", "pile": "Q", "drawn": "3", "ending": "final-round", "seed": 1}
LAYOUT = "7 8 K / 7 ? K"


def chances(answer):
    return {move["slot"]: move["game_win_chance"]["value"] for move in answer["moves"]}


def test_far_behind_on_the_last_hole_it_prefers_a_gamble():
    """The player must score under 3 to win, and covering the last card scores 5."""
    layout, cards = "7 4 K / 7 ? K", LAST_TURN | {"drawn": "A"}
    by_strokes = golfstat.advise(layout, **cards)
    answer = golfstat.advise(layout, totals="40,40", hole=9, **cards)
    # Of the 39 unseen cards, there are two aces, three twos and one king.
    assert chances(answer)[5] == 0  # 4 and ace
    assert chances(answer)[2] == pytest.approx((2 + 3 + 1) / 39)  # an ace pairs; a two or a king is under 3
    assert by_strokes["moves"][0]["slot"] == 5 and answer["moves"][0]["slot"] == 2
    assert answer["moves"][0]["game_win_chance"]["n"] == 0 and answer["moves"][0]["loss"] > 1
    assert golfstat.advise(layout, totals=[37, 40], hole=9, **cards)["moves"][0]["slot"] == 5


def test_played_out_chances_agree_with_exact_ones(monkeypatch):
    exact = chances(golfstat.advise(LAYOUT, totals="38,40", hole=9, **LAST_TURN))
    monkeypatch.setattr("golfstat.coach.playouts.exact_game_chances", lambda *arguments: None)
    assert chances(golfstat.advise(LAYOUT, totals="38,40", hole=9, **LAST_TURN)) == pytest.approx(exact, abs=0.04)


@pytest.mark.parametrize("length", [{"hole": 2}, {"rule": "play_to=100"}])
def test_with_holes_to_come_a_lead_is_worth_as_much_to_either_player(length):
    def best(totals):
        return golfstat.advise(LAYOUT, totals=totals, **length, **LAST_TURN | {"drawn": "8"})["moves"][0][
            "game_win_chance"
        ]

    level, ahead, behind = (best(totals)["value"] for totals in ("23,20", "13,20", "33,20"))  # it gains 3 on this hole
    assert level == pytest.approx(0.5, abs=0.02) and 0.6 < ahead == pytest.approx(1 - behind, abs=0.03)


@pytest.mark.thorough
def test_it_advises_for_the_game_with_hidden_cards():
    answer = golfstat.advise("9 7 / 2 A", game="four", opponent="? ? / ? ?", pile="5", totals="0,99", hole=9, seed=1)
    assert set(chances(answer).values()) == {1}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"totals": "1,2,3", "hole": 9}, "needs 2 numbers"),
        ({"totals": "1,2"}, "which of the 9 holes"),
        ({"totals": "1,2", "hole": 10}, "between 1 and 9"),
        ({"totals": "1,x", "hole": 1}, "whole number"),
        ({"hole": 3}, "needs totals"),
        ({"totals": "1,101", "rule": "play_to=100"}, "and 100, not 101"),
    ],
)
def test_bad_totals_are_refused(options, cause):
    with pytest.raises(golfstat.InputError, match=cause):
        golfstat.advise(LAYOUT, **options, **LAST_TURN)


def test_a_hint_on_the_last_hole_names_the_gamble():
    view = golfstat.position(
        "7 4 K / 7 ? K", opponent="A 9 2 / 4 9 K", pile="Q", drawn="A", ending="final-round", holes=1
    )
    move, chance, usual = better_for_the_game(view, [golfstat.Move.place(5), golfstat.Move.place(2)])
    assert (move.slot, chance.value, usual.value) == (2, pytest.approx(6 / 39), 0)
    session = Session(golfstat.Rules(holes=2), [read_spec("ordinary")], 1)
    session.advance()
    assert not session.hint().for_the_game
