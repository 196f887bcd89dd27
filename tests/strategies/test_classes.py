"""Strategies as objects: classes, `hole_ended`, debugging and typed positions."""

import json
import signal
import sys
import warnings
from functools import partial
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import golfstat
from golfstat import InputError, Move, Strategy
from golfstat.engine.lineup import Lineup
from golfstat.strategies.python.source import Source
from golfstat.strategies.python.template import MyBot
from golfstat.strategies.spec import read_spec

pytestmark = pytest.mark.filterwarnings("ignore:This sample is too small", "ignore:The code of")

DUEL = {"players": 2, "games": 400, "seed": 1}


@pytest.fixture
def from_a_file():
    Path("mybot.py").write_text(Source.template().text)
    return golfstat.duel("mybot.py:MyBot:greed=3", "random", **DUEL).figures.drop("arm")


@pytest.mark.thorough
def test_a_class_from_a_jupyter_kernel_duels_on_two_workers_as_its_file_does(from_a_file):
    from jupyter_client.manager import start_new_kernel

    cells = [
        Source.template().text,
        "import functools, os, golfstat\n"
        "class Placed(MyBot):\n"
        "    def hole_ended(self, view):\n"
        "        open(f'worker-{os.getpid()}', 'w').close()\n",
        f"result = golfstat.duel(functools.partial(Placed, greed=3), 'random', workers=2, out='run', **{DUEL})",
        "class Faulty(Placed):\n    def hole_ended(self, view):\n        view.layout[0]",
        "try:\n    golfstat.duel(Faulty, workers=2, games=2)\n"
        "except golfstat.InputError as error:\n    assert 'line 3: view.layout[0]' in str(error), str(error)",
        "result.figures.write_parquet('figures.parquet')\nassert not os.path.exists(f'worker-{os.getpid()}')",
    ]
    manager, client = start_new_kernel()
    try:
        for cell in cells:
            reply = client.execute_interactive(cell, timeout=300, output_hook=lambda message: None)["content"]
            assert reply["status"] == "ok", reply
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    assert_frame_equal(pl.read_parquet("figures.parquet").drop("arm"), from_a_file)
    assert len(list(Path().glob("worker-*"))) == 2


def test_its_run_stores_no_code_and_says_what_it_cannot_do(golfstat, from_a_file):
    api = sys.modules["golfstat"]
    with pytest.warns(UserWarning, match="MyBot:greed=3 was given as a class.*cannot be replayed or resumed"):
        result = api.duel(partial(MyBot, greed=3), "random", out="run", workers=1, report=True, **DUEL)
    assert_frame_equal(result.figures.drop("arm"), from_a_file)
    assert result.moves(games=1).collect().height and api.replay(result)["holes"]
    assert sorted(path.name for path in Path("run").iterdir() if "bak" not in path.name and path.name[0] != ".") == [
        "holes", "report.html", "run.json", "sums.parquet",
    ]  # fmt: skip
    spec = json.loads(Path("run/run.json").read_text())["plan"]["arms"][0]["strategies"][0]
    assert spec.keys() == {"label", "name", "parameters", "version", "attachment"} and len(spec["attachment"]) == 64
    assert api.load("run").rows().collect().height == 400 * 2 * 9 * 2
    with pytest.raises(InputError, match="cannot be replayed"):
        api.load("run").moves(trust=True)
    for line in ("replay run --trust", "replay run --out moves.csv --trust", "resume run --games 500 --trust"):
        golfstat(line).refused("cannot be replayed or resumed", "file.py:Class")


def test_a_class_serves_wherever_a_strategy_is_named():
    small = {"players": 2, "games": 5, "workers": 1}
    assert golfstat.simulate(strategy=[MyBot, "racer"], **small).answer
    assert golfstat.compare(among=["novice", MyBot], **small).plan.kinds == ["novice", "MyBot"]
    assert set(golfstat.league(MyBot, partial(MyBot, 5), "racer", **small).ranking["strategy"]) == {
        "MyBot", "MyBot:greed=5", "racer",
    }  # fmt: skip
    assert golfstat.Game(seed=1).suggest(MyBot) == Move.flip(1)


def test_a_class_that_has_changed_since_its_run_is_pointed_out():
    class Bot(Strategy):
        choice = 0

        def choose(self, view):
            return view.moves[self.choice]

    result = golfstat.duel(Bot, games=2, workers=1)
    Bot.choice = -1
    with pytest.warns(UserWarning, match="Bot has changed since the run"):
        result.moves()


def test_mistakes_with_classes_are_named():
    class Faulty(MyBot):
        def hole_ended(self, view):
            return 1 / (view.hole - 9)

    class Unsendable(MyBot):
        numbers = (number for number in range(3))

    for workers in (1, 2):
        with pytest.raises(
            InputError, match=r"(?s)Faulty raised ZeroDivisionError.*1 / \(view.hole - 9\).*hole 9 of seed 4"
        ):
            golfstat.simulate(strategy=Faulty, games=1, seed=4, workers=workers)
    with pytest.raises(InputError, match="Unsendable cannot be sent to the workers"):
        golfstat.duel(Unsendable, workers=2, games=2)
    assert golfstat.duel(Unsendable, workers=1, games=2).complete
    with pytest.raises(TypeError, match="Give its class"):
        golfstat.duel(MyBot())


def test_a_replay_that_departs_from_the_run_is_refused():
    class Learner(MyBot):
        holes = 0

        def hole_ended(self, view):
            Learner.holes += 1
            self.greed = Learner.holes % 7

    result = golfstat.duel(Learner, players=2, games=5, seed=1, workers=1)
    for ask in (lambda: result.moves().collect(), lambda: golfstat.replay(result)):
        with pytest.raises(golfstat.InputError, match="Game 1 came out differently"):
            ask()
    with warnings.catch_warnings():
        steady = golfstat.duel(MyBot, players=2, games=5, seed=1, workers=1)
        warnings.simplefilter("error")
        golfstat.replay(steady, game_number="1-5")


@pytest.mark.skipif(sys.platform == "win32", reason="needs an interval timer")
def test_ctrl_c_is_never_lost_or_blamed_on_a_class():
    golfstat.duel(MyBot, "counter", games=2, workers=1)
    table = Lineup(
        golfstat.Rules(), [read_spec(each).bot(golfstat.Rules(), 4) for each in (MyBot, *["counter"] * 3)], 1
    )
    usual = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for trial in range(40):
            again = Lineup(table.rules, table.bots, 1)
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_REAL, 0.01 + trial / 5000)
                list(again.play(range(1, 5000)))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, usual)


ENDS = []


class Listener(MyBot):
    def hole_ended(self, view):
        cards = {player: [card.name for card in layout.values()] for player, layout in view.layouts.items()}
        layout_scores = {player: view.score(layout) for player, layout in view.layouts.items()}
        assert view.phase == "over" and not view.moves and view.layout == view.layouts[view.player]
        ENDS.append((view.hole, view.player, dict(view.scores), dict(view.totals), layout_scores, cards))


@pytest.mark.parametrize("rules", [{"closer_penalty": 10}, {"game": "skyjo"}, {"game": "cambio"}], ids=str)
def test_hole_ended_shows_every_card_and_score_in_a_run_and_in_a_game(rules):
    ENDS.clear()
    options = {"players": 3, "holes": 3, "seed": 1, "rule": rules}
    result = golfstat.simulate(strategy=[Listener, "ordinary", Listener], games=1, workers=1, **options)
    heard, rows = sorted(ENDS, key=lambda end: end[:2]), result.rows().collect()
    assert [end[:2] for end in heard] == [(hole, player) for hole in (1, 2, 3) for player in (1, 3)]
    for hole, _, scores, totals, layout_scores, _ in heard:
        for row in rows.filter(hole=hole).iter_rows(named=True):
            told = [each[row["player"]] for each in (scores, layout_scores, totals)]
            assert told == [row["score"], row["layout_score"], row["total"] - row["score"]]
    ENDS.clear()
    game = golfstat.Game(**options)
    while not game.over:
        game.apply(game.suggest("ordinary" if game.current_player == 2 else Listener))
    assert sorted(ENDS, key=lambda end: end[:2]) == heard


def test_a_breakpoint_works_with_debug_and_one_worker(python):
    Path("bot.py").write_text(
        "class Bot:\n    def choose(self, view):\n"
        "        if (view.hole, view.turn, view.drawn) == (2, 2, None):\n            breakpoint()\n"
        "        return view.moves[-1]\n"
    )
    line = "-m golfstat simulate --strategy bot.py --games 1 --players 2 --holes 2 --debug --workers 1 --format json"
    outcome = python(*line.split(), input="p f'in hole {view.hole}'\nc\n")
    assert "in hole 2" in outcome.err and outcome.json["complete"]
    forgotten = python(*line.replace("--debug", "").split(), input="")
    assert forgotten.status == 2 and "needs --debug --workers 1" in forgotten.err and "Traceback" not in forgotten.err


def test_a_typed_position_is_a_view_for_a_unit_test():
    view = golfstat.position("9 ? 4 / ? ? 4", opponent=["K 3 ? / ? 3 ?", "? ? ? / A A ?"], pile="J K")
    assert MyBot().choose(view) == Move.take(1) and view.score(view.layout) == 9
    assert (view.player, view.opponents, view.phase, view.stock_size, len(view.moves)) == (1, (2, 3), "choosing", 32, 7)
    holding = golfstat.position("9 ? 4 / ? ? 4", opponent="K 3 2 / 5 3 A", pile="J", drawn="Q", ending="final-round")
    assert (holding.closer, holding.history, MyBot().choose(holding)) == (2, (), Move.refuse())
    with pytest.raises(InputError, match="5 fours"):
        golfstat.position("4 4 4 / 4 4 ?", opponent="? ? ? / ? ? ?", pile="J")
