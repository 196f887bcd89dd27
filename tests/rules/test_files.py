from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfstat.common.errors import InputError
from golfstat.common.text import assignments
from golfstat.rules.arms import read_arms
from golfstat.rules.files import as_toml, read_rules_bytes, read_rules_file
from golfstat.rules.keys import KEYS
from golfstat.rules.layouts import read_layout, refuse_impossible
from golfstat.rules.model import Rules
from golfstat.rules.settings import as_assignments, read_settings
from tests.support import drawn

CLEAN = '# café\ngame = "six"\nending = "final-round"\njokers = 2\njoker_value = -5\n\n[values]\nK = -1\n"10" = 0\n'
MEANT = {"game": "six", "ending": "final-round", "jokers": 2, "joker_value": -5, "values": {"10": 0, "K": -1}}

SAVED = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "windows": CLEAN.replace("-5", "–5").encode("cp1252"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "upper case": CLEAN.upper().encode(),
    "title case": CLEAN.title().encode(),
    "quoted numbers": CLEAN.replace("= 2", '= "2"').replace("-5", "'-5'").encode(),
    "typographic minus": CLEAN.replace("= -", "= −").encode(),
    "curly quotes": CLEAN.replace('"six"', "“six”").encode(),
    "no quotes": CLEAN.replace('"', "").encode(),
    "hyphens and spaces": CLEAN.replace("joker_value", "joker value").replace("final-round", "Final Round").encode(),
    "colons": CLEAN.replace(" =", ":").encode(),
    "no-break spaces": CLEAN.replace(" ", "\xa0").encode(),
    "dotted": CLEAN.replace("[values]\nK", "values.king").replace('"10"', 'values."10"').encode(),
    "inline table": CLEAN.replace('[values]\nK = -1\n"10" = 0', "values = { K = -1, T = 0 }").encode(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_means_the_same_however_it_was_saved(how):
    assert read_rules_bytes(SAVED[how]) == MEANT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("jokrs = 2", "Did you mean 'jokers'"),
        ('ending = "finale"', "Did you mean 'final-round'"),
        ("jokers = true", "0 to 4"),
        ("jokers = 1.5", "whole number"),
        ("jokers = 2\nJokers = 3", "set twice"),
        ("jokers = 2\njokers = 3", "Line 2"),
        ("holes = 9\nplay_to = 100", "two ways to end"),
        ("[values]\nX = 1", "not a card"),
        ("[values]\nK = 1\njokers = 2", "above"),
        ("[house]\njokers = 2", "Unknown table 'house'"),
        ("\n\nwe play with jokers", "Line 3"),
        ("a = " + "[" * 495 + "]" * 495, "nests too deeply"),
        ("jokers = [2\nholes = 9", "Line 1"),
        ("[values]\nQS = 40", "names a suit"),
        ("[values]\nqeen = 4", "Did you mean 'queen'"),
        ("play_to = 1.000", "could mean"),
        ("%PDF-1.4\nstream [\0\1\nendstream", "not plain text"),
        ("# nothing yet", "sets no rule"),
        ("#" * 1_000_001, "over 1 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_by_name(text, cause):
    Path("ours.toml").write_text(text)
    with pytest.raises(InputError, match=f"ours.toml: .*{cause}"):
        read_rules_file(Path("ours.toml"))


@given(drawn.tables() | drawn.hidden_tables())
def test_rules_read_back_from_a_printed_file_and_from_options(table):
    rules = Rules(**table[0])
    assert Rules(**read_rules_bytes(as_toml(rules).encode())) == rules
    assert Rules(**read_settings(assignments(",".join(as_assignments(rules.settings))))) == rules


def test_every_commented_rule_in_the_printed_file_can_be_switched_on():
    lines = [line.removeprefix("# ") if " = " in line else line for line in as_toml(Rules()).splitlines()]
    assert read_rules_bytes("\n".join(lines).encode()).keys() == Rules().model_dump().keys()


def test_thousands_and_ways_of_saying_no():
    found = read_rules_bytes(b"play_to = 1,000\nturn_limit = 2_000\njokers = none\n[values]\nsixes = 0\nQueens = 1")
    assert found == {"play_to": 1000, "holes": "off", "turn_limit": 2000, "jokers": 0, "values": {"6": 0, "Q": 1}}


def test_the_examples_are_games():
    paths = list((Path(__file__).parents[2] / "examples").glob("*.toml"))
    assert len({Rules(**read_rules_file(path)) for path in paths} - {Rules()}) == len(paths) > 2


def test_a_stored_rules_file_opens_whole(samples):
    assert Rules(**read_rules_file(samples / "rules-1.toml")) == Rules(
        game="eight", ending="final-round", jokers=2, square=-20, play_to=100, values={"K": -1, "*": -5}
    )


WORDS = [
    *KEYS,
    *(word for key in KEYS.values() for word in key.words),
    *'=,.\n"[]/ -?*#',
    "..",
    "K",
    "10",
    "2",
    "1e9",
    "٣",
    "²",
    "\0",
]
any_text = st.text() | st.lists(st.sampled_from(WORDS)).map("".join)


@settings(max_examples=1000)
@given(any_text, st.binary())
def test_any_text_gives_a_value_or_a_clear_refusal(text, data):
    readers = (
        lambda: refuse_impossible(read_layout(text, Rules()), Rules(), 4),
        lambda: [Rules(**arm.settings) for arm in read_arms([text])],
        lambda: Rules(**read_rules_bytes(text.encode())),
        lambda: Rules(**read_rules_bytes(data)),
    )
    for read in readers:
        try:
            read()
        except InputError as error:
            assert str(error).isprintable() and 15 < len(str(error)) < 600
