"""Play Nine, Skyjo and the rules that they are made of, against values from their rulebooks."""

import numpy as np
import pytest

from golfstat import Game, Move
from golfstat.engine.open import view as v
from golfstat.game import events
from golfstat.rules.model import Rules
from tests.support.positions import position

FRESH = "1 2 ? ? / ? ? ? ? / ? ? ? ?"


@pytest.mark.parametrize(
    ("game", "layout", "score"),
    [
        ("play-nine", "7 3 11 6 / 7 1 11 6", 4),
        ("play-nine", "8 8 2 10 / 8 8 -5 9", 6),
        ("play-nine", "5 2 5 1 / 5 9 5 3", 5),
        ("play-nine", "1 -5 12 2 / 6 -5 12 3", 2),
        ("play-nine", "9 9 9 0 / 9 9 9 12", -3),
        ("play-nine", "3 3 3 3 / 3 3 3 3", -20),
        ("play-nine", "4 4 7 7 / 4 4 7 7", -20),
        ("play-nine", "-5 -5 3 4 / -5 -5 1 2", -20),
        ("skyjo", "5 1 0 -2 / 5 3 0 -2 / 5 4 7 -2", 15),
        ("skyjo", "x 1 0 x / x 3 0 x / x 4 7 x", 15),
    ],
)
def test_right_scores(golfstat, game, layout, score):
    assert golfstat("score", layout, "--game", game, "--format", "json").json["score"] == score
    assert golfstat(f"score --game {game} --format json {layout}").json["score"] == score


def test_the_boxes_hold_what_their_rulebooks_say():
    for game, pack in {
        "play-nine": {-5: 4} | dict.fromkeys(range(13), 8),
        "skyjo": {-2: 5, -1: 10, 0: 15} | dict.fromkeys(range(1, 13), 10),
    }.items():
        rules = Rules(game=game)
        assert dict(zip(rules.card_values, rules.pack, strict=True)) == pack
        assert rules.packs_for(rules.form.most_players) == 1
    assert [Rules(game=game).table_sizes[-1] for game in ("play-nine", "skyjo")] == [6, 8]


def test_a_removed_column_lies_above_the_turns_discard():
    stepper = position("9 1 ? ? / 9 ? ? ? / -1 ? ? ?", FRESH, pile="9", game="skyjo")
    stepper.apply(v.TAKE + 8)
    view, names = stepper.view, stepper.lineup.rules.deck.names
    assert [names[card] for card in (*view["buried"][: view["buried_size"]], view["top"])] == ["-1", "9", "9", "9"]
    assert np.binary_repr(view["filled"][0], 12)[::-1] == "0111" * 3


def test_a_view_leaves_out_the_slots_of_a_removed_column():
    game = Game(game="skyjo", seed=1)
    while not (removed := [each for each in game.apply(game.suggest()) if isinstance(each, events.ColumnRemoved)]):
        pass
    player, slots = removed[0].player, removed[0].slots
    view = game.observe(player)
    assert set(view.layout) == set(range(1, 13)) - set(slots) and view.pile[-3:] == (removed[0].card,) * 3
    while game.current_player != player:
        game.apply(game.suggest())
    assert not game.allows(Move.take(slots[0])) and game.allows(Move.take(min(view.layout)))


@pytest.mark.parametrize("seed", range(8))
def test_the_highest_sum_showing_starts_the_game(seed):
    game = Game(game="skyjo", players=4, seed=seed)
    from_the_dealer = game.events(1)[0].order
    while game.observe(game.current_player).phase == "opening":
        game.apply(game.suggest())
    layouts = game.observe(1).layouts
    starter = max(from_the_dealer, key=lambda player: sum(card.value for card in layouts[player].values() if card))
    assert game.current_player == starter and game.observe(starter).seat == 1


@pytest.mark.parametrize("first_starter", ["rotates", "highest-showing"])
@pytest.mark.parametrize("starter", ["next-player", "winner", "closer", "winner-lowest-total"])
def test_equal_players_are_exactly_level_whoever_starts(golfstat, starter, first_starter):
    rules = f"--game skyjo --rule starter={starter},first_starter={first_starter}"
    figures = golfstat(f"duel ordinary ordinary {rules} --games 20 --seed 1 --format json").json["figures"]
    assert [each["value"] for each in figures if each["metric"] == "strokes_lost"] == [0]
