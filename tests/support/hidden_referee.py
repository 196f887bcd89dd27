"""A second opinion on the hidden-card games, written from docs/hidden-rules.md. It shares no code with golfstat."""

from collections import Counter

from tests.support.referee import RANKS, Book

NUMBERS = {str(number): number for number in range(2, 11)} | {"A": 1}
FOUR = NUMBERS | {"J": 10, "Q": 10, "K": 0, "*": -2}
PLAIN = {
    "jokers": 0, "pairs": "none", "shedding": "none", "failed_match": "lose-turn", "empty_stock": "reshuffle",
    "call": "instead-of-drawing", "closer_locked": "no", "closer_wins_ties": "no", "closer_penalty": "none",
    "closer_bonus": 0, "closer_score": "off", "lowest_score": "off", "kamikaze": "off", "exact_total_falls": "never",
    "starter": "next-player", "holes": 9, "play_to": "off", "turn_limit": 200, "packs": "auto", "opening_flips": 2,
    "values": FOUR, "powers": {},
}  # fmt: skip
TO_100 = {"holes": "off", "play_to": 100}
CABO = TO_100 | {
    "values": {str(number): number for number in range(14)}, "shedding": "match", "closer_score": 0, "kamikaze": 50,
    "powers": {"7": "peek", "8": "peek", "9": "spy", "10": "spy", "11": "swap", "12": "swap"},
    "starter": "winner-lowest-total",
}  # fmt: skip
GAMES = {
    ("four", 1): {},
    ("cambio", 1): {
        "jokers": 2, "values": NUMBERS | {"J": 11, "Q": 12, "KS": 13, "KH": -1, "*": 0}, "shedding": "snap",
        "powers": {"7": "peek", "8": "peek", "9": "spy", "10": "spy", "J": "swap", "Q": "swap", "KS": "look-swap"},
        "closer_locked": "yes", "closer_wins_ties": "yes",
    },
    ("pablo", 1): TO_100 | {
        "jokers": 2, "values": FOUR | {"K": 10, "*": -5}, "powers": {"7": "swap", "8": "spy"}, "shedding": "match",
        "call": "after-turn", "closer_score": -10, "closer_penalty": "highest",
    },
    ("cactus", 1): {
        "powers": {"6": "peek", "7": "peek", "8": "peek", "9": "spy", "10": "spy", "J": "spy", "Q": "swap"},
        "call": "after-turn",
    },
    ("cabo", 1): CABO | {"closer_penalty": 5, "lowest_score": 0, "exact_total_falls": "always"},
    ("cabo", 2): CABO | {
        "closer_penalty": 10, "exact_total_falls": "once", "failed_match": "keep-card", "empty_stock": "ends",
    },
}  # fmt: skip


class HiddenBook(Book):
    def __init__(self, game, edition=1, **changes):
        usual = PLAIN | GAMES[game, edition]
        tables = {name: usual[name] | changes.get(name, {}) for name in ("values", "powers")}
        super().__init__()
        vars(self).update(usual | changes | tables, game=game, rows=2, columns=2, slots=4)

    def deck(self, players):
        pack = Counter(dict.fromkeys(RANKS, 4) | {"*": self.jokers})
        if self.game == "cambio":
            pack.update(K=-4, KS=2, KH=2)
        if self.game == "cabo":
            pack = Counter({str(number): 2 if number in (0, 13) else 4 for number in range(14)})
        packs = self.packs if self.packs != "auto" else 1 if players <= 4 or self.game == "cabo" else 2
        return Counter({card: count * packs for card, count in pack.items()})

    def hand(self, cards):
        return (
            sum(map(self.value, cards.values()))
            if self.pairs == "none"
            else self.score([cards[n] for n in (1, 2, 3, 4)])
        )


def rank(card):
    return "K" if card in ("KS", "KH") else card


class HiddenHole:
    """Follows a hole as replay tells it. A hand maps slots to cards, and `knows` has (viewer, owner, slot)."""

    def __init__(self, book, told):
        self.book, self.order, self.pile = book, told["order"], [told["pile"]]
        self.hands = {player: dict(enumerate(cards, start=1)) for player, cards in enumerate(told["dealt"], start=1)}
        self.deck = book.deck(len(self.order))
        self.stock = self.deck - Counter([*self.pile, *(card for cards in told["dealt"] for card in cards)])
        self.knows = {(player, player, 4 - nearest) for player in self.hands for nearest in range(book.opening_flips)}
        self.turns, self.due = dict.fromkeys(self.order, 0), self.order[0]
        self.closer = self.closing_hand = self.end = None
        self.reshuffled, self.waiting = False, []
        moves = list(told["moves"])
        while moves:
            move = moves.pop(0)
            called = bool(
                book.call == "after-turn"
                and moves
                and moves[0]["source"] == "knock"
                and moves.pop(0)["player"] == self.due
            )
            self.turn(move, called)
        if told["end"] == "stock" and self.end is None:
            assert not self.can_draw()
            self.end = "stock"
        assert (told["end"], told["closer"], told["scores"]) == (self.end, self.closer, list(self.scores().values()))

    def turn(self, move, called):
        player = move["player"]
        assert self.end is None and player == self.due
        self.turns[player] += 1
        if self.closer:
            self.waiting.remove(player)  # fails if anyone gets a second turn after the call
        if move["source"] == "knock":
            assert self.book.call == "instead-of-drawing"
        else:
            self.play(player, move)
        if called or move["source"] == "knock":
            self.call(player)
        assert move["hands"] == [
            [hand.get(slot + 1) for slot in range(len(move["hands"][0]))] for hand in self.hands.values()
        ]
        assert (
            self.stock + Counter(self.pile) + sum((Counter(hand.values()) for hand in self.hands.values()), Counter())
            == self.deck
        )
        self.due = next(other for other in (self.order * 3)[self.order.index(player) + 1 :] if other != self.closer)
        if self.end is None and self.closer and not self.waiting:
            self.end = "out"
        elif self.end is None and self.turns[self.due] == self.book.turn_limit:
            self.end = "limit"

    def call(self, player):
        assert self.closer is None
        self.closer, self.closing_hand = player, self.book.hand(self.hands[player])
        self.waiting = [other for other in self.order if other != player]

    def can_draw(self):
        if not self.stock.total() and self.book.may_reshuffle(self.reshuffled):
            self.stock, self.pile, self.reshuffled = Counter(self.pile[:-1]), self.pile[-1:], True
        return self.stock.total() > 0

    def draw(self, card):
        assert self.can_draw() and self.stock[card] > 0
        self.stock[card] -= 1

    def put(self, owner, slot, card, viewers=()):
        self.knows = {known for known in self.knows if known[1:] != (owner, slot)} | {
            (each, owner, slot) for each in viewers
        }
        self.hands[owner][slot] = card

    def take(self, owner, slot):
        viewers = [viewer for viewer, *place in self.knows if place == [owner, slot]]
        self.knows -= {(viewer, owner, slot) for viewer in viewers}
        return self.hands[owner].pop(slot), viewers

    def free_slot(self, owner):
        return next((slot for slot in range(1, 13) if slot not in self.hands[owner]), None)

    def play(self, player, move):
        card, slots, from_pile = move["card"], [*move["also"], move["slot"]], move["source"] == "pile"
        if from_pile:
            assert self.pile.pop() == card and move["slot"]
        else:
            self.draw(card)
        viewers, matched = self.order if from_pile else [player], True
        if move["also"]:
            matched = len({rank(self.hands[player][slot]) for slot in slots}) == 1
            assert self.book.shedding == "match" and move["matched"] == matched and len(set(slots)) == len(slots)
            self.knows |= {(viewer, player, slot) for viewer in self.order for slot in slots}
        if move["slot"] and matched:
            self.pile += [self.take(player, slot)[0] for slot in slots]
            self.put(player, move["slot"], card, viewers)
        elif move["slot"] and self.book.failed_match == "keep-card" and self.free_slot(player):
            self.put(player, self.free_slot(player), card, viewers)
        else:
            self.pile.append(card)
        assert move["discard"] == (self.pile[-1] if self.pile else None)
        if move["power"]:
            assert move["slot"] is None and self.book.powers[card] == move["power"]["name"]
            self.power(player, **move["power"])
        if move["snap"]:
            self.snap(**move["snap"])

    def touch(self, owner, slot):
        assert slot in self.hands[owner] and not (owner == self.closer and self.book.closer_locked == "yes")

    def power(self, player, name, slot, owner, owner_slot, swapped):
        if name != "spy":
            assert slot in self.hands[player]
        if name != "peek":
            assert owner != player
            self.touch(owner, owner_slot)
        self.knows |= {(player, player, slot)} if name in ("peek", "look-swap") else set()
        self.knows |= {(player, owner, owner_slot)} if name in ("spy", "look-swap") else set()
        assert swapped == (name == "swap") or name == "look-swap"
        if swapped:
            mine, theirs = self.take(player, slot), self.take(owner, owner_slot)
            self.put(player, slot, *theirs), self.put(owner, owner_slot, *mine)

    def snap(self, player, owner, owner_slot, card, right, gave, penalty, last_card):
        assert self.book.shedding == "snap" and card == self.hands[owner][owner_slot]
        self.touch(owner, owner_slot), self.touch(player, next(iter(self.hands[player])))
        assert right == (rank(card) == rank(self.pile[-1])) and bool(gave) == (right and owner != player)
        if right:
            self.pile.append(self.take(owner, owner_slot)[0])
            if gave:
                self.put(owner, owner_slot, *self.take(player, gave))
            assert last_card == (not self.hands[player])
            if not self.hands[player] and self.closer is None:
                self.call(player)
            return
        self.knows |= {(viewer, owner, owner_slot) for viewer in self.order}
        if self.free_slot(player) and self.can_draw():
            self.draw(penalty)
            self.put(player, self.free_slot(player), penalty)
        elif self.free_slot(player):
            self.end = "stock"

    def scores(self):
        book, hands = self.book, {player: self.book.hand(hand) for player, hand in self.hands.items()}
        divers = [player for player, hand in self.hands.items() if sorted(hand.values()) == ["12", "12", "13", "13"]]
        if divers and book.kamikaze != "off":
            return {player: 0 if player in divers else book.kamikaze for player in hands}
        others = {player: hand for player, hand in hands.items() if player != self.closer}
        closer = {self.closer: book.score_of_closer(hands[self.closer], others.values())} if self.closer else {}
        if book.lowest_score == "off" or (self.closer and not book.is_beaten(hands[self.closer], others.values())):
            return hands | closer
        return (
            hands | closer | {player: book.lowest_score for player in others if others[player] == min(hands.values())}
        )

    def winners(self):
        scores = self.scores()
        lowest = [player for player in self.order if scores[player] == min(scores.values())]
        unbeaten = self.closer and self.book.hand(self.hands[self.closer]) == min(
            map(self.book.hand, self.hands.values())
        )
        return [self.closer] if unbeaten and self.closer in lowest and self.book.closer_wins_ties == "yes" else lowest
