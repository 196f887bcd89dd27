"""Every score explains itself."""

import pytest

from golfstat import Rules
from golfstat.game.events import FailedMatch, HoleEnded, Placed
from golfstat.game.score_card import score_card, score_notes, workings
from golfstat.game.view_context import table_context
from golfstat.game.wording import Commentary

NAMES = {1: "You", 2: "P2 ordinary"}


def ended(rules, hands, cards, scores, closer=1, halved=()):
    deck = {card.name: card for card in table_context(rules, 2).deck}
    layouts = [{slot: deck[name] for slot, name in enumerate(hand.split(), 1) if name != "x"} for hand in hands]
    by_player = (dict(enumerate(each, 1)) for each in (layouts, cards, scores, scores))
    return HoleEnded(1, "out", closer, *by_player, halved)


@pytest.mark.parametrize(
    ("rules", "cards", "scores", "note"),
    [
        ({"game": "skyjo"}, (37, 12), (74, 12), "You score 74: 37 in cards, doubled, since P2's 12 was lower."),
        ({"game": "skyjo"}, (12, 12), (24, 12), "You score 24: 12 in cards, doubled, since P2's 12 was as low."),
        (
            {"game": "skyjo"},
            (-1, -3),
            (-1, -3),
            "You score −1: −1 in cards, too low to be doubled, though P2's −3 was lower.",
        ),
        (
            {"closer_bonus": 5},
            (3, 9),
            (-2, 9),
            "You score −2: 3 in cards, less a bonus of 5, since nobody beat the closer.",
        ),
        ({"game": "cabo"}, (4, 9), (0, 9), "You score 0: 4 in cards, counted as 0, since nobody beat the caller."),
        (
            {"game": "pablo"},
            (9, 4),
            (18, 4),
            "9 in cards, and the table's highest, 9, as a penalty, since P2's 4 was lower.",
        ),
    ],
)
def test_the_closers_score_says_why(rules, cards, scores, note):
    (said,) = score_notes(ended(Rules(**rules), ["", ""], cards, scores), NAMES, Rules(**rules))
    assert said.endswith(note)


def test_a_kamikaze_and_a_fall_say_why():
    rules = Rules(game="cabo")
    hole = ended(rules, ["1 2 3 4", "12 13 12 13"], (10, 50), (50, 0), halved=(1,))
    assert list(score_notes(hole, NAMES, rules)) == [
        "You score 50: 10 in cards, but P2 has the kamikaze hand.",
        "You reach exactly 100, and so fall back to 50.",
        "P2 ordinary scores 0: 50 in cards, which are the kamikaze hand.",
    ]
    assert score_card([hole], NAMES, rules)[0].holes == [("50", "fall")]


def test_the_working_is_the_scorers():
    rules = Rules(game="play-nine")
    (_, working), _ = workings(ended(rules, ["7 7 3 -5 7 7 4 1"] * 2, (0, 0), (0, 0)), NAMES, rules)
    assert working == (
        "0 (the sevens cancel) + 0 (the sevens cancel) + 3 + 4 − 5 + 1 "
        "− 10 (a bonus for cancelled columns of sevens) = −7"
    )


def test_a_match_in_cabo_is_told_whole():
    rules = Rules(game="cabo")
    seven, nine, three = (table_context(rules, 2).cards[value] for value in (7, 9, 3))
    told = Commentary(rules, NAMES).of
    assert told(Placed(2, "pile", three, True, 1, seven, {3: seven})) == (
        "P2 ordinary takes the three, and shows two sevens in slots 1 and 3. They match, so they go onto the pile."
    )
    assert told(FailedMatch(1, "pile", three, True, 1, {1: seven, 2: nine}, 5, None)).endswith(
        "the seven in slot 1 and the nine in slot 2. They do not match, so they stay, "
        "and the new card is added to them, in slot 5."
    )
