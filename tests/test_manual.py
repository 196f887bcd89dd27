"""Every example in the manual runs, on fewer games. A code block that names a file is saved under that name."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from golfstat.cli.app import app
from golfstat.commands import options

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks_of(page):
    return re.findall(r"^```(\w+) ?(\S*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def commands_of(code):
    return [shlex.split(line, comments=True)[1:] for line in code.splitlines() if line.startswith("golfstat ")]


@pytest.fixture(autouse=True)
def _made_quick(monkeypatch, blank_charts):
    def fewer(typed):
        return min(max(options.read_games(typed) // 2000, 3), 25)

    monkeypatch.setattr("golfstat.commands.run_options.read_games", fewer)
    monkeypatch.setattr("golfstat.commands.run.DEFAULT_GAMES", 5)
    monkeypatch.setattr("golfstat.commands.study._USUAL_GAMES", 10)
    monkeypatch.setattr("golfstat.commands.run.MAX_GAMES", 25)
    monkeypatch.setattr("golfstat.commands.train._read_length", lambda minutes, practice: (100, 0))
    monkeypatch.setattr("webbrowser.open", lambda address: True)
    monkeypatch.setattr("golfstat.cli.browser._wait_for_ctrl_c", lambda: None)


# A ResourceWarning may be about the garbage of any earlier test.
@pytest.mark.filterwarnings("error", "ignore:This sample is too small", "ignore:The code of", "ignore::ResourceWarning")
@pytest.mark.parametrize("page", [page for page in PAGES if blocks_of(page)], ids=lambda page: page.stem)
@pytest.mark.thorough
def test_the_examples_run(golfstat, page):
    names = {}
    for language, file, code in blocks_of(page):
        if file:
            Path(file).write_text(code, "utf-8")
        elif language == "python":
            exec(code, names)
        elif language == "toml":
            Path("example.toml").write_text(code, "utf-8")
            assert golfstat("rules example.toml").status == 0
        for words in commands_of(code) if language == "sh" else []:
            redirected = words[-2:-1] == [">"]
            outcome = golfstat(shlex.join(words[:-2] if redirected else words), stdin="q\n")
            assert outcome.status == 0 and outcome.out, (words, outcome.err)
            if redirected:
                Path(words[-1]).write_text(outcome.out, "utf-8")


@pytest.mark.thorough
def test_the_example_of_learning_beats_random(capsys):
    runpy.run_path(str(ROOT / "examples/reinforce.py"))
    gain, reach = map(float, re.findall(r"-?\d+\.\d", capsys.readouterr().out))
    assert gain > reach


def test_every_command_has_an_example():
    shown = {words[0] for page in PAGES for _, _, code in blocks_of(page) for words in commands_of(code)}
    assert shown == {command.name for command in app.registered_commands}


def test_the_template_shown_is_the_one_printed(golfstat):
    (shown,) = [code for _, file, code in blocks_of(ROOT / "docs/your-own-strategy.md") if file]
    assert golfstat("strategies --template").out == shown


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.thorough
def test_the_readmes_headline_is_what_its_command_gives(golfstat, monkeypatch):
    monkeypatch.setattr("golfstat.commands.run.DEFAULT_GAMES", 10_000)
    # Experts are slow, so they play at one of the three table sizes. Each table's figures stand alone.
    lines = ("--among novice,ordinary", "--strategy expert --players 2")
    printed = " ".join(golfstat(f"compare {line} --seed 1 --summary-only").words for line in lines)
    figures = re.findall(r"−?\d+\.\d%? ±0\.\d", (ROOT / "README.md").read_text("utf-8"))
    assert len(figures) == 27 and all(figure in printed for figure in figures[:21])
