import os
from pathlib import Path


def test_no_kernel_reads_outside_its_arrays(python):
    """numba checks no index unless told to, and then compiles into a cache of its own."""
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    tests = [Path(__file__).with_name(name) for name in ("test_against_referee.py", "test_hidden_against_referee.py")]
    # A strategy that raises cannot stop the run, so its errors show as warnings.
    strict = "error::pytest.PytestUnraisableExceptionWarning"
    outcome = python(
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "-W",
        strict,
        "-k",
        "any_rules or legal_moves",
        *tests,
        env=environment,
    )
    assert outcome.status == 0, outcome.out


def test_the_bounds_check_is_really_on(python):
    script = (
        "from tests.support.positions import position\n"
        "stepper = position('? ? ? ? ? ?', '? ? ? ? ? ?')\n"
        "stepper.view['seat'] = 200\n"
        "stepper.ask()"
    )
    outcome = python("-c", script, env=os.environ | {"NUMBA_BOUNDSCHECK": "1"}, cwd=Path(__file__).parents[2])
    assert "IndexError" in outcome.err
