"""What the trimmed compiler and the warm-ups must still do."""

import os
from pathlib import Path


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


def test_a_cold_run_compiles_all_that_it_needs_before_it_plays(python):
    Path("check.py").write_text(
        "import golfstat, golfstat.commands.run as execute, pathlib\n"
        "def compiled(): return len(list(pathlib.Path('cache').rglob('*.nbc')))\n"
        "def warm_up(*arguments, usual=execute.warm_up): usual(*arguments); print(compiled())\n"
        "execute.warm_up = warm_up\n"
        "golfstat.simulate(games=40, players=2, strategy='novice', seed=1, workers=1)\n"
        "print(compiled())"
    )
    before, after = map(int, python("check.py", env=os.environ | {"GOLFSTAT_CACHE_DIR": "cache"}).words.split())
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
