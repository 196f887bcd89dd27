"""A position for every power, failed match, wrong snap and outcome of a call. Seats and slots count from 0."""

import pytest

from golfstat.engine import WHOLE_WIN
from golfstat.engine.actions import CHOOSING, HOLDING, PLACE, REFUSE, TAKE
from golfstat.engine.hidden import view as h
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper, try_action
from tests.support.positions import lineup


class Position(Stepper):
    """Each player has seen their own last two slots, and the first is to move."""

    def __init__(self, game, *hands, drawn=None, pile="6", **rules):
        super().__init__(lineup(len(hands), game=game, **rules), 1)
        self.begin_hole()
        self.names = self.lineup.rules.deck.names
        for seat, hand in enumerate(hands):
            cards = [self.names.index(card) for card in hand.split()]
            self.table["cards"][seat], self.view["filled"][seat] = (
                cards + [DOWN] * (16 - len(cards)),
                2 ** len(cards) - 1,
            )
            self.view["width"] = max(self.view["width"], len(cards))
        self.view["top"] = self.names.index(pile)
        self.view["faces"][0, 2:4] = self.table["cards"][0, 2:4]
        if drawn:
            self.view["held"], self.view["phase"] = self.names.index(drawn), HOLDING

    def play(self, *actions):
        for action in actions:
            self.apply(action)
        return self

    def hand(self, seat, viewer=None):
        seen = self.table["sighting"][viewer or 0, seat] != h.NEVER_SEEN
        cards = enumerate(self.table["cards"][seat])
        return " ".join(
            self.names[card] if viewer is None or seen[slot] else "?" for slot, card in cards if card != DOWN
        )

    def play_out(self):
        while not self.hole_over:
            if self.view["phase"] == CHOOSING:
                self.view["held"], self.view["phase"] = self.names.index("5"), HOLDING
            self.apply(REFUSE if self.view["phase"] == HOLDING else h.PASS)
        return {name: column[self.player_at].tolist() for name, column in self.finish_hole().items()}


def theirs(seat, slot):
    return (seat << h.THEIR_SEAT_AT) + (slot << h.THEIR_SLOT_AT)


def also(*slots):
    return sum(1 << slot for slot in slots) << h.ALSO_AT


HANDS = ("2 3 4 5", "6 7 8 9")


def test_only_a_card_from_the_pile_is_seen_by_all():
    assert Position("four", *HANDS, pile="K").play(TAKE).hand(0, viewer=1) == "K ? ? ?"
    game = Position("four", *HANDS, drawn="K").play(PLACE)
    assert (game.hand(0, viewer=0), game.hand(0, viewer=1)) == ("K ? 4 5", "? ? ? ?")


def test_peek_and_spy():
    assert Position("cactus", *HANDS, drawn="7").play(REFUSE, h.PEEK + 1).hand(0, viewer=0) == "? 3 4 5"
    game = Position("cactus", *HANDS, drawn="9").play(REFUSE, h.SPY + theirs(1, 0))
    assert (game.hand(1, viewer=0), game.hand(1, viewer=1)) == ("6 ? ? ?", "? ? 8 9")


def test_knowledge_follows_a_card_through_a_swap():
    game = Position("cactus", *HANDS, drawn="Q").play(REFUSE, h.SWAP + 3 + theirs(1, 2))
    assert [game.hand(seat, viewer=0) for seat in (0, 1)] == ["? ? 4 ?", "? ? 5 ?"]
    assert [game.hand(seat, viewer=1) for seat in (0, 1)] == ["? ? ? 8", "? ? ? 9"]


@pytest.mark.parametrize(("then", "hand"), [(h.PASS, "2 ? 4 5"), (h.SWAP + theirs(1, 1), "7 ? 4 5")])
def test_a_black_king_looks_and_may_swap(then, hand):
    game = Position("cambio", *HANDS, drawn="KS").play(REFUSE, h.LOOK + theirs(1, 1))
    assert not try_action(game.table, h.SWAP + 1 + theirs(1, 1))
    assert game.play(then).hand(0, viewer=0) == hand


def test_a_power_needs_a_card_straight_from_the_stock_and_is_rule_data():
    assert Position("cabo", *HANDS, drawn="7").play(PLACE).view["phase"] == CHOOSING
    assert Position("cabo", "7 3 4 5", HANDS[1], drawn="1").play(PLACE).view["phase"] == CHOOSING
    assert Position("cabo", *HANDS, drawn="7", powers={"7": "none"}).play(REFUSE).view["phase"] == CHOOSING
    assert Position("four", *HANDS, drawn="3", powers={"3": "spy"}).play(REFUSE).view["phase"] == h.USING_POWER


@pytest.mark.parametrize(
    ("edition", "claim", "hand", "seen"),
    [(1, also(1, 2), "1 5", "? ?"), (1, also(3), "9 9 9 5", "9 ? ? 5"), (2, also(3), "9 9 9 5 1", "9 ? ? 5 ?")],
)
def test_a_match_and_a_failed_one(edition, claim, hand, seen):
    game = Position("cabo", "9 9 9 5", HANDS[1], drawn="1", edition=edition).play(PLACE + claim)
    assert (game.hand(0), game.hand(0, viewer=1), game.view["seat"]) == (hand, seen, 1)


def first_to_be_asked(seat, *hands, drawn="6"):
    games = (Position("cambio", *hands, drawn=drawn, seed=seed).play(REFUSE) for seed in range(20))
    return next(game for game in games if game.view["seat"] == seat)


def test_a_snap_of_an_opponents_card_hands_them_one():
    game = first_to_be_asked(0, *HANDS).play(h.SNAP + theirs(1, 0), h.GIVE + 3)
    assert (game.hand(0), game.hand(1), game.view["phase"]) == ("2 3 4", "5 7 8 9", CHOOSING)


def test_kings_of_either_colour_snap():
    assert first_to_be_asked(1, HANDS[0], "KS 3", drawn="KH").play(h.SNAP + theirs(1, 0)).hand(1) == "3"


@pytest.mark.parametrize(("cards", "after"), [(4, 5), (12, 12)])
def test_a_wrong_snap_costs_a_card_up_to_twelve(cards, after):
    game = first_to_be_asked(1, HANDS[0], "9 " * cards).play(h.SNAP + theirs(0, 0))
    assert len(game.hand(1).split()) == after and game.hand(0, viewer=1) == "2 ? ? ?"


def test_races_are_fair():
    firsts = [Position("cambio", *HANDS, drawn="6", seed=seed).play(REFUSE).view["seat"] for seed in range(100)]
    assert 30 <= sum(firsts) <= 70


def test_a_player_with_no_cards_has_called():
    game = first_to_be_asked(1, HANDS[0], "6", "9 9 9 9").play(h.SNAP + theirs(1, 0))
    rows = game.play_out()
    assert (rows["closed"], rows["turns"], rows["score"]) == ([False, True, False], [2, 0, 1], [14, 0, 36])


def test_a_cambio_caller_is_locked_and_wins_ties():
    game = Position("cambio", "2 3 4 5", "5 4 3 2").play(h.CALL)
    assert not try_action(game.table, h.CALL)
    game.view["held"], game.view["phase"] = game.names.index("J"), HOLDING
    assert not try_action(game.play(REFUSE).table, h.SWAP + theirs(0, 0))
    rows = game.play_out()
    assert (rows["score"], rows["hole_share"]) == ([14, 14], [WHOLE_WIN, 0])


@pytest.mark.parametrize(
    ("game", "rules", "hands", "scores"),
    [
        ("cabo", {}, ("3", "5", "8"), [0, 5, 8]),
        ("cabo", {}, ("5", "3", "8"), [10, 0, 8]),
        ("cabo", {}, ("7 8", "5", "5"), [20, 0, 0]),
        ("cabo", {}, ("5", "5", "8"), [0, 5, 8]),
        ("cabo", {"edition": 2}, ("5", "3", "8"), [15, 3, 8]),
        ("cabo", {}, ("1", "12 13 12 13", "8"), [50, 0, 50]),
        ("pablo", {"call": "instead-of-drawing"}, ("3", "3", "K"), [-10, 3, 10]),
        ("pablo", {"call": "instead-of-drawing"}, ("4", "3", "K 9"), [23, 3, 19]),
        ("four", {}, ("2 9 K 9", "A A K K"), [20, 2]),
        ("four", {"closer_penalty": 10}, ("2 9 K 9", "A A K K"), [30, 2]),
        ("four", {"closer_penalty": "double"}, ("2 9 K 9", "A A K K"), [40, 2]),
    ],
)
def test_what_a_call_scores(game, rules, hands, scores):
    rows = Position(game, *hands, **rules).play(h.CALL).play_out()
    assert (rows["score"], rows["turns"]) == (scores, [1] * len(hands))


def test_pablo_is_called_at_the_end_of_a_turn():
    game = Position("pablo", *HANDS)
    assert not try_action(game.table, h.CALL)
    assert game.play(TAKE, h.CALL).view["closer"] == 0


@pytest.mark.parametrize(("edition", "fallen", "total"), [(1, 0, 50), (1, 1, 50), (2, 0, 50), (2, 1, 100)])
def test_exactly_100_falls_to_50(edition, fallen, total):
    game = Position("cabo", "1", "8", edition=edition)
    standing = game.lineup.match["players"][game.player_at[1]]
    standing["total"], standing["falls"] = 92, fallen
    assert game.play(h.CALL).play_out()["total"] == [0, total] and not game.game_over


def test_ordinary_uses_powers_and_sheds():
    assert Position("cactus", "9 9 2 3", HANDS[1], drawn="8").play(REFUSE).ask() == h.PEEK
    assert Position("cactus", "9 9 2 Q", HANDS[1], drawn="Q").play(REFUSE).ask() & h.VERB_MASK == h.SWAP
    assert Position("cabo", "1 1 9 9", HANDS[1], drawn="13").ask() == PLACE + 2 + also(3)
    assert first_to_be_asked(0, "2 3 6 5", "9 9 9 9").ask() == h.SNAP + theirs(0, 2)
