from dataclasses import asdict

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfstat.engine import WHOLE_WIN
from golfstat.engine.hidden.hands import refresh_view
from golfstat.engine.hidden.view import NEVER_SEEN
from golfstat.engine.jit.compiler import kernel
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from tests.support import drawn
from tests.support.hidden_referee import HiddenBook, HiddenHole
from tests.support.positions import lineup, transcribe

PLAYERS = [
    "ordinary",
    "racer",
    "novice",
    "random",
    "random",
    "counter",
    "ordinary:memory=0.5",
    "ordinary:knock=-100",
    "search:rollouts=8",
]


def engine_knows(stepper):
    players, seen = [player + 1 for player in stepper.player_at], stepper.table["sighting"] != NEVER_SEEN
    table = range(len(players))
    return {
        (players[v], players[o], slot + 1) for v, o, slot in np.argwhere(seen).tolist() if v in table and o in table
    }


def check_game(rules, players, strategies, seed):
    book, table = HiddenBook(**rules), lineup(players, strategies, seed, **rules)
    written = pl.DataFrame(next(table.play(range(1, 2)))).partition_by("hole")
    stepper, first, totals, falls, happened = Stepper(table, 1), 2, [0] * players, [0] * players, set()
    for told, rows in zip(transcribe(stepper), written, strict=True):
        hole, everyone = HiddenHole(book, asdict(told)), range(1, players + 1)
        assert told.first == first and engine_knows(stepper) == hole.knows
        for index, score in enumerate(told.scores):
            totals[index] += score
            if totals[index] == book.play_to and book.exact_total_falls in ("always", "once" * (not falls[index])):
                totals[index], falls[index] = totals[index] // 2, 1
        assert rows.select("score", "total", "turns", "closed", "face_down", "closing_hand", "hole_share").rows() == [
            (
                told.scores[player - 1],
                totals[player - 1],
                hole.turns[player],
                player == hole.closer,
                len(hole.hands[player]),
                hole.closing_hand if player == hole.closer else 0,
                WHOLE_WIN / len(hole.winners()) * (player in hole.winners()),
            )
            for player in everyone
        ]
        assert rows["last_hole"][0] == book.game_is_over(told.hole, totals)
        first = book.next_starter(told.order, hole.closer, hole.winners(), totals)
        happened |= {told.end, *(move.power["name"] for move in told.moves if move.power)}
        happened |= {("matched", move.matched) for move in told.moves} | {
            ("snap", move.snap["right"]) for move in told.moves if move.snap
        }
    return happened


@settings(max_examples=80)
@given(drawn.hidden_tables(), st.integers(0, 2**63 - 1), st.data())
def test_any_rules(table, seed, data):
    rules, players = table
    check_game(rules, players, [data.draw(st.sampled_from(PLAYERS)) for _ in range(players)], seed)


def test_every_game_at_every_table_size():
    happened = set()
    for game, most in zip(drawn.HIDDEN, (8, 8, 8, 8, 5, 4), strict=True):
        for players in range(2, most + 1):
            happened |= check_game(game, players, (PLAYERS * 2)[players - 2 :][:players], seed=players)
    outcomes = {(what, how) for what in ("matched", "snap") for how in (True, False)}
    assert happened >= {"out", "peek", "spy", "swap", "look-swap", *outcomes}


@kernel
def refresh(table):
    refresh_view(table)


@pytest.mark.parametrize("strategy", ["ordinary", "novice", "counter", "random", "search:rollouts=32", "expert"])
@pytest.mark.parametrize("game", drawn.HIDDEN, ids=str)
def test_unseen_cards_change_no_choice(game, strategy):
    assert_blind(Stepper(lineup(3, strategy, holes=2, **game), 1))


class Peeker(Stepper):
    """Its strategy is shown the next seat's first card."""

    def ask(self):
        seat = (self.view["seat"] + 1) % 3
        self.view["faces"][seat, 0] = self.table["cards"][seat, 0]
        return super().ask()


def test_that_finds_an_expert_who_peeks():
    with pytest.raises(AssertionError):
        assert_blind(Peeker(lineup(3, "expert", holes=9, game="cabo"), 1))


def assert_blind(stepper):
    shuffler = np.random.default_rng(1)
    table, match = stepper.table, stepper.lineup.match
    while not stepper.game_over:
        stepper.begin_hole()
        while not stepper.hole_over:
            cards, stock, rng = table["cards"].copy(), table["stock"].copy(), match["rng"].copy()
            hidden = (table["sighting"][stepper.view["seat"], :3] == NEVER_SEEN) & (cards[:3] != DOWN)
            size = stepper.view["stock_size"]
            unseen = shuffler.permutation(np.concatenate([stock[:size], cards[:3][hidden]]))
            table["stock"][:size], table["cards"][:3][hidden] = unseen[:size], unseen[size:]
            refresh(table)
            muddled = stepper.ask()
            table["cards"], table["stock"], match["rng"] = cards, stock, rng
            refresh(table)
            assert stepper.ask() == muddled
            stepper.apply(muddled)
        stepper.finish_hole()
