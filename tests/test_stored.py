"""What users stored opens whole. It plays on as it did, or says that it would not.

Each run in samples/release-1 was made by golfstat 0.1.0. The file beside it holds the command, its JSON, the replay of
its second game, and its JSON after `resume` had added two games.
"""

import gzip
import json
import shutil
from dataclasses import asdict
from pathlib import Path

import polars as pl
import pytest

from golfstat import Game, InputError, load, simulate
from golfstat.commands.play import read_seating
from golfstat.play.saved_game import _current_label
from golfstat.strategies.neural.store import shipped_text
from golfstat.strategies.spec import read_spec
from tests.support.positions import control

RELEASE = Path(__file__).parent / "samples" / "release-1"
RUNS = sorted(path.name for path in RELEASE.iterdir() if path.is_dir())
WITH_ANOTHER_PLAYER = ("simulate-mixed", "study", "simulate-cabo", "compare-games", "duel-sweep")

# These may change: sentences, where the run is, who opened it, and verdicts that the release got wrong.
MAY_CHANGE = {"answer", "warnings", "why", "run", "version", "use", "clear_of_next"}


def assert_holds(now, then, where="output"):
    """Everything that was there still is, though fields may have been added and sentences reworded."""
    if isinstance(then, dict):
        for field in then:
            assert field in now, f"{where}.{field}"
            if field not in MAY_CHANGE:
                assert_holds(now[field], then[field], f"{where}.{field}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{where}[{index}]")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), where


def stored(name):
    shutil.copytree(RELEASE / name, "run")
    return json.loads(gzip.decompress((RELEASE / f"{name}.json.gz").read_bytes()))


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_run_opens_with_its_figures_and_its_report(golfstat, name):
    then = stored(name)
    assert_holds(golfstat("resume run --format json").json, then["output"])
    assert load("run").report.page.findings


@pytest.mark.parametrize("name", [name for name in RUNS if name not in WITH_ANOTHER_PLAYER])
def test_a_stored_run_replays_and_resumes(golfstat, name):
    then = stored(name)
    hole = "--hole 1" if name.startswith("study") else ""
    assert_holds(golfstat(f"replay run --trust --game-number 2 --format json {hole}").json, then["replay"])
    turns = load("run").moves(games=2, trust=True).collect().height
    assert turns == load("run").rows(trust=True).filter(game=2).collect()["turns"].sum()
    resumed = golfstat(f"resume run --trust --workers 1 --games {then['resumed']['games']} --format json").json
    assert_holds(resumed, then["resumed"])


def test_a_stored_run_gets_the_new_report_without_the_metric_that_it_lacks(golfstat):
    stored("simulate")
    assert golfstat("resume run --workers 1 --games 20 --report").status == 0
    page = Path("run/report.html").read_text("utf-8")
    assert 'id="seat-advantage"' in page and "seat_strokes" not in page and "seat-strokes" not in page


def test_the_comparison_notices_a_changed_figure_and_a_lost_field():
    for now in ({"figures": [{"value": 0.51}]}, {"figures": [{}]}, {"figures": []}):
        with pytest.raises(AssertionError):
            assert_holds(now, {"figures": [{"value": 0.5}]})


def test_a_run_with_a_rule_that_was_ignored_still_plays_without_it(golfstat, samples):
    shutil.copytree(samples / "run-format-2-ignored-call", "run")
    assert "knock" not in golfstat("replay run").words


def assert_refused(golfstat, release):
    before = {path: path.read_bytes() for path in Path("run").rglob("*.*")}
    for line in ("replay run", "replay run --out moves.csv", "resume run --games 1e5 --workers 1"):
        golfstat(line).refused("differently", f"use golfstat {release}")
    with pytest.raises(InputError, match=f"use golfstat {release}"):
        load("run").moves()
    assert before.items() <= {path: path.read_bytes() for path in Path("run").rglob("*.*")}.items()


@pytest.mark.parametrize("name", WITH_ANOTHER_PLAYER)
def test_a_run_of_another_player_names_the_release_that_can_play_it(golfstat, name):
    stored(name)
    assert_refused(golfstat, "0.1.0")


def test_a_run_of_a_player_that_has_changed_is_found_out_by_its_games_alone(golfstat, samples):
    """No version number tells that this `counter` ignored the closer's penalty."""
    shutil.copytree(samples / "run-format-4-counter", "run")
    load("run").run.manifest.refuse_if_outdated(Path("run"))
    assert_refused(golfstat, "0.2.0")
    assert golfstat("report run").status == 0
    assert "Repeat this run with golfstat 0.2.0" in Path("run/report.html").read_text("utf-8")


def test_a_run_that_cannot_be_replayed_keeps_its_rows_and_its_other_tables(golfstat):
    stored("simulate-mixed")
    assert load("run").rows().collect().equals(pl.read_parquet("run/holes/*.parquet"))
    assert "luck of learning" in golfstat("report run").err + golfstat("resume run").err


@pytest.mark.parametrize("has_changed", [False, True])
def test_a_long_run_of_other_code_is_checked_by_whole_groups_of_games(golfstat, monkeypatch, has_changed):
    simulate(players=2, games=1000, seed=1, workers=1, summary_only=True, out="run")
    monkeypatch.setattr("golfstat.runs.manifest.code_digest", lambda: "other")
    monkeypatch.setattr("golfstat.simulation.replay._MOST_WORK", 0.11)
    if has_changed:
        monkeypatch.setattr("golfstat.simulation.batch.new_bot", lambda _, *table: read_spec("racer").bot(*table))
    outcome = golfstat("replay run --game-number 300")
    assert outcome.status == 2 * has_changed
    assert ("differently" in outcome.err) == has_changed and "Warning" not in outcome.err
    if not has_changed:
        with pytest.warns(UserWarning, match="4 games of its 1,000 came out the same"):
            load("run").moves(games="1-2")
        assert "cannot be ruled out" in " ".join(golfstat("resume run --games 1001").err.split())


def test_a_run_whose_luck_another_expert_judged_still_replays(golfstat, monkeypatch):
    golfstat("duel racer --luck-adjusted --players 2 --games 5 --out run")
    monkeypatch.setattr("golfstat.runs.manifest.code_digest", lambda: "other")
    monkeypatch.setattr(
        "golfstat.simulation.batch.shipped_text", lambda rules, players, _: shipped_text(rules, players, 2)
    )
    assert golfstat("replay run").status == 0
    golfstat("resume run --games 6 --workers 1").refused("differently")


def test_a_trained_player_of_format_1_is_no_judge(golfstat):
    line = f'advise "9 ? 4 / ? ? 4" --opponent "K 3 ? / ? 3 ?" --pile 9 --format json --strategy {control()}'
    assert golfstat(line).json["moves"][0]["slot"] == 4


def played_on(path):
    """The session of a saved game, after the person has played it to its end as `ordinary` would."""
    session = read_seating(save=Path(path)).session()
    session.advance()
    while not session.game.over:
        session.play(session.game.suggest())
    return session


@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_game_of_each_format_goes_on(samples, version):
    then = json.loads((samples / f"game-format-{version}.json").read_text())
    shutil.copy(samples / f"game-format-{version}.json", "game.json")
    assert played_on("game.json").game.hole > len(then["holes"])
    assert_holds(json.loads(Path("game.json").read_text())["holes"][: len(then["holes"])], then["holes"])


@pytest.mark.parametrize("game", ["six", "four", "cambio", "pablo", "cactus", "cabo"])
def test_a_transcript_alone_is_enough_to_go_on(game):
    rule = {"holes": 9} | ({"flip_on_refuse": "may"} if game == "six" else {})
    played = Game(3, seed=1, game=game, rule=rule)
    while played.hole < 9:
        played.apply(played.suggest("random" if played.hole % 2 else "ordinary"))
    holes = [asdict(hole) for hole in played.transcript()]
    arm = {"rules": played.rules.model_dump(), "strategies": ["you", "ordinary", "ordinary"]}
    Path("game.json").write_text(json.dumps({"seed": 1, "arms": [arm], "holes": holes}))
    assert played_on("game.json").game.transcript()[:8] == played.transcript()


def test_a_game_against_an_expert_that_is_gone_goes_on_against_todays(samples):
    shutil.copy(samples / "game-format-2-generation-1.json", "game.json")
    assert [spec.label for spec in played_on("game.json").opponents.values()] == ["expert"]


def test_a_saved_game_whose_moves_do_not_fit_is_refused_and_kept(golfstat, samples):
    text = (samples / "game-format-1.json").read_text().replace('"seed": 1', '"seed": 2')
    Path("game.json").write_text(text)
    golfstat("play --save game.json").refused("do not fit")
    assert Path("game.json").read_text() == text


@pytest.mark.parametrize(
    ("stored", "now"),
    [
        ("tips:take=3,trim=-1", "tips:take=3"),
        ("tips:trim=3", "tips:take=off"),
        ("bot.py:Bot:trim=1", "bot.py:Bot:trim=1"),
    ],
)
def test_a_saved_opponent_loses_only_a_parameter_that_is_gone(stored, now):
    assert _current_label(stored) == now
