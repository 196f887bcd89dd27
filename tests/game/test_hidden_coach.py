"""The coach with hidden cards: its reasons against the true cards, and its blindness to those that were not shown."""

import re
from collections import Counter
from random import Random
from statistics import fmean

import pytest

from golfstat import Game, Move, Rules
from golfstat.coach import coaching
from golfstat.coach.evaluator import Evaluator
from golfstat.coach.reasons import clauses, hidden_cards
from golfstat.common.text import spelled
from golfstat.engine.rulebook import DOWN
from golfstat.game.wording import spoken
from golfstat.play.session import Session
from golfstat.strategies.spec import read_spec

pytestmark = pytest.mark.thorough


def true_card(game, player, slot):
    seat = game._stepper.player_at.index(player - 1)
    return game._reader.table.cards[game._stepper.table["cards"][seat, slot - 1]]


def check_an_inference(clause, game, view, lows):
    """Replay the hole: the player refused that card, and those very cards have lain there, known to them, since."""
    player, *slots = map(int, re.findall(r"\d+", clause.partition(" over ")[0]))
    again, found = Game(game.players, game.seed, rules=game.rules), False
    for move in game.played:
        before = again.observe(player)
        if again.current_player == player and move.kind == "refuse" and again.hole == game.hole:
            is_that_card = f"over the {spoken(before.drawn, view.rules)}," in clause
            were_there = set(slots) <= set(before.seen_by_owner[player])
            found |= (
                is_that_card and were_there and all(before.layout[at] == true_card(game, player, at) for at in slots)
            )
        again.apply(move)
    assert found and not any(view.layouts[player][slot] for slot in slots)
    lows += [true_card(game, player, slot).value for slot in slots]


def check(clause, game, move, lows):
    view, played = game.observe(game.current_player), game.copy()
    happened = played.apply(move)[0] if move.kind != "skip" else None
    card, name, kind = view.drawn or view.top, lambda each: spoken(each, view.rules), " ".join(clause.split()[:2])
    own = true_card(game, view.player, move.slot) if move.slot else None
    theirs = true_card(game, move.player, move.their_slot) if move.player else None
    number = float((re.findall(r"−?\d+\.?\d*", clause) or ["0"])[0].replace("−", "-"))
    seen = [*view.pile, view.drawn, *(each for layout in view.layouts.values() for each in layout.values())]
    if "average" in clause:
        unseen = Counter(view.deck) - Counter(filter(None, seen))
        assert number == pytest.approx(fmean(each.value for each in unseen.elements()), abs=0.051)
        assert move.kind == "draw" or not view.layout[move.slot]
    elif kind == "leaves you":
        assert not view.layout[move.slot]
    elif kind == "offers a":
        after = played.observe(view.player)
        assert any(each and each.rank == after.top.rank for each in after.layout.values())
    elif clause.startswith(("saves", "adds", "leaves your")):
        change = card.value - sum(true_card(game, view.player, slot).value for slot in (move.slot, *move.also))
        assert change == (-number if clause.startswith("saves") else number)
        return "score"
    elif " kept " in clause:
        check_an_inference(clause, game, view, lows)
        return "kept"
    elif clause.startswith(("knocks on", "calls on")):
        unknown = list(view.layout.values()).count(None)
        assert number == sum(each.value for each in view.layout.values() if each)
        assert (f"and {spelled(unknown)} card" in clause) == bool(unknown)
        return "knocks"
    elif kind == "throws the":
        assert name(theirs) in clause and happened.right == ("not match" not in clause)
    elif kind == "gives away":
        assert (f"your {name(own)}" in clause) == bool(view.layout[move.slot])
        assert "for their" not in clause or clause.endswith(name(theirs))
    elif clause.startswith("shows"):
        is_theirs = "'s slot" in clause
        known = view.layouts[move.player][move.their_slot] if is_theirs else view.layout[move.slot]
        assert (f"the {name(theirs if is_theirs else own)} that you have already seen" in clause) == bool(known)
        return "shows"
    elif "has not seen theirs" in clause:
        assert not game.observe(move.player).layout[move.their_slot]
        return "unseen"
    else:
        known = [each for layout in view.layouts.values() for each in layout.values() if each]
        assert {
            "replaces your": lambda: clause.endswith(name(own)) and view.layout[move.slot],
            "gives your": lambda: any(
                each and each.rank == card.rank for at, each in view.layout.items() if at != move.slot
            ),
            "sheds your": lambda: len(happened.shed) == len(move.also),
            "claims a": lambda: not hasattr(happened, "shed") or "not seen" in clause,
            "keeps your": lambda: move.kind == "refuse" and card.power == "none",
            "lets you": lambda: played.observe(view.player).phase == "power",
            "risks a": lambda: not view.layouts[move.player][move.their_slot],
            "risks the": lambda: view.rules.closer_penalty != "none",
            "passes up": lambda: any(each.rank == view.top.rank for each in known),
            "you know": lambda: view.closer or not any(each.rank == view.top.rank for each in known),
            "plays on": lambda: view.phase == "calling",
            "uses no": lambda: view.phase == "power",
            "leaves both": lambda: view.phase == "deciding",
        }[kind]()
    return kind


def kinds_checked(name):
    game, rng, kinds, lows = Game(3, seed=1, holes=6, game=name), Random(1), Counter(), []
    game.played = []
    while not game.over:
        view = game.observe(game.current_player)
        pairs = [rng.sample(sorted(view.layout), 2) for _ in range(3 if len(view.layout) > 1 else 0)]
        claims = [Move.place(first, [second]) for first, second in pairs]
        for move in [*rng.sample(view.moves, min(len(view.moves), 5)), *filter(game.allows, [*claims, Move.knock()])]:
            kinds.update(check(clause, game, move, lows) for clause in clauses(view, move))
        game.played.append(game.suggest("ordinary:knock=3" if name == "four" else "ordinary"))
        game.apply(game.played[-1])
    return kinds, lows


@pytest.mark.parametrize(
    ("game", "expected"),
    [
        ("four", {"kept", "knocks", "score", "replaces your", "covers an"}),
        ("cabo", {"sheds your", "claims a", "gives your", "gives away", "shows", "lets you"}),
        ("cambio", {"throws the", "risks a", "passes up", "you know", "offers a"}),
        ("cactus", {"unseen"}),
        ("pablo", {"plays on", "risks the"}),
    ],
)
def test_every_reason_is_true_of_its_position(game, expected):
    kinds, lows = kinds_checked(game)
    assert expected <= kinds.keys()
    assert game != "four" or fmean(lows) < 4  # the deck's mean is 5.8, so "probably low" holds


def test_that_check_finds_a_planted_falsehood(monkeypatch):
    monkeypatch.setattr(hidden_cards, "_touched", lambda played, player: set())
    with pytest.raises(AssertionError):
        kinds_checked("four")


@pytest.mark.parametrize("game", ["six", "cabo", "cambio"])
def test_nothing_that_the_coach_says_changes_with_the_unseen_cards(game):
    def said():
        reviews = [coaching.hole_verdict(session.review(hole)) for hole in range(1, session.game.hole)]
        return session.hint(), [session.warning_against(move) for move in session.view.moves[:3]], reviews

    session, checked = Session(Rules(game=game, holes=2), [read_spec("ordinary")], 4), 0
    session.advance()
    session.tutor = True
    while not session.game.over:
        if checked % 4 == 0:
            engine, before = session.game._stepper.table, said()
            faces = session.game._stepper.view_for(session.game._stepper.player_at.index(0))["faces"]
            cards, stock = engine["cards"].copy(), engine["stock"].copy()
            unseen = (faces == DOWN) & (cards != DOWN)
            engine["cards"][unseen], engine["stock"][: unseen.sum()] = stock[: unseen.sum()], cards[unseen]
            session._reviews.clear()
            assert (engine["cards"] != cards).any() and said() == before
            engine["cards"], engine["stock"] = cards, stock
        session.play(session.game.suggest())
        checked += 1


def test_it_tells_when_a_card_was_forgotten():
    game = next(
        each
        for seed in range(99)
        if (each := Game(seed=seed, game="four")).observe(2).layout[3].value < 2 and each.observe(2).top.value > 8
    )
    view = game.observe(2)
    warning = coaching.tutor_warning(Evaluator(game.rules, 2).rank(view), Move.take(3))
    assert f"adds {view.top.value - view.layout[3].value} strokes. Better: draw from the stock" in warning
    assert warning.endswith(f"You may have forgotten the {spoken(view.layout[3], view.rules)} in slot 3.")


def test_the_tutor_never_stops_a_pass_since_that_would_tell_of_a_snap():
    session, passed_up = Session(Rules(game="cambio", holes=3), [read_spec("ordinary")], 1), 0
    session.advance()
    session.tutor = True
    while not session.game.over:
        if session.view.phase == "snapping":
            passed_up += session.ranking().option_of(Move.skip()).is_costly
            assert not session.warning_against(Move.skip())
        session.play(session.game.suggest())
    assert passed_up
