import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import referee
from tests.support.hidden_referee import HiddenBook, HiddenHole

ANSWERS = [
    "d",
    "d",
    "r",
    "p",
    "u",
    "1",
    "2",
    "3",
    "4",
    "5",
    "6",
    "f 3",
    "n",
    "y",
    "",
    "2 1",
    "1 2 3",
    "1 2",
    "junk",
    "99",
]


def flailing(count, *more):
    rng = random.Random(1)
    return "".join(rng.choice([*ANSWERS, *more]) + "\n" for _ in range(count))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_whole_game_in_a_terminal_ends_with_the_referees_scores():
    import pty

    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "golfstat", "play", "--holes", "2", "--seed", "1", "--save", "game.json"]
    answers, shown = iter(flailing(2000).splitlines(keepends=True)), b""
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        try:
            while chunk := os.read(ours, 65536):
                shown += chunk
                if shown.endswith(b"> "):
                    os.write(ours, next(answers).encode())
        except OSError:  # how Linux says that the other end has closed
            pass
    holes = json.loads(Path("game.json").read_text())["holes"]
    for hole in holes:
        referee.judge(referee.Book(), hole)
    text = re.sub(r"\x1b\[[0-9;?]*\w", "", shown.decode()).replace("−", "-")
    totals = [str(sum(scores)) for scores in zip(*(hole["scores"] for hole in holes), strict=True)]
    assert process.returncode == 0 and len(holes) == 2 and list(re.findall(r"Total +(\S+) +(\S+)", text)[-1]) == totals
    assert "That is not a move here" in text and "Your costliest moves" in text


@pytest.mark.parametrize("game", ["four", "cambio", "pablo", "cactus", "cabo"])
def test_every_hidden_card_game_can_be_played(golfstat, game):
    outcome = golfstat(f"play --game {game} --players 3 --holes 2 --seed 1 --save game.json", stdin=flailing(3000, "k"))
    holes = json.loads(Path("game.json").read_text())["holes"]
    assert [HiddenHole(HiddenBook(game), hole).scores()[1] for hole in holes] == [hole["scores"][0] for hole in holes]
    assert len(holes) == 2 and not re.search(r"P[23] ordinary draws (?!a card)\S+ for", outcome.words)


def test_the_pile_can_be_put_back_but_a_draw_cannot(golfstat):
    told = golfstat("play --seed 1", stdin="1\n2\np\nu\nd\nu\nh\n").words
    assert re.search(r"You picked up .* \[d\] draw.* You drew .* can be undone.* Hint: .* Stopped\. --seed 1", told)


def test_a_move_is_told_before_the_chance_to_snap_on_it(golfstat):
    told = golfstat("play --game cambio --seed 1", stdin="\n").words
    assert re.search(r"P2 ordinary (keeps|takes) .* discarding .* Snap\?", told)


def test_a_penalty_is_read_out_and_shown_and_the_closer_is_named(golfstat):
    racing = "1\n2\n" + "".join(f"p {slot}\n" for slot in range(3, 7))
    told = golfstat("play --seed 1 --holes 1 --rule closer_penalty=10 --save game.json", stdin=racing).words
    (hole,) = json.loads(Path("game.json").read_text())["holes"]
    cards = hole["layout_scores"][0]
    assert hole["closer"] == 1 and hole["scores"][0] == cards + 10
    assert "10" in told.partition("Hole 1")[0].rpartition("goes out")[2]
    assert "P1 (you) goes out." in told and f"(with penalty) {cards + 10}" in told
    assert f"P1 (you) scores {cards + 10}: {cards} in cards, and a penalty of 10, since P2's" in told
    assert re.search(r"Showing \S+ Showing \S+ Last move: P2 ordinary (keeps|refuses|takes)", told)


def test_the_review_names_each_turn(golfstat):
    told = golfstat("play --seed 1 --holes 1", stdin="1\n2\n" + "p 1\n" * 60).words
    turns = re.findall(r"- Turn (\d+), with", told)
    assert len(set(turns)) == len(turns) == 3


def test_a_score_that_the_rules_replace_is_not_called_a_bonus(golfstat):
    told = golfstat("play --game cabo --holes 1 --seed 3", stdin="\nk\n").words
    assert "P2 ordinary scores 0: 15 in cards, the lowest hand, and no call succeeded." in told and "bonus" not in told


def test_going_out_is_told_before_the_last_turns(golfstat):
    moves = "\n".join(["1", "2", "d", "3", "d", "4", "d", "5", "d", "6", ""])
    told = golfstat("play --holes 1 --seed 3 --ending final-round", stdin=moves).words
    assert told.count("goes out.") == 1 and "P1 (you) goes out. P2 ordinary" in told


def test_a_person_can_flip_in_place_of_a_draw_and_knock(golfstat):
    line = "play --holes 1 --seed 3 --strategy random --rule flip_instead=yes,call=after-turn --save game.json"
    told = golfstat(line, stdin="1\n2\nh\nf 3\nk\n").words
    assert "the eight in slot 3." in told and "P1 (you) knocks." in told and "(you) goes out" not in told
    (hole,) = json.loads(Path("game.json").read_text())["holes"]
    assert [move["source"] for move in hole["moves"][-2:]] == ["flip", "knock"] and hole["closer"] == 1


def test_a_hint_ranks_the_moves_and_the_tutor_lets_you_think_again(golfstat):
    told = golfstat("play --seed 1 --tutor", stdin="1\n2\nh\np 1\n\np 1\ny\n").words
    assert re.search(r"Hint: .* best Draw from the stock: a draw averages .* \d\.\d Take the", told)
    assert told.count("Tutor: To take the 10 for slot 1 loses about") == 2
    assert told.count("P1 (you) takes the ten for slot 1") == 1


def test_a_game_ends_with_its_luck_and_skill(golfstat):
    told = golfstat("play --seed 1 --holes 1 --save game.json", stdin="1\n2\np 3\np 4\np 5\np 6\n").words
    own, theirs = json.loads(Path("game.json").read_text())["holes"][0]["scores"]
    assert f"You lost by {own - theirs}: the cards" in told and "Novice, in your place" in told
    golfstat("play --save game.json").refused("its game is over")


def test_a_saved_game_goes_on_and_shows_no_peek_twice(golfstat):
    answers = flailing(600, "k").splitlines(keepends=True)
    line = "play --game cambio --holes 2 --seed 1 --save"
    assert "Remember what you see" in golfstat(line, "parted.json", stdin="\n").words
    again = golfstat("play --save parted.json", stdin="").words
    assert "Going on with the game" in again and "Remember" not in again and "Snap?" in again
    golfstat("play --save parted.json", stdin="".join(answers))
    golfstat(line, "whole.json", stdin="".join(["\n", *answers]))
    assert Path("parted.json").read_text() == Path("whole.json").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_stored_game_of_the_second_format_goes_on(golfstat, samples, encoding):
    stored = json.loads((samples / "game-format-2.json").read_text())
    Path("game.json").write_text(json.dumps(stored, indent=4, sort_keys=True), encoding, newline="\r\n")
    assert "Hole 2" in golfstat("play --save game.json", stdin=flailing(2000)).words
    first, second = json.loads(Path("game.json").read_text())["holes"]
    referee.judge(referee.Book(), second)
    assert [first] == stored["holes"]


def test_any_other_file_is_left_as_it_is(golfstat, samples):
    current = (samples / "game-format-2.json").read_text()
    for text, cause in [
        ((samples / "game-format-1.json").read_text().replace('"you"', '"racer"'), "no game that you played"),
        (current.replace('"flip"', '"take"'), "has been changed"),
        (current.replace('"format": 2', '"format": 3'), "newer format"),
        *((text, "not a whole saved game") for text in (current[:500], "", "[]", "7", "[" * 100_000, '{"seed": 1}')),
    ]:
        Path("game.json").write_text(text)
        golfstat("play --save game.json").refused(cause, "Choose another name")
        assert Path("game.json").read_text() == text


def test_a_saved_game_runs_no_file_unless_it_is_named_again(golfstat):
    Path("bot.py").write_text("class Bot:\n    def choose(self, view):\n        return view.moves[0]\n")
    golfstat("play --strategy bot.py:Bot --save game.json", stdin="1\n")
    golfstat("play --save game.json").refused("--strategy bot.py:Bot")
    assert "1 more card" in golfstat("play --strategy bot.py:Bot --save game.json").words
