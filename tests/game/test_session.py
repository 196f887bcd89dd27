import pytest

from golfstat import InputError, Move, Rules
from golfstat.game.events import Flipped, HoleStarted
from golfstat.game.session import Session
from golfstat.strategies.spec import read_spec


def test_the_person_moves_only_in_their_turn_and_hears_each_event_once():
    session = Session(Rules(), [read_spec("ordinary")], seed=1)
    with pytest.raises(InputError, match="not your move"):
        session.play(Move.flip(1))
    heard = session.advance() + session.advance() + session.play(Move.flip(1))
    assert [type(event) for event in heard] == [HoleStarted, Flipped, Flipped, Flipped]
    assert [event.player for event in heard[1:]] == [2, 2, 1]
