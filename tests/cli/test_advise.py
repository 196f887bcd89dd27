import itertools
from collections import Counter

import pytest

from golfstat.analysis.estimate import Estimate
from golfstat.coach.advice import outlook
from golfstat.coach.playouts import Advice
from golfstat.rules.model import Rules
from tests.support.referee import Book

POSITION = "advise '9 ? 4 / ? ? 4' --opponent 'K 3 ? / ? 3 ?' --pile 9"


def test_it_ranks_every_move_and_a_seed_repeats_it(golfstat):
    moves = golfstat(f"{POSITION} --seed 1 --format json").json["moves"]
    assert (moves[0]["source"], moves[0]["slot"], moves[0]["loss"]) == ("pile", 4, 0) and moves[1]["low"] > 0
    assert len(moves) == 7 and [move["loss"] for move in moves] == sorted(move["loss"] for move in moves)
    assert golfstat(f"{POSITION} --seed 1 --format json").json["moves"] == moves
    assert golfstat(POSITION).words.startswith("Best: take the 9 for slot 4.")


def test_a_face_down_card_may_be_copied_from_play(golfstat):
    copied = golfstat("advise '9 [2] 4 / [4] [5] 4' --opponent 'K 3 ? / ? 3 ?' --pile 9 --seed 1 --format json")
    assert copied.json == golfstat(f"{POSITION} --seed 1 --format json").json


def expected_score(book, cards, unseen):
    down, total = [slot for slot, card in enumerate(cards) if card == "?"], 0
    for turned in itertools.product(unseen, repeat=len(down)):
        chance, filled = 1, list(cards)
        for index, (slot, card) in enumerate(zip(down, turned, strict=True)):
            chance *= (unseen[card] - turned[:index].count(card)) / (unseen.total() - index)
            filled[slot] = card
        total += chance * book.score(filled)
    return total


def exact_moves(book, cards, unseen, top, drawn):
    def after(slot, card, left):
        return expected_score(book, [*cards[:slot], card, *cards[slot + 1 :]], left)

    def with_a_stock_card(card, left):
        return {("stock", slot + 1): after(slot, card, left) for slot in range(6)} | {
            ("stock", None): expected_score(book, cards, left)
        }

    if drawn:
        return with_a_stock_card(drawn, unseen)
    draw = sum(
        count * min(with_a_stock_card(card, unseen - Counter([card])).values()) for card, count in unseen.items()
    )
    return {("pile", slot + 1): after(slot, top, unseen) for slot in range(6)} | {
        ("stock", None): draw / unseen.total()
    }


@pytest.mark.parametrize("rules", [{}, {"values": {"K": -1}}])
@pytest.mark.parametrize(
    ("layout", "top", "drawn"), [("9 ? 4 8 ? 4", "6", None), ("Q 7 ? 3 7 K", "5", None), ("9 ? 4 8 5 4", "J", "5")]
)
def test_on_a_last_turn_it_agrees_with_the_exact_answer(golfstat, rules, layout, top, drawn):
    book, closer = Book(**rules), "K 3 A 2 3 A"
    unseen = book.deck(2) - Counter([*layout.split(), *closer.split(), top, drawn])
    exact = exact_moves(book, layout.split(), unseen, top, drawn)
    options = f"--drawn {drawn}" * bool(drawn) + " --rule values.K=-1" * bool(rules)
    line = f"advise '{layout}' --opponent '{closer}' --pile {top} --ending final-round --seed 1 --format json {options}"
    moves = golfstat(line).json["moves"]
    best = exact[moves[0]["source"], moves[0]["slot"]]
    assert best == pytest.approx(min(exact.values()))
    for move in moves:
        assert move["low"] == move["loss"] == pytest.approx(exact[move["source"], move["slot"]] - best, abs=1e-9)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("advise '4 4 4 / ? ? 4' --opponent 'K 3 ? / ? 3 ?' --pile 4", "5 fours"),
        ("advise '9 ? 4 / ? ? 4' --pile 9", "--opponent"),
        ("advise '9 ? 4 / ? ? 4' --opponent 'K 3 ? / ? 3 ?'", "--pile"),
        ("advise '9 2 4 / 2 A 4' --opponent 'K 3 ? / ? 3 ?' --pile 9", "gone out"),
        ("advise '9 ? 4 / ? ? 4' --opponent 'K 3 A / A 3 2' --pile 9", "final-round"),
        (f"{POSITION} --game four", "needs 4"),
    ],
)
def test_an_impossible_position(golfstat, line, cause):
    golfstat(line).refused(cause)


def test_a_knock_and_a_flip_in_place_of_a_draw_are_ranked(golfstat):
    position = "advise 'K A ? / K 2 ?' --opponent '9 J ? / Q ? ?' --pile 8 --seed 1 --format json"
    moves = golfstat(f"{position} --rule call=instead-of-drawing,flip_instead=yes").json["moves"]
    assert moves[0]["source"] == "knock" and {move["flip"] for move in moves if move["source"] == "flip"} == {3, 6}


def test_a_last_turn_is_exact_under_a_penalty_too(golfstat):
    line = "advise 'K A 7 / K 3 ?' --opponent 'A 4 5 / 3 A 5' --pile Q --drawn J --ending final-round --format json"
    book, own = Book(), ["K", "A", "7", "K", "3"]
    unseen = book.deck(2) - Counter([*own, *["A", "4", "5", "3", "A", "5", "Q", "J"]])
    scores = {card: book.score([*own, card]) for card in unseen}
    margin = sum(n * (scores[card] - 9 - 10 * (scores[card] < 9)) for card, n in unseen.items()) / unseen.total()
    found = golfstat(f"{line} --rule closer_penalty=10").json
    (refusal,) = [move for move in found["moves"] if move["slot"] is None]
    assert found["exact"] and found["margin"]["value"] + refusal["loss"] == pytest.approx(margin)


def test_it_gives_the_margin_and_the_chance_of_winning(golfstat):
    line = "advise 'K 4 7 / K ? 7' --opponent 'A 4 5 / A 4 5' --pile Q --drawn J --ending final-round --seed 1"
    book, unseen = Book(), Book().deck(2) - Counter(["K", "4", "7", "K", "7", "A", "4", "5", "A", "4", "5", "Q", "J"])
    scores = Counter()
    for card, count in unseen.items():
        scores[book.score(["K", "4", "7", "K", card, "7"])] += count / unseen.total()
    found = golfstat(f"{line} --format json").json
    assert found["margin"]["value"] == pytest.approx(sum(score * chance for score, chance in scores.items()))
    assert found["win_chance"]["low"] < scores[0] / 2 < found["win_chance"]["high"]
    assert "strokes behind the others' mean, and your chance of winning it is" in golfstat(line).words


def test_slots_that_make_the_same_move_are_one(golfstat):
    line = "advise '9 ? 4 / ? ? 4' --opponent 'K 3 ? / ? 3 ?' --pile 8 --drawn 5 --seed 1"
    by_slot = {move["slot"]: move["loss"] for move in golfstat(f"{line} --format json").json["moves"]}
    assert by_slot[2] == by_slot[5] != by_slot[4] and by_slot[3] == by_slot[6]
    assert "put the 5 in slot 2 or 5" in golfstat(line).words


def test_it_plays_on_to_a_precision_and_takes_another_judge(golfstat):
    def widest(options):
        found = golfstat(f"{POSITION} --seed 1 --format json {options}").json
        return max(move["high"] - move["loss"] for move in found["moves"]), found["strategy"]

    usual, strategy = widest("--strategy racer")
    assert strategy == "racer" and widest(f"--strategy racer --precision {usual * 0.7:.3f}")[0] <= usual * 0.7 + 0.001
    golfstat(f"{POSITION} --precision 0.0001").refused("1,000,000 guesses")
    golfstat(f"{POSITION} --strategy search").refused("too slow")


def test_a_margin_that_may_be_nothing_is_called_level():
    margin, chance = Estimate(-0.1, -0.3, 0.1, 500, 0.1), Estimate(0.5, 0.45, 0.55, 500, 0.025)
    assert "about level" in outlook(Advice(Rules(), [], 0, {}, "expert", 1, margin, chance))


def test_a_joker_is_named_and_the_change_to_twos_is_pointed_out(golfstat):
    line = f"{POSITION} --drawn joker --rule jokers=2 --seed 1"
    advised = golfstat(line)
    assert "put the joker in slot" in advised.words and "Twos score 2" in advised.err
    assert "Twos" not in golfstat(f"{line} --rule two_value=2").err + golfstat(POSITION).err
