from pathlib import Path

import pytest

from golfstat import InputError, Move, Rules
from golfstat.commands.play import read_seating
from golfstat.game.events import Flipped, HoleStarted
from golfstat.play.saved_game import SaveFile
from golfstat.play.session import Session
from golfstat.strategies.spec import read_spec


def test_the_person_moves_only_in_their_turn_and_hears_each_event_once():
    session = Session(Rules(), [read_spec("ordinary")], seed=1)
    with pytest.raises(InputError, match="not your move"):
        session.play(Move.flip(1))
    heard = session.advance() + session.advance() + session.play(Move.flip(1))
    assert [type(event) for event in heard] == [HoleStarted, Flipped, Flipped, Flipped]
    assert [event.player for event in heard[1:]] == [2, 2, 1]


def test_two_sessions_never_overwrite_each_others_game():
    first = read_seating(seed=1, save=Path("game.json")).session()
    first.advance()
    second = read_seating(save=Path("game.json")).session()
    first.play(Move.flip(1))
    second.play(Move.flip(2))
    assert [SaveFile(Path(name)).read().moves[-1].slot for name in ("game.json", "game-2.json")] == [1, 2]


def test_a_failed_first_save_leaves_no_file_and_keeps_its_name(monkeypatch):
    session = read_seating(seed=1, save=Path("game.json")).session()
    with monkeypatch.context() as full_disk:
        full_disk.setattr("os.fsync", lambda file: Path("nowhere").read_text())
        session.advance()
    assert "could not be saved" in session.take_warning() and not list(Path().iterdir())
    session.play(Move.flip(1))
    assert not session.take_warning() and list(Path().iterdir()) == [Path("game.json")]
