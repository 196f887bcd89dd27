import csv
import io
import re
import shlex
from pathlib import Path

import pytest

from golfstat import __version__
from golfstat.cli.app import app


def test_compare_leads_with_the_answer_and_fits_80_columns(golfstat):
    outcome = golfstat("compare --games 500 --seed 1 --out run")
    assert outcome.words.startswith("Going out wins less often with a final round. Among ordinary players at tables of")
    assert outcome.out.count("─\n") == 1 and len(re.findall(r"^change +−\d", outcome.out, re.MULTILINE)) == 3
    lines = outcome.out.splitlines()
    assert max(map(len, lines)) <= 80 and "…" not in outcome.out
    assert lines[-2:] == ["Saved in run", "Next: golfstat report run --open"]


def test_a_comparison_of_many_arms_shows_the_changes(golfstat):
    line = "compare closer_penalty=0..2 --games 500 --seed 1"
    shown = re.search(r"closer_penalty=2 +\+(\d\.\d) +±", golfstat(line).out)
    changes = golfstat(f"{line} --format json").json["differences"]
    (change,) = (row for row in changes if (row["arm"], row["metric"]) == ("closer_penalty=2", "closer_win_rate"))
    assert float(shown[1]) == pytest.approx(100 * change["value"], abs=0.05)


@pytest.mark.parametrize(
    ("line", "warns"),
    [("simulate --games 2", True), ("compare --games 40 --holes 1", True), ("duel racer --games 5", True)]
    + [(line, False) for line in ("simulate --games 100", "duel ordinary random --games 40", "duel racer --games 100")],
)
def test_only_a_sample_too_small_to_mean_much_is_warned_of(golfstat, line, warns):
    assert ("too small to mean much" in golfstat(f"{line} --seed 1").err) == warns


def test_the_endings_can_be_asked_for_in_words(golfstat):
    found = golfstat("compare final-round vs sudden ending --games 50 --format json").json
    assert [(arm["name"], arm["rules"]["ending"]) for arm in found["arms"]] == [("final-round",) * 2, ("sudden",) * 2]
    assert {(row["baseline"], row["players"]) for row in found["differences"]} == {
        ("final-round", n) for n in (2, 3, 4)
    }


def test_the_json_contract(golfstat):
    found = golfstat("simulate --games 10 --seed 7 --out run --format json").json
    head = {
        "schema": 1,
        "command": "simulate",
        "seed": 7,
        "run": "run",
        "games": 10,
        "complete": True,
        "differences": [],
    }
    assert found | head == found and found["arms"][0]["strategies"] == ["ordinary"]
    assert list(found["figures"][0]) == ["arm", "players", "metric", "seat", "player", "value", "low", "high", "n"]


def test_what_cannot_be_estimated_is_null(golfstat):
    outcome = golfstat("simulate --games 1 --rule turn_limit=1 --format json --report")
    closer = outcome.json["figures"][0]
    assert (closer["metric"], closer["value"], closer["n"]) == ("closer_win_rate", None, 0)
    assert "no intervals" in outcome.err and "met turn_limit" in outcome.err


def test_csv_and_markdown_hold_the_data_alone(golfstat):
    line = "compare --games 20 --seed 1 --players 2 --format "
    found, rows = golfstat(line + "json").json, list(csv.DictReader(io.StringIO(golfstat(line + "csv").out)))
    assert [float(row["value"]) for row in rows] == [row["value"] for row in found["figures"] + found["differences"]]
    markdown = golfstat(line + "markdown")
    assert "| Closer wins |" in markdown.out and "Saved in" in markdown.err and "Saved in" not in markdown.out


def test_a_mixed_table_says_how_each_player_did(golfstat):
    outcome = golfstat("simulate --players 2 --strategy random --strategy ordinary --games 200 --seed 1")
    assert re.search(r"(a random player\) wins 0|an ordinary player\) wins 100) .* even share is 50", outcome.words)


@pytest.mark.parametrize("options", ["--ending 'Final Round' --game 6", "--ending final_round --game Six-Card"])
def test_names_are_read_as_meant(golfstat, options):
    rules = golfstat(f"simulate --games 1 --format json {options}").json["arms"][0]["rules"]
    assert (rules["game"], rules["ending"]) == ("six", "final-round")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("simulate --ending finale", "Did you mean 'final-round'"),
        ("simulate --rule joker=2", "Did you mean 'jokers'"),
        ("simulate --strategy ordinry", "Did you mean 'ordinary'"),
        ("simulate --format jsn", "Did you mean 'json'"),
        ("simulate --seating shufle", "Did you mean 'shuffle'"),
        ("simulate --players 1", "2 to 12"),
        ("simulate --players 13", "2 to 12"),
        ("simulate --players 2-999999999999", "2 to 12"),
        ("simulate --players few", "2,3,4"),
        ("simulate --games 0", "between 1 and 1,000,000,000,000"),
        ("simulate --holes 100", "1 to 99"),
        ("simulate --seed -1", "--seed"),
        ("simulate --workers 0", "--workers"),
        ("simulate --players 9 --rule packs=1", "at least 2 packs"),
        ("simulate --strategy racer --strategy racer --strategy random", "3 strategies were given for 4 players"),
        ("compare suden final-round", "Did you mean 'sudden'"),
        ("compare sudden sudden", "the same game"),
        ("compare sudden", "already the rule"),
    ],
)
def test_bad_input_gets_one_message_and_leaves_nothing(golfstat, line, cause):
    golfstat(line).refused(cause)
    assert not list(Path().iterdir())


def test_a_failure_shows_a_traceback_only_with_debug(python):
    assert "Traceback" not in python("-m", "golfstat", "report").err
    assert "Traceback" in python("-m", "golfstat", "report", "--debug").err


def test_version(python):
    assert python("-m", "golfstat", "--version").out == f"golfstat {__version__}\n"


def imported(python, *arguments):
    outcome = python("-X", "importtime", "-m", "golfstat", *arguments)
    assert outcome.status == 0
    return set(re.findall(r"\| +(\w+)$", outcome.err, re.MULTILINE))


def test_help_loads_no_heavy_library(python):
    loaded = imported(python, "compare", "--help")
    assert "typer" in loaded and not loaded & {"numba", "numpy", "polars", "matplotlib", "loky", "jinja2"}


def test_rules_and_score_do_not_load_polars(python):
    assert not imported(python, "rules") & {"polars", "numba"}
    assert "polars" not in imported(python, "score", "K 5 7 / K 3 9")


COMMANDS = [command.name for command in app.registered_commands]


def test_report_does_not_load_the_engine(golfstat, python):
    golfstat("simulate --games 5")
    loaded = imported(python, "report")
    assert "matplotlib" in loaded and "numba" not in loaded


@pytest.mark.parametrize("command", COMMANDS)
def test_each_commands_help_has_examples(golfstat, command):
    assert len(re.findall(r"^\s*golfstat \w", golfstat(f"{command} --help").out, re.MULTILINE)) >= 2


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_shows_no_python_type(golfstat, command):
    assert not re.search(r"bool|<str>|<list", golfstat(f"{command} --help").out)


def test_the_shell_completes_values(python, monkeypatch):
    for name, value in {
        "_GOLFSTAT_COMPLETE": "complete_bash",
        "COMP_WORDS": "golfstat simulate --ending f",
        "COMP_CWORD": "3",
    }.items():
        monkeypatch.setenv(name, value)
    assert python("-m", "golfstat").out.split() == ["final-round"]


def test_strategies_lists_every_parameter(golfstat):
    listed = {each["name"]: each["parameters"] for each in golfstat("strategies --format json").json["strategies"]}
    assert listed["racer"]["lead"] == "off" and listed["random"] == {}
    assert all(name in golfstat("strategies").out for name in [*listed, *listed["ordinary"]])


def test_the_reports_command_repeats_the_run(golfstat):
    import html

    Path("ours.toml").write_text("holes = 3\n[values]\nK = -1\n")
    line = "compare 'Final Round' jokers=2 --rules ours.toml --players 2 --strategy racer --strategy ordinary:lead=4"
    first = golfstat(line + " --seating shuffle --games 30 --out run --report --format json").json
    Path("ours.toml").unlink()
    command = html.unescape(re.search("<pre><code>(.*?)</code>", Path("run/report.html").read_text("utf-8"))[1])
    again = golfstat(shlex.join(shlex.split(command)[1:]) + " --format json").json
    assert again == first | {"run": again["run"]}
