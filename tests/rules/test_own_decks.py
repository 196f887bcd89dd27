from pathlib import Path

import pytest

from golfstat.common.errors import InputError
from golfstat.rules.effects import differing_rules, rules_without_effect
from golfstat.rules.files import read_rules_bytes, read_rules_file
from golfstat.rules.model import Rules

CLEAN = "rows = 2\ncolumns = 2\n\n[cards]\n-1 = 6\n0 = 10\n5 = 20\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("-1", '"-1"').replace("5 =", '"5" ='),
        CLEAN.replace("-1", "−1"),
        CLEAN.replace("5 =", "+5 ="),
        CLEAN.replace(" =", ":").upper(),
        CLEAN + "7 = 0\n",
        "rows = 2\ncolumns = 2\ncards = { 5 = 20, 0 = 10, -1 = 6 }",
        "rows = 2\ncolumns = 2\ncards.-1 = 6\ncards.0 = 10\ncards.5 = 20",
    ],
)
def test_a_deck_is_read_however_it_is_written(text):
    rules = Rules(**read_rules_bytes(text.encode()))
    assert (rules.deck.names, rules.card_values, rules.pack) == (("-1", "0", "5"), (-1, 0, 5), (6, 10, 20))
    assert rules.form.title == "numbered four-card Golf"


def test_a_stored_file_with_a_deck_opens_whole(samples):
    assert Rules(**read_rules_file(samples / "rules-1-own-deck.toml")) == Rules(
        rows=3, columns=2, matched_columns="removed", cards={-3: 4, 0: 30, 7: 30, 15: 8}
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[cards]\n1 = 5\n2 = 8", "13 cards is too small to deal 6 each to 2 players"),
        ("[cards]\n" + "".join(f"{number} = 4\n" for number in range(16)), "16 kinds of card, and the limit is 15"),
        ("rows = 3\ncolumns = 5", "15 slots, and the limit is 12"),
        ("[cards]\n1 = 400\n2 = 400", "800 cards, in 1 pack, and the limit is 600"),
        ("[cards]\n1 = 0", "no card in it"),
        ("[cards]\nK = 40", "number"),
        ("[cards]\n101 = 40", "100"),
        ("[cards]\n1 = -4", "0 to 600"),
        ('layout = "3x4"', "rows and columns"),
        ("cards = [1, 2]", "[cards] table"),
        ('game = "skyjo"\n[cards]\n13 = 10', "the whole pack"),
        ("knock = true", "instead-of-drawing"),
        ("rows = 4", "2 to 3"),
        ("jokers = 2\n[cards]\n1 = 40", "jokers needs cards=standard"),
        ('game = "skyjo"\ntwo_value = 3', "two_value needs cards=standard"),
        ('game = "skyjo"\npairs = "anywhere"', "removed needs pairs=column"),
        ('game = "play-nine"\nmatched_columns = "removed"', "needs four_of_a_kind=off"),
        ("eight_of_a_kind = -20", "needs 4 columns"),
        ('kept_pair_bonus = "yes"', "needs a bonus"),
        ('first_starter = "highest-showing"\nopening_flips = 0', "needs a card to show"),
        ('game = "cabo"\nrows = 3', "rows means nothing in Cabo"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_played_is_refused_by_its_limit(golfstat, text, cause):
    Path("ours.toml").write_text(text)
    golfstat("simulate --rules ours.toml --players 2").refused(cause)


def test_decks_differ_only_in_their_cards():
    assert differing_rules([Rules(cards={1: 30, 2: 30}), Rules(cards={1: 30, 5: 30})], [2]).keys() == {"cards"}


def test_a_deck_limits_the_table():
    rules = Rules(cards={1: 13, 2: 13})
    assert rules.table_sizes == [2, 3, 4]
    with pytest.raises(InputError, match="set packs=2"):
        rules.packs_for(5)


@pytest.mark.parametrize(
    ("idle", "cure", "reason"),
    [
        ({"joker_value": -5}, {"jokers": 1}, "no jokers are in play"),
        ({"closer_tie": "beaten"}, {"closer_penalty": 5}, "no penalty or bonus"),
        ({"negative_pair": "keeps", "two_value": 2}, {"values": {"K": -1}}, "no rank scores less than 0"),
        ({"square": -5, "four_of_a_kind": -10}, {"square": -20}, "lowers no layout's score"),
        ({"game": "play-nine", "six_of_a_kind": -5}, {"six_of_a_kind": -12}, "lowers no layout's score"),
        ({"game": "play-nine", "columns": 3, "eight_of_a_kind": "off"}, {"columns": 4}, "too narrow"),
        ({"starter": "winner", "holes": 1}, {"holes": 2}, "only one hole"),
        ({"game": "four", "closer_locked": "yes"}, {"shedding": "snap"}, "no power or snap"),
    ],
)
def test_a_rule_with_no_effect_gets_a_warning(idle, cure, reason):
    (warning,) = rules_without_effect([Rules(**idle)])
    assert reason in warning and not rules_without_effect([Rules(**idle | cure)])


@pytest.mark.parametrize("command", ["simulate --games 2", "rules", "score 'K 5 7 / K 3 9'"])
def test_a_file_with_an_idle_key_still_loads(golfstat, command):
    Path("ours.toml").write_text("joker_value = -5")
    outcome = golfstat(f"{command} --rules ours.toml")
    assert outcome.status == 0 and "joker_value=-5 has no effect here" in outcome.err
