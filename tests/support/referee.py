"""A second opinion: Golf in plain Python, written from docs/rules.md. It shares no code with golfstat."""

import itertools
from collections import Counter

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SHAPES = {"six": (2, 3), "eight": (2, 4), "nine": (3, 3), "ten": (2, 5), "play-nine": (2, 4), "skyjo": (3, 4)}
BOXES = {
    "play-nine": {str(number): 8 for number in range(13)} | {"-5": 4},
    "skyjo": {str(number): 10 for number in range(1, 13)} | {"-2": 5, "-1": 10, "0": 15},
}
MOST_PLAYERS = {"play-nine": 6, "skyjo": 8}
PRESETS = {
    "nine": {"opening_flips": 3},
    "play-nine": {
        "cards": "play-nine",
        "ending": "final-round",
        "flip_on_refuse": "must-unless-last",
        "negative_pair": "keeps",
        "kept_pair_bonus": "yes",
        "four_of_a_kind": -10,
        "six_of_a_kind": -15,
        "eight_of_a_kind": -20,
    },
    "skyjo": {
        "cards": "skyjo",
        "ending": "final-round",
        "flip_on_refuse": "must",
        "matched_columns": "removed",
        "first_starter": "highest-showing",
        "starter": "closer",
        "closer_penalty": "double",
        "closer_tie": "beaten",
        "empty_stock": "always",
        "play_to": 99,
    },
}
DEFAULTS = {
    "game": "six",
    "ending": "sudden",
    "packs": "auto",
    "flip_on_refuse": "none",
    "jokers": 0,
    "joker_value": -2,
    "two_value": "auto",
    "values": {},
    "joker_pair": "keeps",
    "negative_pair": "cancels",
    "pairs": "column",
    "four_of_a_kind": "off",
    "square": "off",
    "holes": 9,
    "play_to": "off",
    "closer_penalty": "none",
    "closer_bonus": 0,
    "closer_tie": "safe",
    "closer_score": "off",
    "turn_limit": 200,
    "starter": "next-player",
    "flip_instead": "no",
    "call": "off",
    "empty_stock": "reshuffle",
    "opening_flips": 2,
    "cards": "standard",
    "matched_columns": "stay",
    "six_of_a_kind": "off",
    "eight_of_a_kind": "off",
    "kept_pair_bonus": "no",
    "first_starter": "rotates",
}


class Book:
    def __init__(self, **settings):
        game = settings.get("game", "six")
        self.rows, self.columns = SHAPES[game]
        vars(self).update(
            DEFAULTS | PRESETS.get(game, {}) | ({"play_to": "off"} if "holes" in settings else {}) | settings
        )
        self.slots = self.rows * self.columns

    def value(self, card):
        if card in self.values:
            return self.values[card]
        if self.cards != "standard":
            return int(card)
        if card == "*":
            return self.joker_value
        if card == "2" and self.two_value != "auto":
            return self.two_value
        if card == "2":
            return 2 if self.jokers and self.value("*") == -2 else -2
        return {"A": 1, "J": 10, "Q": 10, "K": 0}[card] if card.isalpha() else int(card)

    def may_cancel(self, card):
        if self.matched_columns == "removed":
            return True
        if card == "*":
            bonuses = (self.four_of_a_kind, self.square, self.six_of_a_kind, self.eight_of_a_kind)
            matters = self.value(card) != 0 or any(bonus not in ("off", 0) for bonus in bonuses)
            return self.pairs != "none" and self.joker_pair == "cancels" and matters
        return self.pairs != "none" and (self.value(card) >= 0 or self.negative_pair == "cancels")

    def deck(self, players):
        one_pack = Counter(dict.fromkeys(RANKS, 4) | {"*": self.jokers})
        packs = self.packs
        if self.cards != "standard":
            one_pack = Counter(BOXES[self.cards] if isinstance(self.cards, str) else self.cards)
            packs = 1 if packs == "auto" else packs
        if packs == "auto":
            packs = 2 if self.game != "six" else 1 if players <= 4 else 2 if players <= 8 else 3
            while packs * one_pack.total() - players * self.slots - 1 < players * (self.slots - self.opening_flips):
                packs += 1
        return Counter({card: count * packs for card, count in one_pack.items()})

    def column(self, index):
        return list(range(index, self.slots, self.columns))

    def cancels(self, cards, line):
        return len({cards[slot] for slot in line}) == 1 and self.may_cancel(cards[line[0]])

    def cancelled_columns(self, cards):
        return [index for index in range(self.columns) if self.cancels(cards, self.column(index))]

    def score(self, cards):
        if self.pairs == "anywhere":
            left = {card: n % self.rows if self.may_cancel(card) else n for card, n in Counter(cards).items()}
            return sum(self.value(card) * n for card, n in left.items())
        lines = [self.column(index) for index in range(self.columns)]
        if self.pairs == "lines":
            lines += [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 4, 8], [2, 4, 6]]
        zeroed = {slot for line in lines if self.cancels(cards, line) for slot in line}
        plain = sum(self.value(card) for slot, card in enumerate(cards) if slot not in zeroed)
        alike = [index for index in range(self.columns) if len({cards[slot] for slot in self.column(index)}) == 1]
        return plain + self.best_bonus(cards, alike if self.kept_pair_bonus == "yes" else self.cancelled_columns(cards))

    def best_bonus(self, cards, free):
        totals = [0]
        for size, bonus in ((2, self.four_of_a_kind), (3, self.six_of_a_kind), (4, self.eight_of_a_kind)):
            for group in itertools.combinations(free, size):
                offers = [bonus, self.square if size == 2 and group[1] == group[0] + 1 else "off"]
                rest = [index for index in free if index not in group]
                if len({cards[index] for index in group}) == 1:
                    totals += [offer + self.best_bonus(cards, rest) for offer in offers if offer != "off"]
        return min(totals)

    def is_beaten(self, own, others):
        return min(others) < own or (min(others) == own and self.closer_tie == "beaten")

    def score_of_closer(self, own, others):
        if not self.is_beaten(own, others):
            return (own if self.closer_score == "off" else self.closer_score) - self.closer_bonus
        doubled, highest = own * 2 if own > 0 else own, max(own, *others)
        named = {"none": own, "double": doubled, "double-plus-5": doubled + 5}
        named |= {"highest": own + highest, "takes-highest": highest}
        return named[self.closer_penalty] if self.closer_penalty in named else own + self.closer_penalty

    def may_reshuffle(self, has_done_so):
        return {"reshuffle": not has_done_so, "ends": False, "always": True}[self.empty_stock]

    def next_starter(self, order, closer, winners, totals):
        """`order` and `winners` list players by seat, and `totals` is by player, who count from 1."""
        lowest_winner = min(winners, key=lambda player: totals[player - 1])
        starters = {"winner": winners[0], "closer": closer, "winner-lowest-total": lowest_winner}
        return starters.get(self.starter) or order[1]

    def game_is_over(self, holes, totals):
        return holes == self.holes if self.play_to == "off" else max(totals) > self.play_to or holes == 999


class Hole:
    """Layouts are by seat, and seats and slots count from 0. Any breach of the rules fails an assertion."""

    def __init__(self, book, dealt, pile):
        self.book, self.cards, self.pile = book, [list(cards) for cards in dealt], [pile]
        self.stock = book.deck(len(dealt))
        self.stock.subtract([pile, *itertools.chain(*dealt)])
        assert min(self.stock.values()) >= 0 and all(len(cards) == book.slots for cards in dealt)
        self.down = [set(range(book.slots)) for _ in dealt]
        self.gone = [set() for _ in dealt]
        self.turns, self.placed, self.covered = ([0] * len(dealt) for _ in range(3))
        self.seat, self.closer, self.end, self.reshuffled, self.last_turns = 0, None, None, False, 0

    def open(self, seat, slots):
        assert len(set(slots)) == len(slots) == self.book.opening_flips and set(slots) <= self.down[seat]
        for slot in slots:
            self.down[seat].remove(slot)
            self.clear(seat)

    def clear(self, seat):
        for index in self.book.cancelled_columns(self.cards[seat]) if self.book.matched_columns == "removed" else []:
            column = set(self.book.column(index))
            if not column & (self.down[seat] | self.gone[seat]):
                self.gone[seat] |= column
                self.pile += [self.cards[seat][index]] * len(column)

    def showing(self, seat):
        slots = set(range(self.book.slots)) - self.down[seat] - self.gone[seat]
        return sum(self.book.value(self.cards[seat][slot]) for slot in slots)

    def start_from(self, seat):
        self.cards, self.down, self.gone = (each[seat:] + each[:seat] for each in (self.cards, self.down, self.gone))

    def in_play(self):
        """Every card in the stock, the pile and the layouts."""
        held = [card for cards, gone in zip(self.cards, self.gone, strict=True) for card in without(cards, gone)]
        return self.stock + Counter(self.pile + held)

    def flips_on_refusing(self):
        """The slots that the player may turn after a refusal, and None if they may turn none."""
        rule, down = self.book.flip_on_refuse, self.down[self.seat]
        optional = rule in ("none", "may") or (rule == "must-unless-last" and len(down) == 1)
        return (set() if rule == "none" else down) | ({None} if optional else set())

    def note_the_lead(self):
        if self.closer is None:
            self.closer_was_ahead = self.layout_scores()[self.seat] == min(self.layout_scores())

    def play(self, source, card, slot, flip, then_knocks=False):
        """Returns the discard."""
        assert self.end is None
        self.note_the_lead()
        if source == "knock":
            assert self.book.call == "instead-of-drawing"
            return self.pass_on(knocks=True)
        if source == "flip":
            assert self.book.flip_instead == "yes" and slot is None
            self.down[self.seat].remove(flip)
            return self.pass_on(then_knocks)
        if source == "pile":
            assert slot is not None and card == self.pile.pop()
        else:
            self.draw(card)
        if slot is None:
            assert flip in self.flips_on_refusing()
        else:
            assert flip is None and slot not in self.gone[self.seat]
            self.placed[self.seat] += 1
            self.covered[self.seat] += slot in self.down[self.seat]
            card, self.cards[self.seat][slot] = self.cards[self.seat][slot], card
        self.down[self.seat] -= {slot, flip}
        self.pile.append(card)
        self.pass_on(then_knocks)
        return card

    def draw(self, card):
        if self.stock.total() == 0:
            assert self.book.may_reshuffle(self.reshuffled)
            self.stock, self.pile, self.reshuffled = Counter(self.pile[:-1]), self.pile[-1:], True
        assert self.stock[card] > 0
        self.stock[card] -= 1

    def run_out(self):
        assert self.end is None and self.stock.total() == 0
        if self.book.may_reshuffle(self.reshuffled):
            assert len(self.pile) == 1
            self.reshuffled = True
        self.end = "stock"

    def pass_on(self, knocks=False):
        self.clear(self.seat)
        if knocks:
            assert self.closer is None and self.down[self.seat]
            self.note_the_lead()
        self.turns[self.seat] += 1
        if self.closer is not None:
            self.last_turns -= 1
        elif knocks or not self.down[self.seat]:
            self.closer = self.seat
            self.last_turns = len(self.cards) - 1 if self.book.ending == "final-round" else 0
        if self.closer is not None and self.last_turns == 0:
            self.end = "out"
        elif min(self.turns) == self.book.turn_limit:
            self.end = "limit"
        self.seat = (self.seat + 1) % len(self.cards)

    def layout_scores(self):
        return [self.book.score(cards) for cards in self.cards]

    def scores(self):
        scores = self.layout_scores()
        if self.closer is not None:
            own = scores.pop(self.closer)
            scores.insert(self.closer, self.book.score_of_closer(own, scores))
        return scores


def without(cards, slots):
    return [card for slot, card in enumerate(cards) if slot not in slots]


def judge(book, told, order=None, first_dealt=None):
    """Replay a hole as `golfstat replay` tells it, and check all that it says.

    `order` lists the players from the dealer's left, who is `first_dealt`, or else the first to move.
    """
    players = len(told["dealt"])
    order = order or [((first_dealt or told["first"]) - 1 + seat) % players + 1 for seat in range(players)]
    hole = Hole(book, [told["dealt"][player - 1] for player in order], told["pile"])
    for seat, player in enumerate(order):
        hole.open(seat, [slot - 1 for slot in told["opening"][player - 1]])
        assert hole.gone[seat] == {slot - 1 for slot in told["opening_removed"][player - 1]}
    if book.first_starter == "highest-showing" and told["hole"] == 1:
        starter = max(range(players), key=hole.showing)
        hole.start_from(starter)
        order = order[starter:] + order[:starter]
    assert told["first"] == order[0]
    moves = list(told["moves"])
    while moves:
        move = moves.pop(0)
        then_knocks = book.call == "after-turn" and bool(moves) and moves[0]["source"] == "knock"
        assert not then_knocks or moves.pop(0)["player"] == move["player"]
        assert move["player"] == order[hole.seat]
        slot, flip = (move[field] and move[field] - 1 for field in ("slot", "flip"))
        gone = hole.gone[hole.seat]
        earlier = set(gone)
        assert move["discard"] == hole.play(move["source"], move["card"], slot, flip, then_knocks)
        assert move["removed"] == sorted(slot + 1 for slot in gone - earlier)
    if told["end"] == "stock":
        hole.run_out()
    assert told["end"] == hole.end and hole.in_play() == +book.deck(players)
    assert told["closer"] == (None if hole.closer is None else order[hole.closer])
    assert [told["scores"][player - 1] for player in order] == hole.scores()
    return hole, order
