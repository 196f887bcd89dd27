import copy
import pickle
import random
from dataclasses import asdict
from pathlib import Path

import pytest

import golfstat
from golfstat import Game, InputError, Move
from golfstat.game import events
from golfstat.rules.games import FORMS
from tests.support import referee
from tests.support.hidden_referee import HiddenBook, HiddenHole
from tests.support.processes import rows_of

RANDOM_BOT = "class Bot:\n    def choose(self, view):\n        return view.rng.choice(view.moves)\n"
HOUSE_RULES = [
    {"game": "four", "rule": "shedding=match,failed_match=keep-card,pile_cards=face-up"},
    {"game": "eight", "rule": "flip_on_refuse=may,packs=1", "ending": "final-round"},
    {"rule": "call=after-turn,flip_instead=yes,starter=closer", "ending": "final-round"},
]


def played_out(game, strategy):
    while not game.over:
        game.apply(game.suggest(strategy))
    return game


def simulated_totals(game_number, **options):
    run = golfstat.simulate(players=3, seed=4, games=game_number, workers=1, **options).run
    rows = rows_of(run.folder)
    return dict(rows.filter("last_hole", game=game_number).select("player", "total").iter_rows())


@pytest.mark.parametrize(
    ("strategy", "options"),
    [
        *(("ordinary", {"game": name}) for name in FORMS),
        ("novice", {"game": "cambio"}),
        ("random", {"holes": 2}),
        ("expert", {"ending": "final-round", "holes": 2}),
        ("search:rollouts=16", {"holes": 1}),
    ],
)
def test_suggested_moves_end_on_the_totals_of_simulate(strategy, options):
    number = 9 if strategy == "expert" else 2  # a game of the panel's first expert
    game = played_out(Game(players=3, seed=4, game_number=number, **options), strategy)
    assert game.totals == simulated_totals(number, strategy=strategy, **options)
    assert game.winners and all(game.totals[player] == min(game.totals.values()) for player in game.winners)


@pytest.mark.parametrize("name", ["skyjo", "cambio"])
def test_a_restarted_game_plays_as_a_new_one_does(name):
    game = played_out(Game(players=3, seed=9, game=name), "novice")
    game.restart(seed=4, game_number=2)
    new = Game(players=3, seed=4, game_number=2, game=name)
    assert played_out(game, "novice").transcript() == played_out(new, "novice").transcript()


def test_so_do_those_of_a_python_strategy_with_its_random_numbers():
    Path("bot.py").write_text(RANDOM_BOT)
    game = played_out(Game(players=3, seed=4, holes=2), "bot.py:Bot")
    assert game.totals == simulated_totals(1, strategy="bot.py:Bot", holes=2)


@pytest.mark.parametrize(("strategy", "other"), [("random", "ordinary"), ("random", "novice"), ("bot.py", "rival.py")])
def test_asking_another_strategy_or_copying_changes_nothing(strategy, other):
    for name in ("bot.py", "rival.py"):
        Path(name).write_text(RANDOM_BOT)
    game, undisturbed = (Game(seed=3, holes=2) for _ in range(2))
    while not game.over:
        game.suggest(other)
        move = game.suggest(strategy)
        original, game = game, copy.copy(game)
        original.apply(original.suggest(other))
        game.observe(game.current_player).rng.random()
        assert game.suggest(strategy) == move
        game.apply(move)
    assert game.transcript() == played_out(undisturbed, strategy).transcript()


def remember(known, player, event):
    """Follow one player's events by the rules, and fail on any card that they should not have been told."""
    own = getattr(event, "player", None) == player
    match event:
        case events.HoleStarted():
            known.clear()
            known |= {(who, slot): card for who, each in event.layouts.items() for slot, card in each.items() if card}
            assert set(known) == {(player, slot) for slot in event.peeked}
        case events.Drew():
            assert bool(event.card) == own
        case events.Flipped():
            known[event.player, event.slot] = event.card
        case events.Placed():
            known |= {(event.player, slot): None for slot in event.shed} | {(event.player, event.slot): event.card}
        case events.FailedMatch():
            known |= {(event.player, slot): card for slot, card in event.shown.items()}
            known |= {(event.player, event.kept_in): event.card} if event.kept_in else {}
        case events.Looked():
            assert all(bool(card) == own for card in event.cards.values())
            known |= event.cards if own else {}
        case events.Swapped() | events.Gave():
            first, second = (event.player, event.slot), (event.opponent, event.their_slot)
            known[first], known[second] = known.get(second), known.get(first)
        case events.Snapped():
            assert not any(event.penalty.values())
            known[event.owner, event.slot] = None if event.right else event.card


def assert_sees_only_its_own(game, player):
    known, view = {}, game.observe(player)
    for event in game.events(player):
        remember(known, player, event)
        if isinstance(event, events.Placed) and game.rules.form.hidden and event.source == "stock":
            assert bool(event.card) == (event.player == player)
    shown = {(who, slot): card for who, each in view.layouts.items() for slot, card in each.items() if card}
    assert shown == {place: card for place, card in known.items() if card}
    if player != game.current_player:
        assert (view.drawn, view.moves, view.phase) == (None, (), "waiting")
        assert sum(view.known_stock.values()) in (0, view.stock_size + bool(game.observe(game.current_player).drawn))


def snapshot(game):
    return [(str(game.observe(player)), len(game.events(player))) for player in game.totals], game.legal_moves()


def play_at_random(options):
    game, rng = Game(players=4, seed=2, holes=2, **options), random.Random(1)
    while not game.over:
        moves = game.legal_moves()
        assert moves == list(game.observe(game.current_player).moves)
        move = rng.choice([move for move in moves if move.kind != "knock"] if rng.random() < 0.7 else moves)
        move = moves[0] if rng.random() < 0.6 else move  # which makes holes last
        if move.kind in ("take", "place") and game.allows(claim := move._replace(also=(rng.randint(1, 4),))):
            move = claim
        assert game.allows(game.suggest("ordinary")) and game.allows(game.suggest("counter"))
        if rng.random() < 0.2:
            assert_sees_only_its_own(game, rng.randint(1, 4))
            before, other = snapshot(game), game.copy()
            other.apply(rng.choice(moves))
            for illegal in {Move.draw(), Move.place(1), Move.flip(99), Move.spy(9, 1), "draw"} - set(moves):
                with pytest.raises(InputError, match="is not legal here"):
                    game.apply(illegal)
            assert snapshot(game) == before
        game.apply(move)
    return game


@pytest.mark.parametrize("options", [*({"game": name} for name in FORMS), *HOUSE_RULES], ids=str)
def test_random_play_keeps_every_promise(options):
    game = play_at_random(options)
    holes = [asdict(hole) for hole in game.transcript()]
    assert game.events(1)[-1].totals == game.totals == dict(enumerate(holes[-1]["totals"], start=1))
    assert game.observe(3).layouts == game.events(3)[-2].layouts
    assert pickle.loads(pickle.dumps(game.events(2))) == game.events(2)
    assert (game.current_player, game.legal_moves(), game.observe(1).phase) == (None, [], "over")
    for hole in holes if "rule" not in options else []:
        if game.rules.form.hidden:
            assert HiddenHole(HiddenBook(**options), hole).scores()[1] == hole["scores"][0]
        else:
            referee.judge(referee.Book(**options), hole)


@pytest.mark.parametrize("leaky", [events.Drew, events.Looked, events.Placed, events.HoleStarted])
def test_random_play_finds_a_planted_leak(monkeypatch, leaky):
    monkeypatch.setattr(leaky, "seen_by", lambda event, player: event)
    with pytest.raises(AssertionError):
        play_at_random({"game": "cambio"})


def test_a_view_prints_as_its_table():
    game = Game(seed=1)
    (flipped,) = game.apply(Move.flip(1))
    lines = str(game.observe(2)).splitlines()
    assert lines[0].split() == ["P1", "P2", "(you)"] and lines[2].endswith(f"│{flipped.card.name:>3} │[2] │[3] │")
    assert lines[-2].strip().replace("−", "-") == f"Showing {flipped.card.value}" and lines[-1].endswith(
        "Stock: 39 cards."
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Game(players=1), "players must be between 2 and 12"),
        (lambda: Game(players=9, game="cambio"), "2 to 8 players"),
        (lambda: Game(game_number=0), "game_number"),
        (lambda: Game().observe(0), "1 to 2, not 0"),
        (lambda: Game().suggest("ordinry"), "ordinary"),
        (lambda: played_out(Game(holes=1), "ordinary").apply(Move.draw()), "game is over"),
    ],
)
def test_bad_input_is_refused_by_its_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
