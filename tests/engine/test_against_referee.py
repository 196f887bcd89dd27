from dataclasses import asdict
from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golfstat.engine import ENDS, WHOLE_WIN
from golfstat.engine.lineup import Lineup
from golfstat.engine.open import view as v
from golfstat.engine.stepper import Stepper, try_action
from golfstat.rules.model import Rules
from golfstat.strategies.neural.training import Trainer, untrained
from tests.support import drawn, referee
from tests.support.positions import lineup, transcribe

PLAYERS = [
    "ordinary",
    "racer",
    "random",
    "counter",
    "novice",
    "ordinary:lead=100,wait=always",
    "ordinary:deny=always,opening=stacked",
]


def shares(scores):
    return [Fraction(score == min(scores), scores.count(min(scores))) * WHOLE_WIN for score in scores]


def expected_rows(book, hole, order):
    layouts, scores = hole.layout_scores(), hole.scores()
    rows = [
        {
            "player": player,
            "seat": seat + 1,
            "score": scores[seat],
            "layout_score": layouts[seat],
            "closed": seat == hole.closer,
            "closed_ahead": seat == hole.closer and hole.closer_was_ahead,
            "face_down": len(hole.down[seat]),
            "face_down_value": sum(book.value(hole.cards[seat][slot]) for slot in hole.down[seat]),
            "turns": hole.turns[seat],
            "placed": hole.placed[seat],
            "covered": hole.covered[seat],
            "cancelled_columns": len(book.cancelled_columns(hole.cards[seat])),
            "lowest_layout": layouts[seat] == min(layouts),
            "reshuffled": hole.reshuffled,
            "end": ENDS.index(hole.end),
            "hole_share": shares(scores)[seat],
        }
        for seat, player in enumerate(order)
    ]
    return sorted(rows, key=lambda row: row["player"])


def check_game(rules, players, strategies, seed, game):
    """The referee follows the moves, and must arrive at the rows that the compiled loop wrote."""
    book, table = referee.Book(**rules), lineup(players, strategies, seed, **rules)
    written = pl.DataFrame(next(table.play(range(game, game + 1)))).partition_by("hole")
    totals, ends, first = [[0] * players], set(), game % players + 1
    for told, rows in zip(transcribe(Stepper(table, game)), written, strict=True):
        hole, order = referee.judge(book, asdict(told), first_dealt=first)
        expected = expected_rows(book, hole, order)
        assert rows.select(*expected[0]).to_dicts() == expected
        totals.append([total + score for total, score in zip(totals[-1], told.scores, strict=True)])
        assert rows["total"].to_list() == totals[-1]
        assert rows["last_hole"].to_list() == [book.game_is_over(told.hole, totals[-1])] * players
        winners = [player for player in order if told.scores[player - 1] == min(told.scores)]
        first = book.next_starter(order, told.closer, winners, totals[-1])
        ends.add((hole.end, hole.reshuffled))
    assert written[-1]["game_share"].to_list() == shares(totals[-1])
    halfway = len(written) // 2
    assert written[-1]["halfway_share"].to_list() == (shares(totals[halfway]) if halfway else [0] * players)
    return ends


@settings(max_examples=100)
@given(drawn.tables(), st.integers(0, 2**63 - 1), st.integers(1, 10**12), st.data())
def test_any_rules(table, seed, game, data):
    rules, players = table
    check_game(rules, players, [data.draw(st.sampled_from(PLAYERS)) for _ in range(players)], seed, game)


@pytest.mark.parametrize("game", referee.SHAPES)
@pytest.mark.thorough
def test_every_form_at_every_table_size(game):
    for players in range(2, referee.MOST_PLAYERS.get(game, 12) + 1):
        for strategy in ("ordinary", "racer", "random", "counter", "search:rollouts=8"):
            check_game({"game": game, "holes": 1}, players, strategy, seed=players, game=1)


@settings(max_examples=25)
@given(drawn.tables())
def test_a_learner_plays_by_any_rules(table):
    rules, players = table
    trainer = Trainer(untrained(Rules(**rules), players, seed=1), seed=1)
    trainer.practise(5, 0.01)
    told = next(transcribe(Stepper(Lineup(Rules(**rules), [trainer.bot] * players, seed=2), 1)))
    referee.judge(referee.Book(**rules), asdict(told), first_dealt=2)


@pytest.mark.parametrize("starter", ["winner", "closer", "winner-lowest-total"])
def test_each_starter_through_many_tied_holes(starter):
    check_game({"starter": starter, "holes": 60, "values": dict.fromkeys(referee.RANKS[2:], 0)}, 4, "random", 1, 1)


@pytest.mark.parametrize("ending", ["sudden", "final-round"])
@pytest.mark.parametrize("call", ["instead-of-drawing", "after-turn"])
def test_every_strategy_knocks_and_flips_by_the_rules(call, ending):
    rules = {"call": call, "ending": ending, "flip_instead": "yes", "closer_penalty": 3, "holes": 12}
    for strategy in ("ordinary", "novice", "racer", "random", "counter", "search:rollouts=32"):
        check_game(rules, 3, strategy, seed=1, game=1)
        holes = transcribe(Stepper(lineup(3, strategy, **rules), 1))
        assert "knock" in {move.source for hole in holes for move in hole.moves}


def test_every_way_that_a_hole_can_end():
    ends = set()
    for rules in ({"packs": 1, "opening_flips": 5}, {"packs": 1}, {"turn_limit": 3}):
        ends |= check_game(rules | {"holes": 30, "ending": "final-round"}, 8, "random", seed=1, game=1)
    ends |= check_game({"packs": 1, "holes": 30}, 7, "ordinary", seed=1, game=1)
    assert ends >= {("out", False), ("out", True), ("stock", True), ("limit", False)}


def test_an_empty_stock_ends_the_hole_or_is_reshuffled_every_time():
    rules = {"packs": 1, "holes": 10, "ending": "final-round"}
    assert ("stock", False) in check_game(rules | {"empty_stock": "ends"}, 8, "random", seed=1, game=1)
    assert check_game(rules | {"empty_stock": "always"}, 8, "random", seed=1, game=1) == {("out", True)}
    holes = transcribe(Stepper(lineup(8, "random", empty_stock="always", **rules), 1))
    assert max(len(hole.reshuffles) for hole in holes) > 2


def engine_allows(stepper):
    before = stepper.table.tobytes()
    allowed = set()
    for action in range(-2, 120):
        trial = np.array([stepper.table])[0]
        untouched = trial.tobytes()
        if try_action(trial, action):
            allowed.add(action)
        else:
            assert trial.tobytes() == untouched
    assert stepper.table.tobytes() == before
    return allowed


@settings(max_examples=25)
@given(drawn.tables(), st.integers(0, 1000))
def test_the_engine_allows_exactly_the_legal_moves(table, seed):
    rules, players = table
    book, stepper = referee.Book(**rules), Stepper(lineup(players, "random", seed, **rules), game=1)
    told = next(transcribe(Stepper(lineup(players, "random", seed, **rules), game=1)))
    stepper.begin_hole()
    order, slots, names = stepper.player_at, range(book.slots), stepper.lineup.rules.deck.names
    hole = referee.Hole(book, [told.dealt[player] for player in order], told.pile)
    for seat, player in enumerate(order):
        flips = [slot - 1 for slot in told.opening[player]]
        for done, slot in enumerate(flips):
            assert engine_allows(stepper) == {v.FLIP + other for other in slots if other not in flips[:done]}
            stepper.apply(v.FLIP + slot)
        hole.open(seat, flips)
    hole.start_from(order.index(stepper.player_at[0]))
    for _ in range(2 * players):
        if stepper.hole_over:
            break
        slots = set(range(book.slots)) - hole.gone[hole.seat]
        instead = {v.FLIP + slot for slot in hole.down[hole.seat] if book.flip_instead == "yes"}
        instead |= {v.CALL} if book.call == "instead-of-drawing" and hole.closer is None else set()
        assert engine_allows(stepper) == {v.DRAW, *(v.TAKE + slot for slot in slots), *instead}
        stepper.apply(v.DRAW)
        if stepper.hole_over:
            break
        flips = hole.flips_on_refusing()
        refusals = {v.REFUSE if slot is None else v.FLIP + slot for slot in flips}
        assert engine_allows(stepper) == refusals | {v.PLACE + slot for slot in slots}
        slot = min(hole.down[hole.seat])
        hole.play("stock", names[stepper.view["held"]], slot, None)
        stepper.apply(v.PLACE + slot)
        if book.call == "after-turn" and hole.closer is None:
            assert engine_allows(stepper) == {v.CALL, v.PASS}
            stepper.apply(v.PASS)
        pile = [*stepper.view["buried"][: stepper.view["buried_size"]], stepper.view["top"]]
        assert [names[card] for card in pile] == hole.pile and stepper.view["stock_size"] == hole.stock.total()
    if stepper.hole_over:
        assert engine_allows(stepper) == set()
