import pytest

from golfstat.commands.options import read_games, read_players
from golfstat.commands.simulate import simulate
from golfstat.common.errors import InputError


@pytest.mark.parametrize("typed", ["1e6", "1000k", "1M", "1_000_000", "1,000,000", "1 000 000", "0.001b", 10**6, 1e6])
def test_a_million(typed):
    assert read_games(typed) == 1_000_000


@pytest.mark.parametrize(
    "typed", ["", "k", "1,5", "2.5", "10.000", "nan", "inf", "1e400", "1e13", "-3", "0", "9" * 5000]
)
def test_games_that_are_not_a_count(typed):
    with pytest.raises(InputError, match="games"):
        read_games(typed)


@pytest.mark.parametrize("typed", ["2,3,4", "2-4", "2 – 4", "2..4", "4, 2-3,", "2 3 4 4", [2, 3, 4], range(2, 5)])
def test_table_sizes(typed):
    assert read_players(typed) == (2, 3, 4)


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="Did you mean 'workers'"):
        simulate(worker=5)
