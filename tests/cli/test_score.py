import pytest
from hypothesis import given
from hypothesis import strategies as st

from golfstat.engine.score_breakdown import scorecard
from golfstat.game.scores import scorecard_fields
from golfstat.rules.model import Rules
from tests.support import drawn
from tests.support.referee import Book

EIGHT = "--game eight --rule square=-10,jokers=2,joker_value=-5,two_value=2"


@pytest.mark.parametrize(
    ("options", "layout", "score"),
    [
        ("", "2 2 2 / K K K", -6),
        ("", "K 5 7 / K 3 9", 24),
        ("", "2 K 5 / 2 K 5", 0),
        ("--rule negative_pair=keeps", "2 K 5 / 2 K 5", -4),
        ("", "J 10 Q / Q J 10", 60),
        ("--rule pairs=anywhere", "9 4 9 / 4 9 A", 10),
        ("--rule jokers=2", "* 2 2 / * 3 A", 4),
        ("--game nine", "8 K 7 / 8 5 A / 8 4 2", 15),
        ("--game nine", "8 K 7 / 8 5 A / 3 4 2", 34),
        ("--game four", "2 9 / K 9", 20),
        ("--game four --rule pairs=anywhere", "2 9 / 9 K", 2),
        ("--game cambio", "KH KC / * J Q", 35),
        ("--game pablo", "K *", 5),
        ("--game cabo", "0 13 / 1 12", 26),
        (EIGHT, "3 3 4 5 / 3 3 6 7", 12),
        (EIGHT, "3 3 4 * / 3 3 * 7", -9),
        (EIGHT, "4 4 * A / 4 4 * K", -19),
        ("--game nine --rule pairs=lines", "8 8 8 / 3 8 4 / 5 6 8", 18),
        ("--game ten --rule square=-20,four_of_a_kind=-10", "7 7 7 A 7 / 7 7 7 K 7", -29),
    ],
)
def test_right_values(golfstat, options, layout, score):
    found = golfstat(f"score --format json {options}", layout).json
    assert (found["schema"], found["score"]) == (1, score)


@given(drawn.tables(), st.data())
def test_the_working_adds_up_to_the_referees_score(table, data):
    settings, players = table
    book, names = Book(**settings), Rules(**settings).deck.names
    few_ranks = data.draw(st.lists(st.sampled_from(names), min_size=1, max_size=3))
    cards = [data.draw(st.sampled_from(few_ranks)) for _ in range(book.slots)]
    fields = scorecard_fields(scorecard(Rules(**settings), players, list(map(names.index, cards))))
    assert fields["score"] == book.score(cards) == sum(part["score"] for part in fields["columns"] + fields["bonuses"])


@pytest.mark.parametrize(
    "layout",
    [
        "k,5,7/k,3,9",
        "K♠ 5♥ 7♦ / KD 3c 9h",
        "K♠️ 5♥️ 7♦️ | king 3 9",
        "K 5 7\nK 3 9",
        "K 5 7 K 3 9",
        "K57/K39",
        "[K, 5, 7]; [K, 3, 9]",
    ],
)
def test_a_layout_as_people_type_it(golfstat, layout):
    assert golfstat("score --format json", layout).json["layout"] == [["K", "5", "7"], ["K", "3", "9"]]


def test_tens_and_jokers_by_other_names(golfstat):
    assert golfstat("score --rule jokers=1 --format json T joker A / 10 2 3").json["score"] == 4


def test_it_says_why(golfstat):
    told = golfstat("score 'K 5 7 / K 3 9'").words
    assert "scores 24" in told and "Column 1 0 the kings cancel Column 2 8 five 5, three 3" in told


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ("K 5 7 / K 3", "5 cards"),
        ("K K K / K K 9", "5 kings"),
        ("K 5 / 7 K / 3 9", "2 rows of 3"),
        ("8 K 7 / 8 5 A / 8 4 2", "--game nine"),
        ("* 5 7 / K 3 9", "no jokers"),
        ("K 5 7 / K 3 11", "'11' is not a card"),
        ("K 5 7 / K 3 -2", "'-2' is not a card"),
        ("K 5 7 / K 3 ?", "face-down"),
    ],
)
def test_an_impossible_layout(golfstat, layout, cause):
    golfstat("score", layout).refused(cause)
