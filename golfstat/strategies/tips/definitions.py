"""Every tip, in order of use. `placement`, `open_cards` and `hidden_cards` play what these words say."""

from collections.abc import Mapping, Sequence

from golfstat.common.text import counted, listed, signed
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


class KnockAhead(_WithALead):
    heading = "Know when to knock"
    when_dropped = "Leave it to the others to knock."
    keys = (_number("knock_ahead", "The lead on which to knock.", "knocking on a lead of {n}", OPEN),)

    @property
    def applies(self) -> bool:
        return self.rules.adds_a_knock

    def text(self, numbers: Numbers) -> str:
        lead = int(numbers["knock_ahead"])
        if lead > 0:
            return f"Knock as soon as you are at least {lead} lower than every other player."
        return f"Knock as soon as no other player is {f'more than {-lead} ' if lead else ''}lower than you."


class Take(Tip):
    heading = "Pile or stock?"
    when_dropped = "Always draw from the stock."
    keys = (_number("take", "The highest card to take from the pile, unless it matches.", "taking {n} or less"),)

    @property
    def choices(self) -> Choices:
        return {"take": self.values}

    @property
    def first_guess(self) -> Numbers:
        return {"take": self.values[len(self.values) // 3]}

    def text(self, numbers: Numbers) -> str:
        uses = [f"makes {Match(self.rules).noun}"] if "match" in numbers else []
        uses += ["builds a column"] if "build" in numbers else []
        cards = self.up_to(numbers["take"]) + (f", or one that {listed(uses, 'or')}" if uses else "")
        return f"From the pile take {cards}, if a tip below has a place for it. Otherwise draw."


class Withhold(Tip):
    heading = "Give no gifts"
    forbids = True
    keys = (
        _number("withhold", "The lowest card to keep from a player whom it would match.", "holding back {n} up", OPEN),
    )

    @property
    def applies(self) -> bool:
        return not self.form.hidden and Match(self.rules).applies

    @property
    def choices(self) -> Choices:
        return {"withhold": [value for value in self.values if value >= 0]}

    def text(self, numbers: Numbers) -> str:
        unless = ", unless they have ended the hole" if self.rules.ending == "final-round" else ""
        return (
            f"Never throw away or swap out a card worth {signed(int(numbers['withhold']))} or more that makes "
            f"{Match(self.rules).noun} for the next player{unless}. If you drew one, and no other tip has a place "
            "for it, put it where it costs you least."
        )

    def picture(self, numbers: Numbers) -> Picture:
        card = self.highest_card()
        return Picture(self.first_column(card, self.form.rows - 1), card, is_next_players=True)


class GoOut(_WithALead):
    heading = "Go out with care"
    forbids = True
    keys = (_number("go_out", "The lead to have on going out. Below 0 is behind.", "going out on a lead of {n}", OPEN),)

    @property
    def applies(self) -> bool:
        return not self.form.hidden

    def text(self, numbers: Numbers) -> str:
        forced = " If you would have to turn it up, put your card where it costs you least."
        lead = int(numbers["go_out"])
        behind = f"if another player would then be {f'more than {-lead} ' if lead else ''}lower than you"
        when = f"unless you would then be at least {lead} lower than every other player" if lead > 0 else behind
        return (
            f"Never be the first to go out {when}. "
            f"Leave your last card face down.{forced if self.rules.flip_on_refuse == 'must' else ''}"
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
        return "If you know cards of one rank that add up to more than your new card, swap them all for it."


class Collect(Tip):
    heading = "Keep a twin"
    keys = (_switch("collect", "Whether to keep a matching card, to shed the two later.", "keeping twins", HIDDEN),)

    @property
    def applies(self) -> bool:
        return self.form.hidden and self.rules.shedding == "match"

    def text(self, numbers: Numbers) -> str:
        return self.form.say(
            "Until somebody {goes_out}, keep any card above 0 that matches one you know, even from the pile. "
            "Put it in place of a card that you have not seen, or else of your highest card of another rank."
        )


class Hurry(Tip):
    heading = "Hurry at the end"
    keys = (
        _number(
            "hurry", "How few face-down cards an opponent has when only savings count.", "hurrying at {n}", span=(0, 12)
        ),
    )

    @property
    def choices(self) -> Choices:
        return {"hurry": [0] if self.form.hidden else range(self.rules.ending == "sudden", 4)}

    def text(self, numbers: Numbers) -> str:
        cards = int(numbers["hurry"])
        signs = [f"has at most {counted(cards, 'face-down card')}"] if cards else []
        signs += [f"has {self.form.call}ed"] if self.rules.call != "off" else []
        signs += ["has gone out"] if not (cards or self.form.hidden) else []
        return (
            f"Once another player {listed(signs, 'or')}, put your card wherever it saves the most strokes. "
            "If it saves none, throw it away."
        )


class Match(Tip):
    heading = "Make matches"
    forbids = True
    keys = (_switch("match", "Whether to complete matches, of all but negative cards.", "making matches"),)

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
        never = f" But never match {listed(names, 'or')}, which score lower apart." if names else ""
        kept = [rules.deck.spoken(card, plural=True) for card in self.cards if not rules.cancels(card)]
        ignored = f" Skip this tip for {listed(kept)}, which do not cancel." if kept else ""
        return f"If your card makes {self.noun} and that lowers your score, put it there.{never}{ignored}"

    def picture(self, numbers: Numbers) -> Picture | None:
        card, rows = self.highest_card(), self.form.rows
        return Picture(self.first_column(card, rows - 1), card, (rows - 1) * self.form.columns)


class Build(Tip):
    heading = "Build columns"
    names_lone_cards = True
    keys = (_number("build", "In columns of three, the highest card to put by its twin.", "building on {n}", OPEN),)

    @property
    def applies(self) -> bool:
        return self.form.rows > 2 and Match(self.rules).applies

    @property
    def choices(self) -> Choices:
        return {"build": [value for value in self.values if value >= 0]}

    def text(self, numbers: Numbers) -> str:
        return (
            f"With a card worth 0 to {numbers['build']}, make two of a kind in a column. "
            "Put it on a face-down card or a higher lone card there, whichever counts for more."
        )

    def picture(self, numbers: Numbers) -> Picture:
        card = self.highest_card(numbers["build"])
        return Picture({0: card}, card, self.form.columns)


class _Replacing(Tip):
    names_lone_cards = True

    @property
    def choices(self) -> Choices:
        return {self.keys[0].name: _strokes(1, self.values[-1] - self.values[0])}

    def text(self, numbers: Numbers) -> str:
        gap = numbers[self.keys[0].name]
        kind = "lone" if self.rules.pairs != "none" else "known" if self.form.hidden else "face-up"
        return (
            f"If your card is {'' if gap == 1 else f'at least {gap} '}lower than your highest {kind} card, swap them."
        )


class Replace(_Replacing):
    heading = "Swap out a high card"
    keys = (_number("replace", "The saving for which to replace a card before covering.", "replacing to save {n}"),)

    def picture(self, numbers: Numbers) -> Picture | None:
        card = self.highest_card(self.values[-1] - int(numbers["replace"]))
        return Picture({0: self.highest_card()}, card, 0)


class Cover(Tip):
    heading = "Cover face-down cards"
    keys = (
        _number("cover_early", "The highest card to put on an unknown one.", "covering with {n} or less"),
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
        late_from = range(1, max(self.form.slots - self.rules.opening_flips, 2))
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
        early, late = numbers["cover_early"], numbers.get("cover_late")
        if self.form.hidden:
            return f"Put {self.up_to(early)} in place of a card that you have not seen."
        text = f"Cover a face-down card with {self.up_to(early)}."
        if late is not None and late != early:
            left = counted(int(numbers["late_from"]), "face-down card")
            text += f" Once you are down to {left}, use {'only ' if int(late) < int(early) else ''}{self.up_to(late)}."
        return (
            f"{text} Given a choice, pick the column with the most face-down cards, and then the one that shows the "
            f"{numbers['beside']}est total."
        )

    def picture(self, numbers: Numbers) -> Picture | None:
        card, low = self.highest_card(numbers["cover_early"]), self.highest_card(0)
        return None if card == low else Picture({0: low}, card, 1)


class Trim(_Replacing):
    heading = "Save what you can"
    keys = (_number("trim", "The saving for which to replace a card as a last resort.", "trimming to save {n}"),)

    @property
    def first_guess(self) -> Numbers:
        return {"trim": 1}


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
    TurnUp, KnockOn, KnockAhead, Take, Withhold, GoOut, Shed, Collect, Hurry,
    Match, Build, Replace, Cover, Trim, Reveal, Peek, Swap,
)  # fmt: skip
TIP_KEYS = {key.name: key for tip in TIPS for key in tip.keys}


def tips_for(rules: Rules) -> list[Tip]:
    """The tips that these rules give a use for."""
    return [tip for tip in (each(rules) for each in TIPS) if tip.applies and all(tip.choices.values())]
