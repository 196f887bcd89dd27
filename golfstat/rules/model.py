"""`Rules`: one table's game as a frozen value, and what follows from it."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Self, TypeVar

from pydantic import SerializerFunctionWrapHandler, model_serializer, model_validator

from golfstat.common.errors import InputError
from golfstat.common.text import counted
from golfstat.rules.cards import STANDARD, TWO, Deck
from golfstat.rules.games import MAX_CARDS, MAX_HAND, MAX_HOLES, MAX_PACKS, MIN_PLAYERS, form_of
from golfstat.rules.keys import KEYS, RuleFields
from golfstat.rules.settings import Settings, overlaid, read_settings
from golfstat.rules.validation import problems_with

Entry = TypeVar("Entry")


class Rules(RuleFields):
    """The rules of one game. Takes any spelling that the command line does: `Rules(game=9, ending="Final Round")`."""

    @model_validator(mode="before")
    @classmethod
    def _read(cls, typed: Any) -> Any:
        if not isinstance(typed, Mapping):
            return typed
        settings = read_settings(typed.items())
        return overlaid(dict(form_of(settings.get("game", "six"), settings.get("edition", 1)).defaults), settings)

    @model_validator(mode="after")
    def _validate(self) -> Self:
        for problem in problems_with(self):
            raise InputError(problem)
        for name in (*self.values, *self.powers):
            self.deck.kinds(name)
        return self

    @model_serializer(mode="wrap")
    def _without_other_games_keys(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if KEYS[name].applies_to(self.game)}

    def __hash__(self) -> int:
        return hash(tuple(value for value in vars(self).values() if isinstance(value, str | int)))

    @property
    def settings(self) -> Settings:
        """The game, and the rules that depart from its defaults."""
        named: Settings = {"game": self.game} | ({"edition": self.edition} if self.edition > 1 else {})
        usual = Rules(**named).model_dump()
        return named | {key: value for key, value in self.model_dump().items() if value != usual[key]}

    @property
    def deck(self) -> Deck:
        return self.form.deck

    @property
    def pack(self) -> tuple[int, ...]:
        """How many of each kind of card one pack holds."""
        return tuple(
            self.jokers if name == "*" else count for name, count in zip(self.deck.names, self.deck.counts, strict=True)
        )

    @property
    def card_values(self) -> tuple[int, ...]:
        """What each kind of card scores."""
        joker, two = self.values.get("*", self.joker_value), self.two_value
        if two == "auto":
            jokers_take_their_part = self.jokers and joker == STANDARD.values[TWO]
            two = 2 if self.form.hidden or self.deck.is_numbered or jokers_take_their_part else STANDARD.values[TWO]
        usual = [
            {"2": two, "*": joker}.get(name, value)
            for name, value in zip(self.deck.names, self.deck.values, strict=True)
        ]
        return self._by_kind(self.values, usual)

    @property
    def twos_follow_the_jokers(self) -> bool:
        """Whether what a two scores is left to depend on the jokers."""
        is_left_open = self.two_value == "auto" and "2" not in self.values
        return self.form.family.jokers_change_twos and not self.deck.is_numbered and is_left_open

    @property
    def jokers_changed_the_twos(self) -> bool:
        """Whether twos have lost their usual value because of the jokers in play."""
        return self.twos_follow_the_jokers and self.card_values[TWO] != STANDARD.values[TWO]

    @property
    def card_powers(self) -> tuple[str, ...]:
        return self._by_kind(self.powers, ["none"] * len(self.deck.names))

    @property
    def most_cards(self) -> int:
        """The most cards that one layout can come to hold."""
        grows = self.shedding == "snap" or (self.shedding, self.failed_match) == ("match", "keep-card")
        return MAX_HAND if grows else self.form.slots

    @property
    def peeked_slots(self) -> tuple[int, ...]:
        """With hidden cards, the slots that each player sees at the deal, counting from 1."""
        return tuple(range(self.form.slots - self.opening_flips + 1, self.form.slots + 1)) if self.form.hidden else ()

    @property
    def adds_a_knock(self) -> bool:
        """Whether players may knock in a game that usually ends by going out."""
        return self.call != "off" and not self.form.hidden

    @property
    def removes_columns(self) -> bool:
        return self.matched_columns == "removed"

    @property
    def reach(self) -> str:
        """How a score reaches across columns, if it does: "anywhere", "lines" or "bonuses"."""
        return (
            self.pairs if self.pairs in ("anywhere", "lines") else "bonuses" if any(self.set_bonuses.values()) else ""
        )

    @property
    def highest_starts(self) -> bool:
        """Whether the opening flips decide who starts a game."""
        return self.first_starter == "highest-showing" and self.opening_flips > 0

    @property
    def pack_values(self) -> list[int]:
        """The value of every card in one pack."""
        return [value for value, count in zip(self.card_values, self.pack, strict=True) for _ in range(count)]

    @property
    def start_is_earned(self) -> bool:
        """Whether the cards or the last hole decide who moves first in some hole, and not the deal alone."""
        return self.highest_starts or (self.starter != "next-player" and self.holes != 1)

    @property
    def fixed_penalty(self) -> int:
        """The part of the closer's penalty that does not depend on the cards."""
        penalty = self.closer_penalty
        return penalty if isinstance(penalty, int) else 5 if penalty == "double-plus-5" else 0

    @property
    def closer_has_a_stake(self) -> bool:
        """Whether being beaten makes any difference to the closer's score."""
        return self.closer_penalty not in ("none", 0) or bool(self.closer_bonus) or self.closer_score != "off"

    @property
    def only_a_penalty_adds(self) -> bool:
        """Whether there is a closer's penalty, and nothing else can make the closer score more than their cards."""
        can_be_negative = min(self.card_values) < 0 or any(self.set_bonuses.values())
        fixed_score_adds = self.closer_score != "off" and (self.closer_score > 0 or can_be_negative)
        return self.closer_penalty not in ("none", 0) and self.closer_bonus >= 0 and not fixed_score_adds

    @property
    def most_holes(self) -> int:
        return MAX_HOLES if self.holes == "off" else self.holes

    @property
    def most_falls(self) -> int:
        """How often in a game a total of exactly `play_to` is halved."""
        return {"never": 0, "once": 1, "always": MAX_HOLES}[self.exact_total_falls]

    def ends_the_game(self, hole: int, totals: Iterable[int]) -> bool:
        """Whether the game is over by these rules, after this hole."""
        return hole == self.holes or (self.play_to != "off" and max(totals) > self.play_to)

    @property
    def table_sizes(self) -> list[int]:
        """The table sizes that the packs can deal."""
        self.packs_for(MIN_PLAYERS)  # this refuses a deck that is too small for any
        sizes = range(MIN_PLAYERS, self.form.most_players + 1)
        return [size for size in sizes if self._packs_wanted(size) >= self._fewest_packs(size)]

    def cancels(self, card: int) -> bool:
        """Whether matched cards of this kind score 0. Jokers that score 0 anyway cancel only to earn a bonus."""
        if self.pairs == "none":
            return False
        if self.removes_columns:
            return True
        if self.deck.names[card] == "*":
            return self.joker_pair == "cancels" and bool(self.card_values[card] or any(self.set_bonuses.values()))
        return self.card_values[card] >= 0 or self.negative_pair == "cancels"

    def earns_a_bonus(self, card: int) -> bool:
        """Whether matched columns of this kind count toward four of a kind and the like."""
        return self.cancels(card) or self.kept_pair_bonus == "yes"

    def packs_for(self, players: int) -> int:
        """The packs that a table of this size plays with. Refuses a table that cannot be dealt."""
        form = self.form
        if not MIN_PLAYERS <= players <= form.most_players:
            raise InputError(
                f"A table of {form.title} holds {MIN_PLAYERS} to {form.most_players} players, not {players}."
            )
        packs, needed = self._packs_wanted(players), self._fewest_packs(players)
        if packs >= needed:
            return packs
        if not self._has_own_pack:
            raise InputError(
                f"packs={packs} cannot deal {form.title} to {players} players and leave a stock: "
                f"that takes at least {counted(needed, 'pack')}."
            )
        fits = needed <= MAX_PACKS and needed * sum(self.pack) <= MAX_CARDS
        raise InputError(
            f"A deck of {counted(packs * sum(self.pack), 'card')} is too small to deal {form.slots} each to {players} "
            f"players and leave a pile and a stock: that takes at least {players * form.slots + 2}."
            + (f" Add cards, or set packs={needed}." if fits else " Add cards.")
            + ("" if isinstance(self.cards, str) else " A [cards] table is the whole pack, and not an addition to one.")
        )

    @property
    def _has_own_pack(self) -> bool:
        """Whether the cards are a boxed game's or the user's own, of which a table usually has one pack."""
        return self.cards != "standard"

    def _packs_wanted(self, players: int) -> int:
        form = self.form
        if self.packs != "auto":
            return self.packs
        if self._has_own_pack:
            return 1
        face_down = 0 if form.hidden else players * (form.slots - self.opening_flips)
        usual = max(form.fewest_packs, math.ceil(players / form.players_for_each_pack))
        return max(usual, math.ceil((players * form.slots + 1 + face_down) / sum(self.pack)))  # 1 starts the pile

    def _fewest_packs(self, players: int) -> int:
        """The packs needed for the layouts, the pile's first card and a stock of one."""
        return math.ceil((players * self.form.slots + 2) / sum(self.pack))

    def _by_kind(self, table: Mapping[str, Entry], otherwise: list[Entry]) -> tuple[Entry, ...]:
        named = {kind: entry for name, entry in table.items() for kind in self.deck.kinds(name)}
        return tuple(named.get(kind, entry) for kind, entry in enumerate(otherwise))


def of_length(rules: Rules, holes: int) -> Rules:
    """The same rules, in games of so many holes."""
    return Rules(**overlaid(rules.settings, {"holes": holes, "play_to": "off"}))
