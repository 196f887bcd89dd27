import re
from pathlib import Path

import pytest

from golfstat.commands.duel import duel
from tests.support.drawn import HIDDEN


@pytest.mark.parametrize("rules", HIDDEN, ids=str)
@pytest.mark.parametrize("weaker", ["random", "racer", "ordinary:memory=0.5"])
def test_ordinary_is_the_stronger(rules, weaker):
    games = 100 if weaker != "racer" else 8000 if rules["game"] == "pablo" else 400  # more where the gap is narrow
    result = duel(
        weaker,
        rule=rules,
        players="2,4",
        games=games,
        seed=1,
        workers=1,
        summary_only=True,
    )
    for players in (2, 4):
        assert result.figure(weaker, players, "strokes_lost").low > 0
        assert result.figure(weaker, players, "turn_limit_rate").value < 0.001


def test_knocks_come_later_under_a_penalty(golfstat):
    found = golfstat("compare --game four --games 500 --seed 1 --out run --report --format json").json
    later = [row for row in found["differences"] if row["metric"] == "knock_turn"]
    assert [(row["arm"], row["low"] > 0) for row in later] == [
        ("closer_penalty=10", True),
        ("closer_penalty=double", True),
    ]
    assert not {row["metric"] for row in found["figures"]} & {"face_down_others", "cover_rate", "cancelled_column_rate"}
    page = re.sub(
        r"<style.*?</style>|<code.*?</code>|<[^>]*>", " ", Path("run/report.html").read_text("utf-8"), flags=re.DOTALL
    )
    assert (
        "Knocking comes later" in page
        and "success against the hand held" in page
        and "success against the turn" in page
    )
    assert not re.search(r"\bcloser\b|left face down", page, re.IGNORECASE)


@pytest.mark.parametrize(
    "line",
    [
        "simulate --game pablo --games 1",
        "simulate --game cabo --strategy ordinary:knock=-100 --games 3",
        "compare six cambio --games 20",
        "compare edition=1 edition=2 --game cabo --games 20",
        "duel ordinary:knock=4..6 --game cactus --games 20",
    ],
)
@pytest.mark.thorough
def test_every_command_reports(blank_charts, golfstat, line):
    assert golfstat(f"{line} --out run --report").status == 0 and golfstat("replay --hole 1").out.count("Total") >= 2
    assert "<figure" in Path("run/report.html").read_text("utf-8")


def test_a_file_changes_which_rank_peeks(golfstat):
    Path("ours.toml").write_text("game = 'Cambio'\n[Powers]\n7 = none\nsix = Peek\nKC = swap\n[values]\nKD = -2")
    told = golfstat("rules ours.toml").words
    assert "sixes and eights let you look at a card of your own" in told and "red kings score −2" in told
    assert "jacks, queens and black kings let you swap" in told


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --game cabo --players 6", "2 to 5 players"),
        ("simulate --game Turtle --players 9", "2 to 8 players"),
        ("duel ordinary:memory=0.5", "memory means nothing in six-card Golf"),
        ("duel ordinary:lead=4 --game four", "lead means nothing"),
        ("score 'K 2 3 4' --game cambio", "Type KH"),
        ("score '13 13 13 1' --game cabo", "3 thirteens"),
    ],
)
def test_bad_input(golfstat, line, cause):
    golfstat(line).refused(cause)


def test_six_card_golf_compiles_none_of_this(python):
    script = (
        "import sys; from golfstat import simulate; simulate(games=2, workers=1)\n"
        "from golfstat.engine.game_loop import play_games\n"
        "print(len(play_games.signatures), any('hidden_cards' in name for name in sys.modules))"
    )
    assert python("-c", script).out == "1 False\n"
