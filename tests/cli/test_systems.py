"""What goes wrong on other systems, each tested by imitating its cause."""

import io
import logging
import os
import shlex
import subprocess
from pathlib import Path

import pytest
from rich.console import Console

from golfstat.cli.screen import Screen
from golfstat.common import files
from golfstat.common.errors import InputError
from golfstat.engine import kernel_cache
from golfstat.report.charts.pictures import fonts_for
from golfstat.rules.model import Rules
from golfstat.simulation import cluster
from tests.support.processes import on_linux, started


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_a_narrow_encoding_loses_no_sign(python, encoding):
    Path("s.csv").write_text("Hole,Zoë,Олег\n1,-4,9", "utf-8")
    options = {"env": os.environ | {"PYTHONIOENCODING": encoding}, "errors": "replace"}
    scores = python("-m", "golfstat", "sheet", "s.csv", "--games", 5, **options).words
    cards = python("-m", "golfstat", "score", "2 2 K / 3 4 K", **options).words
    assert "leads on -4" in scores and "\\u041e" in scores and "+--" in cards and "-2" in cards
    assert "?" not in scores + cards and (encoding != "ascii" or ("Zoe" in scores and "+/-" in scores))


def test_a_backend_that_jupyter_exported_is_ignored(python):
    environment = os.environ | {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}
    assert python("-m", "golfstat", "sheet", env=environment).status == 0 and Path("sheet.pdf").exists()


@pytest.mark.parametrize("refusals", [3, 1000])
def test_a_file_that_another_program_holds_open_is_waited_for(golfstat, monkeypatch, refusals):
    golfstat("simulate --games 2 --out run")
    replace, left = Path.replace, iter(range(refusals))

    def held(path, target):
        if target.name == "run.json" and next(left, None) is not None:
            raise PermissionError(13, "Access is denied", str(path), None, str(target))
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(files, "_PAUSES", [0] * len(files._PAUSES))
    done = golfstat("resume run --games 4 --workers 1")
    assert done.status == (0 if refusals == 3 else 1) and "unfinished" not in done.err
    assert refusals == 3 or str(Path("run/run.json")) in done.err


def test_a_file_reaches_the_disk_before_it_takes_its_name(monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda file: seen.append((os.fstat(file).st_size, Path("a").exists())))
    files.write_file(Path("a"), b"12345", replace=True)
    assert seen == [(5, False)]


def test_a_lock_file_left_by_a_crash_blocks_nothing(golfstat):
    golfstat("simulate --games 2 --out run")
    Path("run/.lock").write_text("4242")
    assert golfstat("resume run --games 4 --workers 1").status == 0


def test_a_printed_command_works_when_its_folder_begins_with_a_dash(golfstat):
    printed = golfstat("simulate --games 2 --summary-only", "--out=-a dash").out.splitlines()[-1]
    _, _, command, folder, _ = shlex.split(printed)
    assert golfstat("resume", folder).status == 0 and command == "report"


def test_a_run_that_fails_before_it_has_played_leaves_nothing(golfstat):
    Path("bot.py").write_text("import golfstat\nclass Bot(golfstat.Strategy):\n    def choose(self, view): 1 / 0\n")
    assert "ZeroDivisionError" in golfstat("simulate --games 2 --strategy bot.py:Bot --out run").err
    assert not Path("run").exists()


def test_the_api_works_inside_a_multiprocessing_pool_that_must_compile(python):
    Path("pooled.py").write_text(
        "import multiprocessing\n"
        "def games(_):\n"
        "    import golfstat, golfstat.simulation.warmup as warmup\n"
        "    warmup.is_compiled = lambda name: False\n"
        "    return golfstat.simulate(games=20, players='2,3', workers=2).games\n"
        "if __name__ == '__main__':\n"
        "    with multiprocessing.get_context('spawn').Pool(1) as pool:\n"
        "        print(pool.map(games, [0]))\n"
    )
    assert python("pooled.py").words == "[20]"


def test_each_kind_of_processor_has_a_cache_of_its_own(monkeypatch):
    ours = kernel_cache._fingerprint()
    monkeypatch.setattr(kernel_cache, "_processor", lambda: ["another"])
    theirs = kernel_cache._fingerprint()
    monkeypatch.setenv("NUMBA_CPU_NAME", "generic")
    assert len({ours, theirs, kernel_cache._fingerprint()}) == 3


def test_dasks_log_is_left_as_it_was(monkeypatch):
    import distributed

    def refuse(*arguments, **options):
        assert not logging.getLogger("distributed").isEnabledFor(logging.CRITICAL)
        raise OSError

    monkeypatch.setattr(distributed, "Client", refuse)
    before = logging.getLogger("distributed").level
    with pytest.raises(InputError):
        cluster.Cluster("tcp://127.0.0.1:1")
    assert logging.getLogger("distributed").level == before < logging.CRITICAL


def test_a_peek_is_erased_on_a_console_with_no_second_screen(monkeypatch):
    screen = Screen(Rules(game="four"), ["You", "Them"])
    screen.console = Console(file=io.StringIO(), force_terminal=True, legacy_windows=True, _environ={"TERM": "xterm"})
    monkeypatch.setattr("builtins.input", lambda prompt: print(prompt, file=screen.console.file) or "")
    screen.glimpse({(1, 3): "K", (1, 4): "7"})
    written = screen.console.file.getvalue()
    assert "slot 3: K" in written and written.endswith("\x1b[1A\x1b[2K" * written.count("\n"))


@on_linux
@pytest.mark.parametrize("line", ["report run --open", "play --web"])
def test_with_no_display_the_address_is_printed_and_no_text_browser_starts(golfstat, line):
    golfstat("simulate --games 5 --out run")
    Path("lynx").write_text("#!/bin/sh\n: > started\n")
    Path("lynx").chmod(0o700)
    without = {name: value for name, value in os.environ.items() if not name.endswith(("DISPLAY", "BROWSER"))}
    with started(line, env=without | {"TERM": "xterm", "PATH": str(Path.cwd())}, stderr=subprocess.STDOUT) as process:
        assert any("No browser answered" in said for said in process.stdout)
    assert not Path("started").exists()


def test_a_font_that_is_missing_makes_no_noise(caplog):
    from matplotlib import font_manager

    assert fonts_for("Ann") == (["DejaVu Sans"], "")
    font_manager.findfont(font_manager.FontProperties(family=["No Such Font"], weight="black"))
    assert not caplog.records
