"""The expert with hidden cards: its strength, its beliefs, and what it may know."""

from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import given, settings

import golfstat
from golfstat.engine.actions import CHOOSING, REFUSE
from golfstat.engine.hidden import evidence
from golfstat.engine.lineup import Lineup
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.game.move import Move
from golfstat.rules.layouts import Position, read_layout
from golfstat.rules.model import Rules
from golfstat.strategies.neural.store import Training, shipped
from golfstat.strategies.neural.training import Trainer, untrained
from golfstat.strategies.neural.weights import EVIDENCE_SHAPE
from golfstat.strategies.search.hidden_position import view_of
from tests.support import drawn
from tests.support.hidden_referee import HiddenBook, HiddenHole
from tests.support.positions import lineup, transcribe

GAMES = ["four", "cambio", "pablo", "cactus", "cabo"]


def lost(challenger, field, games, **options):
    result = golfstat.duel(challenger, field, games=games, holes=9, seed=1, workers=1, summary_only=True, **options)
    return result.figure(challenger, options["players"], "strokes_lost")


@pytest.mark.full_practice
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_panel_ships_heads_up_and_at_four_players(game):
    assert all(shipped(Training.first(Rules(game=game), n)._replace(seed=seed)) for n in (2, 4) for seed in range(1, 9))


@pytest.mark.parametrize("game", GAMES)
def test_ordinary_loses_to_it_but_by_under_two_strokes(game):
    loss = lost("ordinary", "expert", 800, game=game, players=2)
    assert loss.low > 0 and loss.value < 2


@pytest.mark.parametrize("knock", [-99, 5])
def test_neither_waiting_nor_a_fixed_hand_beats_it(knock):
    assert lost(f"ordinary:knock={knock}", "expert", 250, game="four", players=2).low > 0


def test_under_a_penalty_it_learns_to_knock_and_not_to_wait():
    rules = Rules(game="four", closer_penalty=10, holes=1)
    trainer = Trainer(untrained(rules, 2, seed=1), seed=1)
    list(trainer.practise_in_stages(15_000))
    rows = next(Lineup(rules, [trainer.bot] * 2, seed=2).play(range(1, 1001)))
    assert 2 * rows["closed"].mean() > 0.95


def hands_as_expected_and_as_they_are(game, holes, blind=False):
    stepper, pairs = Stepper(lineup(2, "expert", game=game, holes=1), 1), []
    beliefs, view = stepper.lineup.bots[0].state["beliefs"], stepper.view
    if blind:
        beliefs["likelihoods"] = 1
    for number in range(1, holes + 1):
        stepper.begin_game(number)
        stepper.begin_hole()
        while not stepper.hole_over:
            action, other = stepper.ask(), 1 - int(view["seat"])
            if view["phase"] == CHOOSING:
                cards, expected = stepper.table["cards"][other], beliefs["hands"][other]["values"]
                pairs.append((expected[cards != DOWN].sum(), view["rules"]["value"][cards].sum()))
            stepper.apply(action)
        stepper.finish_hole()
    return np.array(pairs).T


@pytest.mark.parametrize("game", ["four", "cabo"])
@pytest.mark.thorough
def test_where_it_expects_a_hand_of_10_the_hand_averages_10(game):
    expected, real = hands_as_expected_and_as_they_are(game, 2500)
    near = abs(expected - 10) < 2
    assert near.sum() > 500 and real[near].mean() == pytest.approx(expected[near].mean(), abs=0.75)
    assert real.mean() == pytest.approx(expected.mean(), abs=0.5)


def test_that_finds_beliefs_which_ignore_the_evidence():
    expected, real = hands_as_expected_and_as_they_are("four", 100, blind=True)
    assert expected.mean() - real.mean() > 2


def test_a_trail_records_what_the_table_saw_and_follows_the_card():
    game = golfstat.Game(2, seed=1, game="four", rule="powers.K=swap,powers.Q=swap,powers.J=swap")
    view, kind = game._stepper.view, game.rules.deck.names.index

    def trail(seat, slot):
        bits = int.from_bytes(view["trails"][seat, slot].tobytes(), "little")
        return {bit for bit in range(evidence.PIECES) if bits >> bit & 1}

    first = game.current_player
    top = kind(game.observe(first).top.name)
    game.apply(Move.draw())
    game.apply(Move.place(1))
    assert trail(0, 0) == {evidence.PLACED + DOWN} and not trail(0, 1)
    kept = {evidence.WAITED, evidence.PASSED + top, evidence.REPLACED + DOWN}
    assert trail(0, 2) == trail(0, 3) == kept and view["seen_by"][0, :4].tolist() == [1, 0, 1, 1]
    while not (game.current_player != first and game.observe(game.current_player).phase == "power"):
        moves = game.observe(game.current_player).moves
        game.apply(next(move for move in moves if move.kind in ("draw", "refuse", "skip")))
    theirs, own = trail(0, 2), trail(1, 3)
    game.apply(Move.swap(4, first, 3))
    assert trail(1, 3) == theirs and trail(0, 2) == own | {evidence.GIVEN} and evidence.SPARED in trail(1, 2)
    assert (view["seen_by"][1, 3], view["seen_by"][0, 2]) == (0b01, 0b10)
    assert EVIDENCE_SHAPE[0] == evidence.PIECES


@settings(max_examples=25)
@given(drawn.hidden_tables())
def test_a_learner_plays_by_any_rules(table):
    rules, players = table
    trainer = Trainer(untrained(Rules(**rules), players, seed=1), seed=1)
    trainer.practise(10, 0.008)
    told = next(transcribe(Stepper(Lineup(Rules(**rules), [trainer.bot] * players, seed=2), 1)))
    scores = HiddenHole(HiddenBook(**rules), asdict(told)).scores()
    assert told.scores == [scores[player] for player in sorted(scores)]


def test_on_its_last_turn_ordinary_sheds_a_match_only_to_score_less():
    moves = advice("2 2 0 1", pile="9", drawn="5", game="cabo", knocked=1)
    assert moves[0]["slot"] is None
    rules = Rules(game="cabo")
    position = Position([read_layout(cards, rules) for cards in ("2 2 0 1", "? ? ? ?")], [9], 5, turn=2, knocked=1)
    stepper = Stepper(lineup(2, game="cabo"), 1)
    stepper.table["shown"] = view_of(rules, position)
    assert stepper.ask_bot(stepper.lineup.bots[0], 1)[0] == REFUSE


def test_a_stored_player_of_format_3_plays(samples):
    spec = f"expert:weights={samples / 'player-format-3.npz'}"
    assert lost(spec, "novice", 30, game="cabo", players=2).high < 0


def advice(layout, opponent="? ? ? ?", **options):
    return golfstat.advise(layout, opponent=opponent, seed=1, **options)["moves"]


def test_advice_knocks_on_a_perfect_hand_and_not_on_a_poor_one():
    assert advice("K K K K", pile="9", game="four")[0]["source"] == "knock"
    assert advice("Q J ? ?", pile="9", game="four")[-1]["source"] in ("knock", "pile")


def test_advice_sheds_a_match_and_names_a_power():
    best = advice("12 3 12 1", pile="2", game="cabo")[0]
    assert (best["source"], best["slot"], best["also"]) == ("pile", 1, [3])
    best = advice("13 3 2 1", "? 0 ? ?", pile="5", drawn="11", game="cabo")[0]
    assert best["power"] == {"name": "swap", "slot": 1, "owner": 2, "owner_slot": 2, "swapped": True}


def test_on_a_last_turn_a_loss_is_the_difference_between_the_cards():
    moves = advice("9 7 2 A", pile="5", drawn="3", game="four", knocked=1)
    assert [(move["slot"], move["loss"]) for move in moves] == [(1, 0), (2, 2), (None, 6), (3, 7), (4, 8)]


def test_opponents_hold_less_as_the_hole_goes_on_and_least_once_they_knock():
    def their_hand(**past):
        """The layout is 4, whatever is drawn or refused, so the margin gives the opponent's hand."""
        return (
            4
            - golfstat.advise("A A A A", opponent="? ? ? ?", pile="9", drawn="9", game="four", seed=1, **past)[
                "margin"
            ]["value"]
        )

    assert their_hand(turn=0) > their_hand(turn=4) + 3 and their_hand(turn=2, knocked=1) < their_hand(turn=0) - 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--game four --knocked 2", "you have one"),
        ("--game four --knocked 1 --turn 0", "--turn 1"),
        ("--game four --turn 99", "--turn must be between 0 and 20"),
        ("--rule rows=2,columns=2 --turn 3", "hidden cards"),
    ],
)
def test_a_past_that_cannot_be_is_refused(golfstat, options, cause):
    golfstat(f"advise 'A 2 ? ?' --opponent '? ? ? ?' --pile 9 {options}").refused(cause)
