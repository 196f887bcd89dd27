"""The coach's strokes and reasons, against the referee and against other judges."""

import re
from collections import Counter
from random import Random
from statistics import fmean, stdev

import pytest

from golfstat import Game, Move, Rules, position
from golfstat.coach import coaching
from golfstat.coach.calibration import calibration
from golfstat.coach.evaluator import Evaluator, Option
from golfstat.coach.reasons import open_cards, reasons
from golfstat.coach.review import Outcome
from golfstat.common.text import spelled
from golfstat.engine import LUCK_UNIT
from golfstat.play.session import Session
from golfstat.runs.plan import Arm, Table
from golfstat.simulation.batch import Batch, regret_in
from golfstat.simulation.progress import Progress
from golfstat.strategies.neural.open.luck_lineup import LuckLineup
from golfstat.strategies.spec import read_spec
from tests.support import referee


def reviewed(rules, opponents, seed, choose):
    session = Session(rules, list(map(read_spec, opponents)), seed)
    session.advance()
    while not session.game.over:
        session.play(choose(session))
    return session, session.review_up_to(session.game.hole)


@pytest.mark.parametrize(
    "rules",
    [{}, {"game": "skyjo"}, {"call": "after-turn", "closer_penalty": 10}, {"game": "cabo"}, {"game": "cambio"}],
    ids=str,
)
def test_a_player_who_follows_every_hint_loses_nothing(rules):
    session, review = reviewed(
        Rules(holes=6, **rules), ["novice", "expert"], 1, lambda each: each.ranking().best.moves[0]
    )
    assert review.error_rate(1).value == 0 and review.error_rate(1).n > 30
    assert all(hole.outcome.skill >= 0 and not hole.costly for hole in review.holes)
    assert review.yardstick_rate("novice").value > 0 and review.error_rate(2).value > review.error_rate(3).value
    totals = session.game.totals
    assert review.outcome.lead == (totals[2] + totals[3]) / 2 - totals[1]


@pytest.mark.parametrize("game", ["six", "four"])
def test_a_review_counts_the_strokes_that_the_calibration_did_and_its_holes_add_up_as_shown(game):
    rules = Rules(game=game, holes=7)
    _, review = reviewed(rules, ["expert"] * 3, 1, lambda session: session.game.suggest("racer"))
    arm = Arm(name="", rules=rules, strategies=(read_spec("racer"), read_spec("expert")), players=(4,))
    tally, _ = regret_in(Batch(Table(arm, 4), range(1, 2), 1, False, False))
    lost = sum(sum(hole.losses[1]) for hole in review.holes)
    assert lost == pytest.approx(tally.exact + calibration(rules, 4, Progress()) * tally.estimated) and lost > 5

    def shown(sentence):
        parts = re.findall(r"(?:cards|play) (saved|cost|gained|w)\w* (?:you )?(\d+\.?\d*|)", sentence)
        return [float(size or 0) * (-1 if verb == "cost" else 1) for verb, size in parts]

    holes = [shown(coaching.hole_verdict(hole)) for hole in review.holes]
    assert list(map(sum, zip(*holes, strict=True))) == pytest.approx(shown(coaching.game_verdict(review)))


def test_a_loss_that_shows_as_a_stroke_is_costly():
    assert coaching.strokes(0.96) == "1.0" and Option((), 0, 0.96).is_costly and not Option((), 0, 0.94).is_costly


def test_only_a_score_above_0_risks_being_doubled():
    def said(layout):
        view = position(layout, opponent="K 3 ? / ? 3 ?", pile="9", drawn="K", rule="closer_penalty=double")
        return reasons(view, Move.place(6))

    assert "risks a doubled score" in said("8 7 A / 8 7 ?") and "risks" not in said("8 7 2 / 8 7 ?")


def test_a_yardstick_loses_what_the_person_does_who_plays_like_it():
    _, review = reviewed(Rules(holes=3), ["expert"], 1, lambda session: session.game.suggest("novice"))
    assert review.error_rate(1) == review.yardstick_rate("novice") != review.yardstick_rate("ordinary")


@pytest.mark.thorough
def test_a_novices_luck_against_the_expert_averages_nothing():
    """The luck that a duel takes out has a mean of 0, so taking it off leaves the same mean with far less noise."""
    rules, left = Rules(holes=20), []
    for seed in range(35):
        _, review = reviewed(rules, ["expert"], seed, lambda session: session.game.suggest("novice"))
        novice, expert, judge = (read_spec(name).bot(rules, 2) for name in ("novice", "expert", "expert"))
        rows = next(LuckLineup(rules, [novice, expert], seed, 1, False, judge).play(range(1, 2)))
        of_the_cards = -2 * rows["luck"][rows["player"] == 1] / LUCK_UNIT
        left += [hole.outcome.luck - each for hole, each in zip(review.holes, of_the_cards, strict=True)]
    assert abs(fmean(left)) < 0.3 and stdev(left) / len(left) ** 0.5 < 0.15


def test_on_a_last_turn_a_loss_is_the_difference_of_the_scores():
    book, checked = referee.Book(), 0
    game = Game(2, seed=1, holes=30, ending="final-round")
    evaluator = Evaluator(game.rules, 2)
    while not game.over:
        view = game.observe(game.current_player)
        if view.closer and view.drawn and list(view.layout.values()).count(None) == 1:
            ranking, (down,) = evaluator.rank(view), [slot for slot, card in view.layout.items() if not card]
            unseen = unseen_in(view)
            means = {
                slot: fmean(
                    book.score([card.name for card in {**view.layout, down: hidden, slot: view.drawn}.values()])
                    for hidden in unseen.elements()
                )
                for slot in view.layout
            }
            losses = {slot: ranking.option_of(Move.place(slot)).loss for slot in means}
            assert [losses[slot] - losses[1] for slot in means] == pytest.approx(
                [each - means[1] for each in means.values()], abs=1e-3
            )
            checked += 1
        game.apply(game.suggest())
    assert checked > 2


def unseen_in(view):
    seen = [*view.pile, view.drawn, *(card for layout in view.layouts.values() for card in layout.values())]
    return Counter(view.deck) - Counter(card for card in seen if card)


def column_with(view, layout, slot):
    return [layout.get(each) for each in next(column for column in view.columns if slot in column)]


def showing(book, view, layout):
    """The referee's score, with a different worthless card in each slot that shows none."""
    cards = [layout[slot].name if layout.get(slot) else f"blank {slot}" for slot in range(1, book.slots + 1)]
    book.values = {f"blank {slot}": 0 for slot in range(1, book.slots + 1)}
    return book.score(cards)


def cancelling(book, view, layout, card):
    """How many cards of one kind the referee counts as matched."""
    if book.pairs == "anywhere":
        return list(layout.values()).count(card) // book.rows * book.rows
    lines = [*view.columns, *([(1, 2, 3), (4, 5, 6), (7, 8, 9), (1, 5, 9), (3, 5, 7)] if book.pairs == "lines" else [])]
    return len({slot for line in lines if {layout.get(each) for each in line} == {card} for slot in line})


def can_match(book, view, layout, card):
    return any(
        cancelling(book, view, {**layout, slot: card}, card) > cancelling(book, view, layout, card) for slot in layout
    )


def check(clause, book, game, move):
    """Check one clause against the referee and against what the move really does. Returns its kind."""
    view, played = game.observe(game.current_player), game.copy()
    kinds = {type(event).__name__ for event in played.apply(move)}
    after, card, unseen = played.observe(view.player), view.drawn or view.top, unseen_in(view)
    own, placed, old = view.layout, {**view.layout, move.slot: card}, view.layout.get(move.slot)
    numbers = [float(each.replace("−", "-")) for each in re.findall(r"(?<!P)−?\d+\.?\d*", clause)]
    named = [each for each in view.deck if re.search(rf"(the|your|of|three) {name_of(each, view)}(e?s)?\b", clause)]
    kind, face_down = " ".join(clause.split()[:2]), spelled(list(own.values()).count(None))
    if "column" in clause and kind in ("turns up", "covers an"):
        assert old is None and set(named) <= set(shown := column_with(view, own, move.slot))
        assert any(shown) != ("new column" in clause)
    if kind in ("pairs your", "makes three", "clears a"):
        assert named == [card] and cancelling(book, view, placed, card) > cancelling(book, view, own, card)
        assert ("ColumnRemoved" in kinds) == (kind == "clears a")
        assert ("wastes" in clause) == (card.value < 0 and book.may_cancel(card.name))
    elif kind == "puts two":
        assert column_with(view, placed, move.slot).count(card) == 2
    elif kind == "breaks up":
        assert named == [old] and cancelling(book, view, placed, old) < cancelling(book, view, own, old)
    elif kind.split()[0] in ("saves", "adds") or clause == "leaves your score as it is":
        change = showing(book, view, placed) - showing(book, view, own)
        assert change == sum(numbers) * (-1 if clause.startswith("saves") else 1)
        return kind.split()[0]
    elif kind in ("would hand", "keeps from"):
        may_uncover_its_twin = kind == "keeps from" and not old
        assert "HoleEnded" not in kinds and ((after.top in named) == (kind == "would hand") or may_uncover_its_twin)
        assert can_match(book, view, view.layouts[view.opponents[0]], named[0])
    elif kind in ("goes out", "knocks with"):
        lowest = min(showing(book, view, view.layouts[each]) for each in view.opponents)
        assert {"WentOut", "Knocked"} & kinds and (kind == "goes out" or f"with {face_down} card" in clause)
        assert numbers == [showing(book, view, placed if move.kind in ("take", "place") else own), lowest]
    elif kind in ("a draw", "covers an"):
        cards = (
            Counter(view.known_stock) if view.reshuffled and kind == "a draw" else unseen - Counter(view.known_stock)
        )
        assert numbers[0] == pytest.approx(fmean(each.value for each in cards.elements()), abs=0.051)
        matching = sum(can_match(book, view, own, each) for each in cards.elements())
        assert numbers[1:] == (
            [matching, cards.total()] if matching and kind == "a draw" and not view.reshuffled else []
        )
    elif "unseen, against" in clause or "may yet match" in clause:
        assert clause.startswith(spelled(unseen[card])) and (not old or f"against {spelled(unseen[old])} " in clause)
        assert old or "WentOut" not in kinds
        return "unseen"
    else:
        assert {
            "changes nothing": card == old,
            "leaves you": move.kind == "refuse" and f"you {face_down} card" in clause,
            "plays on": move.kind == "skip",
            "risks the": book.closer_penalty != "none",
            "risks a": book.closer_penalty == "double" and showing(book, view, placed) > 0,
            "the stock": not view.stock_size,
            "turns up": move.kind == "flip",
        }[kind]
    return kind


def name_of(card, view):
    return view.rules.deck.spoken(view.rules.deck.names.index(card.name))


def kinds_checked(settings, expected=frozenset()):
    """Check clauses until each expected kind has come up, and at least 500 in all."""
    game, book, rng, kinds = Game(3, seed=1, holes=5, rule=settings), referee.Book(**settings), Random(1), Counter()
    while not game.over and (kinds.total() < 500 or expected - kinds.keys()):
        view = game.observe(game.current_player)
        for move in view.moves if rng.random() < 3 / book.slots else ():
            kinds.update(check(clause, book, game, move) for clause in reasons(view, move).split("; "))
        game.apply(game.suggest())
    return kinds


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {"pairs your", "breaks up", "would hand", "keeps from", "goes out", "saves", "adds", "a draw"}),
        ({"game": "skyjo"}, {"clears a", "would hand", "covers an"}),
        ({"game": "nine", "ending": "final-round"}, {"makes three", "puts two"}),
        ({"ending": "final-round", "call": "after-turn"}, {"knocks with"}),
        ({"pairs": "anywhere", "turn_limit": 3}, {"pairs your", "would hand", "unseen"}),
        ({"game": "nine", "pairs": "lines", "turn_limit": 9}, {"makes three"}),
        ({"game": "play-nine"}, {"pairs your", "goes out"}),
    ],
)
@pytest.mark.thorough
def test_every_reason_is_true_of_its_position(settings, expected):
    assert expected <= kinds_checked(settings, expected).keys()


def test_that_check_finds_a_planted_falsehood(monkeypatch):
    monkeypatch.setattr(open_cards, "_left_on_the_pile", lambda view, move: view.top)
    with pytest.raises(AssertionError):
        kinds_checked({})


@pytest.mark.parametrize(
    ("lead", "skill", "players", "sentence"),
    [
        (-11, 4.2, 2, "You lost by 11: the cards cost you 15.2, and your play gained 4.2."),
        (3, -2.6, 2, "You won by 3: the cards saved you 5.6, and your play cost 2.6."),
        (0, 0, 2, "You tied: the cards were even, and the play was even."),
        (
            2.7,
            1.4,
            4,
            "You finished 2.7 strokes ahead of the others' average: the cards saved you 1.3, and your play gained 1.4.",
        ),
    ],
)
def test_luck_and_skill_add_up_to_the_result(lead, skill, players, sentence):
    assert coaching.luck_and_skill(Outcome(lead, skill), players, "") == sentence
