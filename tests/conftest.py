import gc
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from json import loads
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from golfstat.cli import main
from golfstat.simulation.process import ENVIRONMENT

# The tests already use every core, and compiling makes so many objects that frequent collections slow it.
os.environ.update(ENVIRONMENT | os.environ)
os.environ["GOLFSTAT_CACHE_DIR"] = str(Path(__file__).parents[1] / ".test_cache")  # never the user's own
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of a hundred new processes would compile the source
gc.set_threshold(100_000)

pytest.register_assert_rewrite("tests.support")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


# The first two compile a family each, while those that need few kernels run beside them. The slowest come next,
# so that no core is left idle at the end.
FIRST = (
    *("engine/test_against_referee", "engine/test_hidden_against_referee", "sheets/", "rules/", "report/test_truth"),
    *("web/", "report/test_html", "test_manual", "analysis/test_intervals", "cli/test_guide", "simulation/"),
)


def pytest_collection_modifyitems(items):
    items.sort(
        key=lambda item: next((at for at, name in enumerate(FIRST) if f"tests/{name}" in item.nodeid), len(FIRST))
    )


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return loads(self.out)

    @property
    def words(self):
        """Standard output without its line breaks."""
        assert self.status == 0, self.err
        return " ".join(self.out.split())

    def refused(self, *causes):
        assert self.status == 2, self.out + self.err
        message = self.err.replace("Compiling what this needs. Later runs will reuse it.\n", "")
        assert self.out == "" and message.startswith("Error: ") and message.count("\n") == 1, self.err
        for cause in causes:
            assert cause in self.err


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("FORCE_COLOR", "GOLFSTAT_DEBUG"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def _with_little_practice(request, monkeypatch):
    """An expert that has to learn gets 2,000 holes, and so do the others in its run."""
    from golfstat.strategies.neural import practice, store

    def briefly(arms, players):
        return in_full(arms[0], players) if all(store.shipped_text(rules, players, 1) for rules in arms) else 2000

    in_full = practice.first_practice
    if "full_practice" not in request.keywords:
        monkeypatch.setattr(practice, "first_practice", lambda rules, players: briefly([rules], players))
        monkeypatch.setattr(store, "common_practice", briefly)


@pytest.fixture(autouse=True)
def _drawn_seeds_repeat(request, monkeypatch):
    """A command that is given no seed draws the same ones each time that its test is run."""
    monkeypatch.setattr("golfstat.runs.plan.randbelow", Random(request.node.nodeid).randrange)


@pytest.fixture
def blank_charts(monkeypatch):
    """Charts are built, but their slow last steps are left out, for a test that does not look at them."""
    monkeypatch.setattr("golfstat.report.charts.pictures._fit", lambda *arguments: None)
    monkeypatch.setattr("matplotlib.figure.Figure.draw", lambda figure, renderer: None)


@pytest.fixture(scope="session")
def _commands_built_once():
    from typer import testing

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(testing, "_get_command", cache(testing._get_command))
        yield


@pytest.fixture
def golfstat(_commands_built_once):
    """Run a command line in this process, which is quick. Runs get one worker unless they ask for more."""
    import shlex

    from typer.testing import CliRunner

    def run(line, *more, stdin=None):
        words = [*shlex.split(line), *map(str, more)]
        if words[0] in ("simulate", "compare", "duel", "league", "study") and "--workers" not in words:
            words += ["--workers", "1"]
        if words[0] == "guide" and "--games" not in words:
            words += ["--games", "600"]
        result = CliRunner().invoke(main.app, words, input=stdin)
        return Outcome(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def python():
    """Run a fresh interpreter."""

    def run(*arguments, **options):
        done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8", **options)
        return Outcome(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).parent / "samples"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("GOLFSTAT_BROWSER", "chromium"), "chromium-browser", "google-chrome", "chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        assert not os.environ.get("GOLFSTAT_REQUIRE_BROWSER"), "no Chromium on PATH"
        pytest.skip("no Chromium on PATH; install it, or name one in GOLFSTAT_BROWSER")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])
