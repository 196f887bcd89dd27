import shutil
import textwrap
from pathlib import Path

import polars as pl
import pytest

from golfstat import Card, Move, Rules
from golfstat.commands.options import read_specs
from golfstat.commands.report import load
from golfstat.common.errors import StrategyError
from golfstat.engine.stepper import Stepper
from golfstat.game.action_codes import action_of
from golfstat.runs.plan import Arm, Table
from golfstat.simulation.batch import lineup_for
from golfstat.strategies.python.source import Source
from golfstat.strategies.spec import read_spec
from tests.support.positions import transcribe
from tests.support.processes import assert_same_run

SPY = """
class Bot:
    seen = []

    def choose(self, view):
        self.seen.append((self, view))
        return view.rng.choice(view.moves)
"""


def saved(code, name="bot.py"):
    Path(name).write_text("from golfstat import Move\n" + textwrap.dedent(code))
    return name


def seated(*specs, seed=1, **rules):
    arm = Arm(name="", rules=Rules(**rules), strategies=tuple(map(read_spec, specs)), players=(len(specs),))
    return lineup_for(Table(arm, len(specs)), seed, False)


@pytest.fixture
def seen():
    """The instances of SPY that were asked, and their views."""
    found = read_spec(saved(SPY)).source.classes()["Bot"].seen
    found.clear()
    return found


@pytest.fixture
def template():
    Path("mybot.py").write_text(Source.template().text)


def test_the_template_beats_random_with_any_number_of_workers(golfstat, template):
    line = "duel mybot.py:MyBot:greed=3 random --games 90 --seed 1 --format json --out"
    (cost,) = [each for each in golfstat(line, "one").json["figures"] if each["metric"] == "strokes_lost"]
    assert cost["high"] < -10
    assert golfstat(line, "two", "--workers", 2).status == 0
    assert_same_run("two", load("one"))


@pytest.mark.parametrize("rules", [{"game": "nine", "flip_on_refuse": "must"}, {"game": "cambio"}, {"game": "pablo"}])
def test_the_template_plays_other_games_to_their_end(template, rules):
    rows = next(seated("mybot.py", "mybot.py", "ordinary", **rules).play(range(1, 6)))
    assert rows["closed"].sum() == len(rows["closed"]) / 3


def test_it_is_dealt_what_a_compiled_strategy_is(seen):
    ours, theirs = (next(transcribe(Stepper(seated(spec, "ordinary"), game=3))) for spec in ("bot.py", "random"))
    assert (ours.dealt, ours.pile) == (theirs.dealt, theirs.pile)


def test_the_view_tells_what_the_transcript_does(seen):
    lineup = seated("ordinary", "bot.py", "bot.py", holes=3)
    holes = list(transcribe(Stepper(lineup, game=2)))
    for _, view in seen:
        hole, before = holes[view.hole - 1], holes[view.hole - 2].totals if view.hole > 1 else [0] * 3
        assert list(view.totals.values()) == before and view.player == hole.order[view.seat - 1]
        assert view.opponents == (view.player % 3 + 1, (view.player + 1) % 3 + 1)
        faces = {player: [None] * 6 for player in (1, 2, 3)}
        for player, slots in enumerate(hole.opening, start=1):
            for slot in slots:
                faces[player][slot - 1] = hole.dealt[player - 1][slot - 1]
        pile = [hole.pile]
        for move in hole.moves[: view.turn]:
            pile = [*pile[: len(pile) - (move.source == "pile")], move.discard]
            if move.slot:
                faces[move.player][move.slot - 1] = move.card
        if view.phase != "opening":
            assert {at: [card and card.name for card in cards.values()] for at, cards in view.layouts.items()} == faces
            assert [card.name for card in view.pile] == pile and view.layout == view.layouts[view.player]
        turns = [each for each in view.history if each.move.kind in ("take", "place", "refuse")]
        told = [(move.player, move.slot, move.discard) for move in hole.moves[: view.turn]]
        assert [(each.player, each.move.slot, each.top_after.name) for each in turns] == told
        assert (view.drawn and view.drawn.name) == (hole.moves[view.turn].card if view.phase == "holding" else None)
    assert {view.phase for _, view in seen} == {"opening", "choosing", "holding"}


def test_each_player_gets_a_new_instance_for_each_game(seen):
    next(seated("bot.py", "bot.py", holes=2).play(range(1, 4)))
    assert len({id(player) for player, _ in seen}) == 6
    assert len({(id(player), view.player, view.hole) for player, view in seen}) == 12


def test_the_view_is_read_only_and_uses_the_rules_in_force(seen):
    next(seated("bot.py", "random", holes=1, values={"K": 13}, packs=2).play(range(1, 2)))
    _, view = seen[0]
    king, five = Card("K", "K", 13, "none"), Card("5", "5", 5, "none")
    assert view.deck[king] == 8 and view.columns == ((1, 4), (2, 5), (3, 6))
    assert view.score({1: king, 2: king, 4: five, 5: king}) == 18
    with pytest.raises(AttributeError):
        view.top = king
    with pytest.raises(TypeError):
        view.layout[1] = king


@pytest.mark.parametrize("game", ["six", "cambio", "pablo"])
def test_the_moves_listed_are_those_that_the_engine_allows(seen, game):
    stepper, phases = Stepper(seated("bot.py", "bot.py", game=game, holes=99), game=1), set()
    stepper.begin_hole()
    slots = range(1, 9)
    moves = [Move(kind) for kind in ("draw", "refuse", "knock", "skip")]
    moves += [Move(kind, slot) for kind in ("flip", "take", "place", "peek", "give") for slot in slots]
    moves += [Move(kind, None, player, slot) for kind in ("spy", "snap") for player in (1, 2) for slot in slots]
    moves += [
        Move(kind, own, at, slot) for kind in ("swap", "look") for own in slots for at in (1, 2) for slot in slots
    ]
    while len(phases) < {"six": 3, "cambio": 6, "pablo": 4}[game]:
        action, view = stepper.ask(), seen[-1][1]
        order = tuple(player + 1 for player in stepper.player_at)
        if view.phase not in phases:
            assert set(view.moves) == {move for move in moves if stepper.allows(action_of(move, order))}
        if game != "six" and view.turn == 0 and view.phase == "choosing":
            assert [slot for slot, card in view.layout.items() if card] == [3, 4]
            assert not any(view.layouts[view.opponents[0]].values())
        phases.add(view.phase)
        stepper.apply(action)
        if stepper.hole_over:
            stepper.begin_hole()
        assert len(seen) < 20_000
    assert {"choosing", "holding"} < phases


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ("Move.place(1)", "returned Move.place(1), which is illegal here"),
        ("Move.take(0)", "returned Move.take(0), which is illegal here"),
        ("Move.take(17)", "illegal"),
        ("Move.take(1, also=[2])", "illegal"),
        ("Move.knock()", "illegal"),
        ("'draw'", "returned 'draw', which is no Move"),
        ("view.layout[7]", "raised KeyError: 7"),
        ("exit(3)", "raised SystemExit"),
    ],
)
def test_a_fault_gives_the_line_the_seed_and_the_position(answer, told):
    saved(f"""
        class Bot:
            def choose(self, view):
                if view.hole == 2 and view.phase == "choosing" and view.rng.random() < 0.5:
                    return {answer}
                return view.rng.choice(view.moves)
    """)
    with pytest.raises(StrategyError) as fault:
        next(seated("random", "bot.py", seed=77).play(range(4, 9)))
    for part in (told, f"bot.py, line 6: return {answer}", "game 4, hole 2 of seed 77", "player 2, to move: "):
        assert part in str(fault.value)


def test_a_fault_in_a_worker_stops_the_run_and_prints_stay_off_standard_output(python):
    saved("print('loaded')\nclass Bot:\n    def choose(self, view):\n        print('asked')\n        return 1 / 0")
    outcome = python("-m", "golfstat", "simulate", "--strategy", "bot.py", "--seed", 77, "--games", 1)
    assert (outcome.status, outcome.out) == (2, "") and "Traceback" not in outcome.err
    assert all(part in outcome.err for part in ("asked", "ZeroDivisionError", "\n  bot.py, line 6", "seed 77"))


@pytest.mark.parametrize(
    ("code", "spec", "cause"),
    [
        ("", "absent.py:Bot", "no such file"),
        ("x = 1", "bot.py", "no class with a method 'choose'"),
        ("def (", "bot.py", "bot.py, line 2"),
        ("import golfstat\ngolfstat.duel('bot.py')", "bot.py", "__main__"),
        (SPY, "bot.py:Boat", "Did you mean 'Bot'"),
        (SPY + "class Other(Bot): pass", "bot.py", "Name one"),
        (SPY, "bot.py:Bot:greed=1", "no parameters"),
        ("", "mybot.py:MyBot:gread=1", "Did you mean 'greed'"),
        ("", "mybot.py:MyBot:greed=lots", "takes a number"),
    ],
)
def test_a_strategy_that_cannot_play_is_refused_before_any_run(golfstat, template, code, spec, cause):
    saved(code)
    outcome = golfstat("duel", spec)
    assert outcome.status == 2 and cause in outcome.err and not Path("golfstat-runs").exists()


def test_a_runs_copy_is_run_only_with_trust(golfstat, python):
    saved("open('ran', 'w').close()\n" + SPY)
    golfstat("simulate --strategy bot.py --players 2 --holes 1 --games 3 --seed 1 --out run")
    assert Path("run/strategy1-bot.py").read_text() == Path("bot.py").read_text()
    Path("bot.py").unlink()
    Path("ran").unlink()
    script = """
from golfstat.cli.main import app
for line in ("report run", "replay run", "resume run --games 5", "runs"):
    print("status", app(line.split(), standalone_mode=False))
"""
    outcome = python("-c", script)
    assert outcome.out.count("status 2") == outcome.err.count("--trust") == 2 and not Path("ran").exists()
    replayed = golfstat("replay run --trust --game-number 3 --format json").json["holes"][0]["scores"]
    assert replayed == pl.read_parquet("run/holes/*").filter(game=3)["score"].to_list()
    assert golfstat("resume run --trust --games 5 --format json").json["games"] == 5
    Path("run/strategy1-bot.py").write_text("# harmless")
    golfstat("replay run --trust").refused("not the code that the run holds")
    golfstat("simulate --out run --force").refused("strategy1-bot.py")


def test_a_saved_parameter_cannot_name_a_file_to_run(golfstat):
    saved("open('ran', 'w').close()\n" + SPY)
    golfstat("simulate --strategy search:rollouts=8 --players 2 --holes 1 --games 1 --out run")
    manifest = Path("run/run.json")
    manifest.write_text(manifest.read_text().replace('"over": "ordinary"', '"over": "bot.py"'))
    assert golfstat("replay run").status == 2 and not Path("ran").exists()


def test_two_strategies_keep_their_own_neighbours():
    for folder in "ab":
        Path(folder).mkdir()
        Path(folder, "helper.py").write_text(f"NAME = '{folder}'")
        saved("import helper\n" + SPY + "    name = helper.NAME", f"{folder}/bot.py")
    specs = read_specs("a/bot.py:Bot,b/bot.py")
    assert [spec.source.classes()["Bot"].name for spec in specs] == ["a", "b"]
    assert not specs[0].plays_like(specs[1], Rules())


def test_with_hidden_cards_the_history_shows_which_cards_were_swapped(seen):
    holes = list(transcribe(Stepper(seated("bot.py", "ordinary", game="cactus", holes=30), game=1)))
    swaps = 0
    for _, view in seen:
        shown = [(each.player, *each.move[1:4]) for each in view.history if each.move.kind == "swap"]
        made = [move for move in holes[view.hole - 1].moves if move.power and move.power["swapped"]]
        assert (
            shown
            == [(move.player, move.power["slot"], move.power["owner"], move.power["owner_slot"]) for move in made][
                : len(shown)
            ]
        )
        swaps += len(shown)
    assert swaps


def test_a_stored_run_of_a_python_strategy_still_replays(golfstat, samples):
    shutil.copytree(samples / "run-format-2-python", "run")
    holes = golfstat("replay run --trust --game-number 1-2 --format json").json["holes"]
    assert [score for hole in holes for score in hole["scores"]] == pl.read_parquet("run/holes/*")["score"].to_list()


def test_a_person_can_play_against_it(golfstat, template):
    outcome = golfstat("play --strategy mybot.py:MyBot --holes 1 --seed 1", stdin="1\n2\n" + "d\nr\n" * 40)
    assert "P2 MyBot wins" in outcome.words
