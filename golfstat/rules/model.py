"""`Rules`: one table's game as a frozen value, and what follows from it."""

import math
from collections.abc import Mapping
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, model_validator

from golfstat.errors import InputError
from golfstat.rules.cards import JOKER, NAMES, SUITS, TWO, USUAL_VALUES
from golfstat.rules.games import FORMS, MAX_PLAYERS, MIN_PLAYERS, Form
from golfstat.rules.settings import Settings, read_settings
from golfstat.rules.text import counted


class Rules(BaseModel):
    """Takes any spelling that the command line does: `Rules(game=9, ending="Final Round")`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str = "six"
    ending: Literal["sudden", "final-round"] = "sudden"
    packs: int | Literal["auto"] = "auto"
    opening_flips: int = FORMS["six"].opening_flips
    flip_on_refuse: Literal["none", "may", "must", "must-unless-last"] = "none"
    jokers: int = 0
    joker_value: int = USUAL_VALUES[JOKER]
    two_value: int | Literal["auto"] = "auto"
    values: Mapping[str, int] = {}
    joker_pair: Literal["keeps", "cancels"] = "keeps"
    negative_pair: Literal["cancels", "keeps"] = "cancels"
    pairs: Literal["column", "anywhere", "lines", "none"] = "column"
    four_of_a_kind: int | Literal["off"] = "off"
    square: int | Literal["off"] = "off"
    holes: int | Literal["off"] = 9
    play_to: int | Literal["off"] = "off"
    closer_penalty: int | Literal["none", "double"] = "none"
    closer_bonus: int = 0
    turn_limit: int = 200

    @model_validator(mode="before")
    @classmethod
    def _read(cls, typed: Any) -> Any:
        if not isinstance(typed, Mapping):
            return typed
        settings = read_settings(typed.items())
        return {"opening_flips": FORMS[settings.get("game", "six")].opening_flips} | settings

    @model_validator(mode="after")
    def _refuse_nonsense(self) -> Self:
        form = self.form
        if self.opening_flips >= form.slots:
            raise InputError(
                f"opening_flips={self.opening_flips} leaves no card face down: "
                f"{form.title} allows 0 to {form.slots - 1}."
            )
        if self.pairs == "lines" and form.rows != form.columns:
            raise InputError(f"pairs=lines needs the square layout of game=nine, not game={self.game}.")
        for key, bonus in (("four_of_a_kind", self.four_of_a_kind), ("square", self.square)):
            if bonus != "off" and form.rows != 2:
                raise InputError(f"{key} needs a layout of two rows, and game={self.game} has {form.rows}.")
            if bonus != "off" and self.pairs != "column":
                raise InputError(f"{key} needs pairs=column, not pairs={self.pairs}.")
        if self.holes == self.play_to == "off":
            raise InputError("With holes and play_to both off, a game never ends. Set one of them.")
        return self

    def __hash__(self) -> int:
        return hash(self.model_dump_json())

    @property
    def settings(self) -> Settings:
        """The game, and the rules that depart from its defaults."""
        usual = Rules(game=self.game).model_dump()
        return {key: value for key, value in self.model_dump().items() if key == "game" or value != usual[key]}

    @property
    def form(self) -> Form:
        return FORMS[self.game]

    @property
    def pack(self) -> tuple[int, ...]:
        """How many of each kind of card one pack holds."""
        return tuple(self.jokers if card == JOKER else SUITS for card in range(len(NAMES)))

    @property
    def card_values(self) -> tuple[int, ...]:
        """What each kind of card scores."""
        values = list(USUAL_VALUES)
        values[JOKER] = self.values.get(NAMES[JOKER], self.joker_value)
        if self.two_value != "auto":
            values[TWO] = self.two_value
        elif self.jokers and values[JOKER] == USUAL_VALUES[TWO]:
            values[TWO] = 2  # the jokers have taken over the twos' part
        return tuple(self.values.get(name, value) for name, value in zip(NAMES, values, strict=True))

    @property
    def table_sizes(self) -> list[int]:
        """Those that the packs can deal."""
        sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        return [size for size in sizes if self.packs == "auto" or self.packs >= self._fewest_packs(size)]

    def cancels(self, card: int) -> bool:
        """Whether matched cards of this kind score 0."""
        if self.pairs == "none":
            return False
        if card == JOKER:
            return self.joker_pair == "cancels"
        return self.card_values[card] >= 0 or self.negative_pair == "cancels"

    def packs_for(self, players: int) -> int:
        """The packs that a table of this size plays with. Refuses a table that cannot be dealt."""
        if not MIN_PLAYERS <= players <= MAX_PLAYERS:
            raise InputError(f"A table holds {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}.")
        form, pack_size = self.form, sum(self.pack)
        dealt = players * form.slots + 1  # one card starts the pile
        if self.packs == "auto":
            face_down = players * (form.slots - self.opening_flips)
            usual = max(form.fewest_packs, math.ceil(players / form.players_for_each_pack))
            return max(usual, math.ceil((dealt + face_down) / pack_size))
        needed = self._fewest_packs(players)
        if self.packs < needed:
            raise InputError(
                f"packs={self.packs} cannot deal {form.title} to {players} players and leave a stock: "
                f"that takes at least {counted(needed, 'pack')}."
            )
        return self.packs

    def _fewest_packs(self, players: int) -> int:
        """For the layouts, the pile's first card and a stock of one."""
        return math.ceil((players * self.form.slots + 2) / sum(self.pack))
