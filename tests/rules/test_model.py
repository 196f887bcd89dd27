import pytest

from golfstat.common.errors import InputError
from golfstat.rules.cards import TWO
from golfstat.rules.effects import differing_rules
from golfstat.rules.keys import KEYS
from golfstat.rules.model import Rules
from golfstat.rules.prose import describe


def test_every_key_is_a_field():
    assert list(KEYS) == list(Rules.model_fields)


@pytest.mark.parametrize(
    ("game", "packs"),
    [("six", [1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3]), ("nine", [2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4])],
)
def test_packs_by_table_size(game, packs):
    assert [Rules(game=game).packs_for(players) for players in range(2, 13)] == packs


@pytest.mark.parametrize(
    ("settings", "two"),
    [({}, -2), ({"jokers": 2}, 2), ({"jokers": 2, "joker_value": -5}, -2), ({"two_value": 5, "values": {"2": 7}}, 7)],
)
def test_the_value_of_a_two(settings, two):
    assert Rules(**settings).card_values[TWO] == two


@pytest.mark.parametrize(
    ("name", "game"), [("Hara Kiri", "six"), ("crazy nines", "nine"), ("10-card golf", "ten"), (8, "eight")]
)
def test_other_names(name, game):
    assert Rules(game=name).game == game


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"pairs": "lines"}, "pairs=lines needs"),
        ({"game": "nine", "square": -20}, "two rows"),
        ({"pairs": "anywhere", "four_of_a_kind": -10}, "pairs=column"),
        ({"opening_flips": 6}, "0 to 5"),
        ({"square": 5}, "-100 to 0"),
        ({"joker_value": -101}, "-100 to 100"),
        ({"holes": "off"}, "never ends"),
        ({"game": "four", "ending": "sudden"}, "after a knock"),
        ({"game": "four", "flip_on_refuse": "must"}, "means nothing in four-card Golf"),
        ({"game": "cambio", "closer_tie": "beaten"}, "contradicts closer_wins_ties"),
        ({"game": "four", "call": "off"}, "only a knock ends a hole"),
        ({"shedding": "snap"}, "means nothing in six-card Golf"),
        ({"game": "cabo", "values": {"K": 0}}, "0 to 13"),
        ({"game": "pablo", "pairs": "anywhere"}, "shedding=none"),
        ({"values": {"KH": -1}}, "suits do not count"),
    ],
)
def test_nonsense_is_refused_by_name(settings, cause):
    with pytest.raises(InputError, match=cause):
        Rules(**settings)


def test_differences_are_those_in_force():
    assert differing_rules([Rules(), Rules(jokers=2)], [4]) == {"jokers": ["0", "2"], "two_value": ["-2", "2"]}
    assert differing_rules([Rules(), Rules(packs=1)], [4, 5]) == {"packs": ["1, 2", "1"]}
    assert differing_rules([Rules(), Rules(jokers=2, joker_value=-5)], [4])["joker_value"] == ["–", "-5"]
    alike = [Rules(), Rules(packs=1), Rules(joker_value=-5), Rules(values={"K": 0}), Rules(closer_penalty=0, square=0)]
    assert differing_rules(alike, [4]) == {}


def test_every_rule_changes_the_description():
    changes = {
        "game": "ten", "ending": "final-round", "packs": 3, "opening_flips": 0, "flip_on_refuse": "may", "jokers": 1,
        "joker_value": -5, "two_value": 7, "values": {"7": 0}, "joker_pair": "cancels", "negative_pair": "keeps",
        "pairs": "anywhere", "four_of_a_kind": -10, "square": -20, "holes": 18, "play_to": 100,
        "closer_penalty": "double", "closer_bonus": 5, "turn_limit": 9, "closer_tie": "beaten", "closer_score": -5,
        "starter": "closer", "call": "after-turn", "flip_instead": "yes", "empty_stock": "always", "rows": 3,
        "columns": 4, "matched_columns": "removed", "six_of_a_kind": -15, "first_starter": "highest-showing",
    }  # fmt: skip
    usual = {"jokers": 2, "two_value": -2, "closer_penalty": 1}
    texts = {str(describe(Rules(**usual | change), [4])) for change in [{}, *({key: changes[key]} for key in changes)]}
    boxed = {"cards": "skyjo", "eight_of_a_kind": -30, "kept_pair_bonus": "no"}
    texts |= {str(describe(Rules(game="play-nine", **dict(change)), [4])) for change in [[], *zip(boxed.items())]}
    assert len(texts) == len(changes | boxed) + 2 == len(Rules().model_dump()) + 2


def test_every_hidden_card_rule_changes_the_description():
    changes = {
        "edition": 2, "powers": {"3": "peek"}, "shedding": "snap", "failed_match": "keep-card", "pile_cards": "face-up",
        "closer_locked": "yes", "closer_wins_ties": "yes",
        "lowest_score": "off", "kamikaze": "off", "exact_total_falls": "once",
    }  # fmt: skip
    texts = {
        str(describe(Rules(game="cabo", **change), [4])) for change in [{}, *({key: changes[key]} for key in changes)]
    }
    assert len(texts) == len(changes) + 1 == len(KEYS) - len(Rules().model_dump()) + 1
