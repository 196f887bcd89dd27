"""What the trimmed compiler and the warm-ups must still do."""

import os
from pathlib import Path

import pytest

from tests.support.positions import position

apart = pytest.mark.skipif(not os.environ.get("NUMBA_BOUNDSCHECK"), reason="`make test-compiler` runs it")


def test_a_negative_index_is_out_of_bounds(python):
    Path("check.py").write_text(
        "import numpy as np\n"
        "from golfstat.engine.jit.compiler import kernel, new_record, record_type\n"
        "@kernel\ndef card_at(record, index):\n    return record.cards[index]\n"
        "record = new_record(record_type(cards=(np.uint8, 4)))\n"
        "print(card_at(record, 3))\n"
        "card_at(record, -1)"
    )
    outcome = python("check.py", env=os.environ | {"NUMBA_BOUNDSCHECK": "1", "GOLFSTAT_CACHE_DIR": "cache"})
    assert outcome.out == "0\n" and "IndexError" in outcome.err


@apart
def test_numbas_stock_pipeline_gives_the_same_rows(python):
    play = (
        "from tests.support.positions import lineup\n"
        "for game in ('six', 'cabo'):\n"
        "    rows = next(lineup(3, 'ordinary', game=game).play(range(1, 200)))\n"
        "    print({name: column.tolist() for name, column in rows.items()})"
    )
    stock = "import numba, golfstat.engine.jit.pipeline as ours; ours.Compiler = numba.core.compiler.Compiler\n"
    plain = os.environ | {"NUMBA_BOUNDSCHECK": "0", "PYTHONPATH": str(Path(__file__).parents[2])}
    theirs = python("-c", stock + play, env=plain | {"GOLFSTAT_CACHE_DIR": "cache"})
    assert theirs.words == python("-c", play, env=plain).words


@apart
def test_the_bounds_checks_reach_the_game():
    stepper = position("? ? ? ? ? ?", "? ? ? ? ? ?")
    stepper.view["seat"] = 200
    with pytest.raises(IndexError):
        stepper.ask()


@apart
def test_a_cold_run_compiles_all_that_it_needs_before_it_plays(python):
    Path("check.py").write_text(
        "import golfstat, golfstat.commands.run as execute, pathlib\n"
        "def compiled(): return len(list(pathlib.Path('cache').rglob('*.nbc')))\n"
        "def warm_up(*arguments, usual=execute.warm_up): usual(*arguments); print(compiled())\n"
        "execute.warm_up = warm_up\n"
        "golfstat.simulate(games=40, players=2, strategy='novice', seed=1, workers=1)\n"
        "print(compiled())"
    )
    cold = os.environ | {"GOLFSTAT_CACHE_DIR": "cache", "NUMBA_BOUNDSCHECK": "0"}
    before, after = map(int, python("check.py", env=cold).words.split())
    assert before == after > 0


def test_a_kernel_is_cached_by_its_source_and_not_by_its_place_or_time(python):
    source = (
        "from golfstat.engine.jit.compiler import kernel\n"
        "@kernel\ndef scaled(number):\n    return {} * number\n"
        "print(scaled(21), sum(scaled.stats.cache_hits.values()))"
    )

    def run(folder, factor):
        Path(folder).mkdir(exist_ok=True)
        Path(folder, "check.py").write_text(source.format(factor))
        return python(f"{folder}/check.py", env=os.environ | {"GOLFSTAT_CACHE_DIR": "cache"}).words

    assert [run("here", 2), run("there", 2), run("there", 3)] == ["42 0", "42 1", "63 0"]
