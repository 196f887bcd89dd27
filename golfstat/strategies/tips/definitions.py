"""Every tip, the simplest first. `placement`, `open_cards` and `hidden_cards` play what these words say."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from golfstat.common.text import counted, listed, sentence, signed
from golfstat.rules.key_types import ANY, Key, Value
from golfstat.rules.keys import HIDDEN, OPEN, STROKES
from golfstat.rules.model import Rules
from golfstat.strategies.tips.tip import Numbers, Picture, Tip, face_down_value, spread_over

Choices = Mapping[str, Sequence[Value]]

_MOST_CHOICES = 24


def _number(
    name: str, meaning: str, phrase: str, games: Sequence[str] | None = None, span: tuple[int, int] = STROKES
) -> Key:
    phrases: dict[Value, str] = {"off": f"without the tip {name}", ANY: phrase}
    return Key(name, meaning, ("off",), span, games=games, phrases=phrases, noun=f"the number in the tip {name}")


def _switch(name: str, meaning: str, phrase: str, games: Sequence[str] | None = None) -> Key:
    return Key(name, meaning, ("off", "yes"), games=games, phrases={"off": f"not {phrase}", "yes": phrase})


def _strokes(lowest: int, highest: int) -> range:
    """Whole numbers to try between two ends, further apart if there would be too many."""
    lowest, highest = max(lowest, STROKES[0]), min(highest, STROKES[1])
    return range(min(lowest, highest), highest + 1, 1 + max(highest - lowest, 0) // _MOST_CHOICES)


class TurnUp(Tip):
    heading = "Start well"
    when_dropped = "Choose your first cards to turn up at random."
    keys = (
        Key(
            "turn_up",
            "Which cards to turn up first. off turns up any.",
            ("off", "spread", "stacked"),
            games=OPEN,
            phrases={"off": "turning up any cards first", ANY: "turning up {n} cards first"},
        ),
    )

    @property
    def applies(self) -> bool:
        return not self.form.hidden and self.rules.opening_flips > 1

    def text(self, numbers: Numbers) -> str:
        if numbers["turn_up"] == "stacked":
            return "Turn up your first cards in one column, and finish it before you start another."
        if self.rules.opening_flips > self.form.columns:
            return "Spread the cards that you turn up first evenly over your columns."
        return "Turn up your first cards in different columns."

    def picture(self, numbers: Numbers) -> Picture:
        slots = list(range(self.form.slots))
        if numbers["turn_up"] == "stacked":
            slots.sort(key=lambda slot: slot % self.form.columns)
        cards = self.cards[len(self.cards) // 3 :: 2]
        return Picture({slot: cards[at % len(cards)] for at, slot in enumerate(slots[: self.rules.opening_flips])})


class KnockOn(Tip):
    heading = "Know when to {go_out}"
    when_dropped = "Leave it to the others to {go_out}."
    keys = (_number("knock_on", "The highest hand on which to knock or call.", "ending a hole on {n} or less", HIDDEN),)

    @property
    def applies(self) -> bool:
        return self.form.hidden and self.rules.call != "off"

    @property
    def choices(self) -> Choices:
        return {"knock_on": _strokes(0, self.form.slots * face_down_value(self.rules))}

    def text(self, numbers: Numbers) -> str:
        return f"{self.form.call.title()} as soon as your cards add up to {signed(int(numbers['knock_on']))} or less."


class _WithALead(Tip):
    @property
    def choices(self) -> Choices:
        reach = 2 * (self.values[-1] - self.values[0]) + 2
        return {self.keys[0].name: _strokes(-reach, reach)}

    @property
    def adding_up(self) -> str:
        card = signed(face_down_value(self.rules))
        relief = f" They get one more turn, so count their highest lone card as at most {card}."
        return f"add up the others' cards.{relief if self.rules.ending == 'final-round' else ''}"


class KnockAhead(_WithALead):
    heading = "Know when to knock"
    when_dropped = "Leave it to the others to knock."
    names_lone_cards = True
    keys = (_number("knock_ahead", "The lead on which to knock.", "knocking on a lead of {n}", OPEN),)

    @property
    def applies(self) -> bool:
        return self.rules.adds_a_knock

    def text(self, numbers: Numbers) -> str:
        lead = int(numbers["knock_ahead"])
        behind = f"no other player is {f'more than {-lead} ' if lead else ''}lower than you"
        when = f"you are at least {lead} lower than every other player" if lead > 0 else behind
        return f"Each turn, {self.adding_up} Knock as soon as {when}."


class Take(Tip):
    heading = "Pile or stock?"
    usual: ClassVar[Mapping[str, float]] = {"take": 0.5, "take_gain": 1.6, "take_last": 0.8}
    when_dropped = "Draw from the stock, unless a tip says otherwise."
    keys = (
        _number("take", "The highest card to take from the pile, if it gains.", "taking {n} or less"),
        _number("take_gain", "The gain for which to take any card.", "taking a gain of {n}"),
        _number("take_last", "The only test, with one face-down card left.", "taking a last gain of {n}", OPEN),
    )

    @property
    def choices(self) -> Choices:
        gains = _strokes(1, self.values[-1] - self.values[0] + 2)
        return {"take": self.values, "take_gain": gains} | ({} if self.form.hidden else {"take_last": gains})

    def text(self, numbers: Numbers) -> str:
        text = f"From the pile take {self.up_to(numbers['take'])} if you have a place for it, "
        text += f"or any card that gains {numbers['take_gain']} or more."
        if "take_last" in numbers:
            text += f" With one face-down card left, take only a gain of {numbers['take_last']} or more."
        return f"{text} Otherwise draw."


class Withhold(Tip):
    heading = "Give no gifts"
    keys = (_number("withhold", "The most that a discard may save the next player.", "giving up to {n}", OPEN),)

    @property
    def applies(self) -> bool:
        return not self.form.hidden and Match(self.rules).applies

    @property
    def choices(self) -> Choices:
        return {"withhold": _strokes(0, self.values[-1])}

    def text(self, numbers: Numbers) -> str:
        unless = " who has not gone out," if self.rules.ending == "final-round" else ","
        less = f" beyond {numbers['withhold']}" if numbers["withhold"] else ""
        return (
            f"If the card that you would leave on the pile makes {Match(self.rules).noun} for the next player{unless} "
            f"see how much that saves them{less}. Take that off your gain (with several opponents, divide it by their "
            "number). It may then be better to keep a drawn card at a loss."
        )

    def picture(self, numbers: Numbers) -> Picture:
        card = self.highest_card()
        return Picture(self.first_column(card, self.form.rows - 1), card, is_next_players=True)


class GoOut(_WithALead):
    heading = "Go out with care"
    usual: ClassVar[Mapping[str, float]] = {"go_out": 0, "go_out_limit": 1.2, "cover_last": 0.8}
    names_lone_cards = True
    keys = (
        _number("go_out", "The lead that going out needs. Below 0 is behind.", "going out on a lead of {n}", OPEN),
        _number("go_out_limit", "The most that the lead counts for. off makes it a must.", "a lead worth {n}", OPEN),
        _number("cover_last", "What the last face-down card counts as.", "covering the last with {n} or less", OPEN),
    )

    @property
    def applies(self) -> bool:
        return not self.form.hidden

    @property
    def choices(self) -> Choices:
        leads, card = super().choices["go_out"], max(face_down_value(self.rules), 2)
        limits = sorted({min(card * share // 5, STROKES[1]) for share in (4, 6, 8, 12, 20, 40)})
        return {"go_out": leads, "go_out_limit": limits, "cover_last": self.values}

    def text(self, numbers: Numbers) -> str:
        needed = int(numbers["go_out"])
        shift = f", and {'take off' if needed > 0 else 'add'} {abs(needed)}" if needed else ""
        forced = " A loss also counts if you would have to turn it up." if self.rules.flip_on_refuse == "must" else ""
        return (
            f"Go out when you lead, and wait when you trail. Count your last face-down card as "
            f"{signed(int(numbers['cover_last']))}, and "
            f"{self.adding_up} Work out your lead over the best{shift}. Half of that, up to {numbers['go_out_limit']}, "
            f"adds to your gain, or if it is below 0, comes off it.{forced}"
        )


class Shed(Tip):
    heading = "Shed cards"
    keys = (_switch("shed", "Whether to shed or snap one's own matching cards.", "shedding cards", HIDDEN),)

    @property
    def applies(self) -> bool:
        return self.form.hidden and self.rules.shedding != "none"

    def text(self, numbers: Numbers) -> str:
        if self.rules.shedding == "snap":
            return "Snap any card of your own that you know matches the discard, unless it is worth less than 0."
        return "If you know cards of one rank that add up to more than your new card, swap them all for it first."


class Collect(Tip):
    heading = "Keep a twin"
    keys = (_switch("collect", "Whether to keep a matching card, to shed the two later.", "keeping twins", HIDDEN),)

    @property
    def applies(self) -> bool:
        return self.form.hidden and self.rules.shedding == "match"

    def text(self, numbers: Numbers) -> str:
        return self.form.say(
            "Until somebody {goes_out}, keep any card above 0 that matches one you know, even from the pile, and "
            "whatever it gains. "
            "Put it in place of a card that you have not seen, or else of your highest card of another rank."
        )


class Hurry(Tip):
    heading = "Hurry at the end"
    usual: ClassVar[Mapping[str, float]] = {"hurry": 0}
    keys = (
        _number(
            "hurry", "How few face-down cards an opponent has when only savings count.", "hurrying at {n}", span=(0, 12)
        ),
    )

    @property
    def choices(self) -> Choices:
        """Any sooner, it would take over from the tips on swapping and going out."""
        return {"hurry": [0] if self.form.hidden else range(1, self.form.slots // 4 + 1)}

    def text(self, numbers: Numbers) -> str:
        cards = counted(int(numbers["hurry"]), "face-down card")
        sign = f"{self.form.call}ed" if self.form.hidden else f"at most {cards}"
        return (
            f"Once another player has {sign}, count every {self.unseen.removeprefix('a ')} as "
            f"{signed(face_down_value(self.rules))}, whatever other tips say. You then gain "
            "what a card takes off your score, in any place."
        )


class Match(Tip):
    heading = "Make matches"
    keys = (_switch("match", "Whether to put a card where it makes a match.", "making matches"),)

    @property
    def applies(self) -> bool:
        return self.rules.pairs != "none" and self.rules.cancels(self.highest_card()) and self.values[-1] > 0

    @property
    def noun(self) -> str:
        return "a pair" if self.form.rows == 2 else "three of a kind"

    def text(self, numbers: Numbers) -> str:
        rules = self.rules
        spoilt = [card for card in self.cards if rules.card_values[card] < 0 and rules.cancels(card)]
        names = [rules.deck.spoken(card, plural=True) for card in spoilt]
        less = f" But {listed(names)} score lower apart, so matching them gains less." if names else ""
        kept = [rules.deck.spoken(card, plural=True) for card in self.cards if not rules.cancels(card)]
        ignored = f" Skip this tip for {listed(kept)}, which do not cancel." if kept else ""
        match = sentence(self.noun) + (" in a column" if rules.pairs == "column" else "")
        return f"{match} scores 0, so making one gains all that those cards counted for.{less}{ignored}"

    def picture(self, numbers: Numbers) -> Picture | None:
        card, rows = self.highest_card(), self.form.rows
        return Picture(self.first_column(card, rows - 1), card, (rows - 1) * self.form.columns)


class Build(Tip):
    heading = "Build columns"
    names_lone_cards = True
    keys = (
        _number("build", "In columns of three, the highest card to put by its twin.", "building on {n}", OPEN),
        _number("build_bonus", "What that adds. off is a face-down card's value.", "a gain of {n} for building", OPEN),
    )

    @property
    def applies(self) -> bool:
        return self.form.rows > 2 and Match(self.rules).applies

    @property
    def choices(self) -> Choices:
        return {"build": [value for value in self.values if value >= 0], "build_bonus": _strokes(1, self.values[-1])}

    def text(self, numbers: Numbers) -> str:
        return (
            f"With a card worth 0 to {numbers['build']}, add {numbers['build_bonus']} to the gain for making two of a "
            "kind in a column, on a face-down card or a higher lone one."
        )

    def picture(self, numbers: Numbers) -> Picture:
        card = self.highest_card(numbers["build"])
        return Picture({0: card}, card, self.form.columns)


class Replace(Tip):
    heading = "Swap out a high card"
    when_dropped = "Keep a card that you know, unless a tip says otherwise."
    usual: ClassVar[Mapping[str, float]] = {"replace": 0, "twins": 0.8}
    names_lone_cards = True
    keys = (
        _number("replace", "The least saving for which to replace a card that it knows.", "replacing to save {n}"),
        _number("twins", "The extra gain for replacing one of two high cards alike.", "a gain of {n} for twins", OPEN),
    )

    @property
    def choices(self) -> Choices:
        """In the open forms, a search that starts among ordinary players would otherwise all but drop this tip."""
        savings = _strokes(1, self.values[-1] - self.values[0] if self.form.hidden else 2)
        has_twins = not self.form.hidden and self.rules.pairs == "column" and self.form.rows == 2
        return {"replace": savings} | ({"twins": _strokes(0, self.values[-1])} if has_twins else {})

    def text(self, numbers: Numbers) -> str:
        gap, mean = numbers["replace"], signed(face_down_value(self.rules))
        kind = "lone" if self.rules.pairs != "none" else "known" if self.form.hidden else "face-up"
        twins = f" If you show two alike above {mean}, swapping one gains {numbers.get('twins')} more."
        twins = twins if numbers.get("twins") else ""
        lower = "a lower one" if gap == 1 else f"one that is at least {gap} lower, and no less,"
        return f"Swapping a {kind} card for {lower} gains the difference.{twins}"

    def picture(self, numbers: Numbers) -> Picture | None:
        card = self.highest_card(self.values[-1] // 3 + 1 - int(numbers["replace"]))
        return Picture({0: self.highest_card()}, card, 0)


class Cover(Tip):
    heading = "Replace unseen cards"
    when_dropped = "Keep an unknown card, unless a tip says otherwise."
    usual: ClassVar[Mapping[str, float]] = {"cover_early": 2, "cover_late": 1.2, "late_from": 0}
    keys = (
        _number("cover_early", "What an unknown card counts as.", "covering with {n} or less"),
        _number("cover_late", "The same, late in a hole. off is as early.", "covering late with {n} or less", OPEN),
        _number("late_from", "The face-down cards left when it is late.", "being late from {n}", OPEN, (0, 12)),
        Key(
            "beside",
            "Of equally hidden columns, cover in the one that shows a low or a high total. off is low.",
            ("off", "low", "high"),
            games=OPEN,
            phrases={"off": "covering beside low cards", ANY: "covering beside {n} cards"},
        ),
    )

    @property
    def choices(self) -> Choices:
        if self.form.hidden:
            return {"cover_early": self.values}
        late_from = range(2, max(self.form.slots - self.rules.opening_flips, 3))
        return {
            "cover_early": self.values,
            "cover_late": self.values,
            "late_from": late_from,
            "beside": ("high", "low"),
        }

    @property
    def scans(self) -> list[list[Numbers]]:
        """The best late number depends on when it is late, so those two are also tried together."""
        lates, whens = (spread_over(self.choices.get(name, []), 4) for name in ("cover_late", "late_from"))
        return [*super().scans, [{"cover_late": late, "late_from": when} for late in lates[1:] for when in whens]]

    def text(self, numbers: Numbers) -> str:
        early, late = numbers.get("cover_early"), numbers.get("cover_late")
        text = f"When you replace {self.unseen}, count it as {signed(int(early or 0))}, so any card up to that will do."
        if self.form.hidden:
            return text
        text += f" With {numbers['late_from']} or fewer left, count {signed(int(late or 0))}." if late != early else ""
        return f"{text} Pick the column with the most face-down cards, and then with the {numbers['beside']}est total."

    def picture(self, numbers: Numbers) -> Picture | None:
        card, low = self.highest_card(numbers["cover_early"]), self.highest_card(0)
        return None if card == low else Picture({0: low}, card, 1)


class Reveal(Tip):
    heading = "Turn one up"
    keys = (_switch("reveal", "Whether to turn up a card on refusing, where that is a choice.", "turning up", OPEN),)

    @property
    def applies(self) -> bool:
        return not self.form.hidden and self.rules.flip_on_refuse == "may"

    def text(self, numbers: Numbers) -> str:
        return "When you throw away the card that you drew, turn up a card of your own, unless it is your last."


class _WithAPower(Tip):
    powers: tuple[str, ...]

    @property
    def applies(self) -> bool:
        return self.form.hidden and any(self.rules.card_powers[card] in self.powers for card in self.cards)


class Peek(_WithAPower):
    heading = "Learn your cards"
    keys = (_switch("peek", "Whether to peek at one's own unknown cards.", "peeking", HIDDEN),)
    powers = ("peek",)

    def text(self, numbers: Numbers) -> str:
        return "When a discard lets you look at a card of your own, pick one that you have not seen."


class Swap(_WithAPower):
    heading = "Give away a high card"
    keys = (_number("swap", "The lowest card to swap away with a power.", "swapping away {n} up", HIDDEN),)
    powers = ("swap", "look-swap")

    @property
    def choices(self) -> Choices:
        return {"swap": self.values}

    def text(self, numbers: Numbers) -> str:
        locked = self.form.say(" Skip the {closer}.") if self.rules.closer_locked == "yes" else ""
        looking = " After a look, swap only for a lower card." if "look-swap" in self.rules.card_powers else ""
        return (
            f"When a discard lets you swap, and your highest known card is {signed(int(numbers['swap']))} or more, "
            f"swap it for one that the next player has seen and kept.{locked}{looking}"
        )


TIPS: tuple[type[Tip], ...] = (
    TurnUp, Shed, Collect, Cover, Replace, Match, Build, Take,
    Hurry, Withhold, GoOut, KnockOn, KnockAhead, Reveal, Peek, Swap,
)  # fmt: skip
TIP_KEYS = {key.name: key for tip in TIPS for key in tip.keys}


def tips_for(rules: Rules) -> list[Tip]:
    """The tips that these rules give a use for."""
    return [tip for tip in (each(rules) for each in TIPS) if tip.applies and all(tip.choices.values())]
