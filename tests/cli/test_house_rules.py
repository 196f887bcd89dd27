from pathlib import Path

import pytest

from golfstat.rules.keys import KEYS


def arms_of(golfstat, line):
    return {arm["name"]: arm["rules"] for arm in golfstat(f"compare --games 2 --format json {line}").json["arms"]}


def test_rules_lists_what_is_on_offer_or_describes_a_game(golfstat):
    assert all(name in golfstat("rules").out for name in [*KEYS, "eight", "Crazy Nines"])
    told = golfstat("rules --game nine --rule jokers=2 --players 4").words
    assert "2 packs for 4 players, with 2 jokers in each pack (4 in all)" in told and "twos score 2" in told


def test_game_then_file_then_options_then_arm(golfstat):
    Path("ours.toml").write_text("game = 'nine'\nplay_to = 50\njokers = 1\n[values]\nK = 1\nQ = 2")
    arms = arms_of(golfstat, "jokers=3,values.Q=4 --rules ours.toml --holes 2 --rule jokers=2")
    assert list(arms) == ["base", "jokers=3,values.Q=4"]
    found = [
        [rules[key] for key in ("opening_flips", "holes", "play_to", "jokers", "values")] for rules in arms.values()
    ]
    assert found == [[3, 2, "off", 2, {"Q": 2, "K": 1}], [3, 2, "off", 3, {"Q": 4, "K": 1}]]


def test_an_arm_can_undo_a_files_play_to(golfstat):
    Path("long.toml").write_text("play_to = 100")
    assert arms_of(golfstat, "play_to=off --rules long.toml")["play_to=off"]["holes"] == 9
    golfstat("compare --rules long.toml --rules long.toml").refused("one file")


def test_a_sweep(golfstat):
    arms = arms_of(golfstat, "joker_value=-8..0 --rule jokers=2 --rule two_value=2")
    assert {name: rules["joker_value"] for name, rules in arms.items()} == {f"joker_value={n}": n for n in range(-8, 1)}


def test_the_summary_lists_the_real_differences_and_leads_with_the_largest(golfstat):
    jokers = golfstat("compare jokers=0 jokers=2 --games 20")
    assert (
        "differ in jokers (0 to 2) and two_value (-2 to 2)" in jokers.words
        and "two_value=-2 holds them still" in " ".join(jokers.err.split())
    )
    told = golfstat("compare holes=9 holes=18 --games 300 --seed 1").words
    assert "Games are longer with 18 holes than with nine holes" in told and "more turns a game" in told


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("joker_value=-8..0", "no jokers are in play"),
        ("packs=1 packs=auto", "no effect here"),
        ("closer_bonus=-100..100", "at most 32 arms"),
        ("closer_bonus=0..99999999999999999999999", "at most 32 arms"),
        ("six nine --rule square=-20", "In the arm 'nine': square needs"),
        ("missing.toml", "no such file"),
        ("jokers", "Did you mean 'jokers=…'"),
    ],
)
def test_arms_that_cannot_be_compared(golfstat, line, cause):
    golfstat(f"compare {line}").refused(cause)
