import pytest

from golfstat.common.errors import options_as_flags


@pytest.fixture(autouse=True)
def _as_a_command_words_it():
    with options_as_flags():
        yield
