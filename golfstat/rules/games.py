"""The forms of Golf and its relatives, their two families, and the names that they go by."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from golfstat.common.text import spelled
from golfstat.rules import cards

MIN_PLAYERS = 2
MAX_PLAYERS = 12
MAX_HIDDEN_PLAYERS = 8
MAX_HAND = 12  # penalty cards stop here
MAX_ROWS, MAX_COLUMNS, MAX_SLOTS = 3, 6, 12  # of a layout in the open forms
MAX_PACKS = 8
MAX_CARDS = 600  # in all the packs together
MAX_HOLES = 999  # a game played to a score stops here

# The open forms' words for ending a hole, and the ending that makes the same word from `knock` or `call`.
_CLOSING_WORDS = {"closer": "er", "goes_out": "s", "went_out": "ed", "going_out": "ing", "go_out": ""}


@dataclass(frozen=True)
class Family:
    name: str  # also its folder in `engine`, and the start of its kernels' file names in `strategies`
    endings: tuple[str, ...]  # those that its games can have
    jokers_change_twos: bool  # whether a two's usual value depends on the jokers
    # Templates for `Form.say`.
    summary: str
    how_a_hole_ends: str


OPEN_CARDS = Family(
    "open",
    endings=("sudden", "final-round"),
    jokers_change_twos=True,
    summary="{rows} rows of {columns}, turned up as play goes on{numbers}.",
    how_a_hole_ends="To go out is to be the first with every card face up.",
)
HIDDEN_CARDS = Family(
    "hidden",
    endings=("final-round",),
    jokers_change_twos=False,
    summary="{slots} hidden cards and a {go_out}{powers}, for up to {most_players} players.",
    how_a_hole_ends="The player who {goes_out} ends the hole, after one more turn for each of the others.",
)


@dataclass(frozen=True)
class Form:
    title: str
    rows: int = 2
    columns: int = 2
    fewest_packs: int = 1
    players_for_each_pack: int = MAX_PLAYERS
    usual_players: int = 4
    most_players: int = MAX_PLAYERS
    deck: cards.Deck = cards.STANDARD
    hidden: bool = False  # the cards stay face down, and a player calls the end
    call: str = "knock"  # the verb for ending the hole
    defaults: Mapping[str, Any] = field(default_factory=dict)  # the defaults that differ from those of `Rules`
    folk_names: tuple[str, ...] = ()

    @property
    def slots(self) -> int:
        return self.rows * self.columns

    @property
    def is_named_for_its_size(self) -> bool:
        return self.title.endswith("-card Golf")

    @property
    def family(self) -> Family:
        return HIDDEN_CARDS if self.hidden else OPEN_CARDS

    @property
    def summary(self) -> str:
        """One sentence that says what kind of game this is."""
        sizes = {name: getattr(self, name) for name in ("rows", "columns", "slots", "most_players")}
        powers = ", with power cards" if "powers" in self.defaults else ""
        numbers = f", with cards numbered {self.deck.summary}" if self.deck.is_numbered else ""
        return self.say(self.family.summary, powers=powers, numbers=numbers, **sizes)

    def say(self, template: str, **values: object) -> str:
        """Fill in a template, in which `{closer}`, `{goes_out}` and the like stand for this game's own words."""
        terms = {
            field: self.call + ending if self.hidden else field.replace("_", " ")
            for field, ending in _CLOSING_WORDS.items()
        }
        return template.format(**terms, **values)


def _open(title: str, rows: int, columns: int, rules: Mapping[str, Any], **form: Any) -> Form:
    usual: dict[str, Any] = {"fewest_packs": 2, "deck": cards.DECKS[rules.get("cards", "standard")]} | form
    return Form(title, rows, columns, defaults={"rows": rows, "columns": columns, **rules}, **usual)


def _hidden(title: str, rules: Mapping[str, Any], **form: Any) -> Form:
    usual: dict[str, Any] = {"players_for_each_pack": 4, "most_players": MAX_HIDDEN_PLAYERS, "call": "call"} | form
    defaults = {"ending": "final-round", "pairs": "none", "call": "instead-of-drawing", **rules}
    return Form(title, hidden=True, defaults=defaults, **usual)


def _powers(**ranks: str) -> dict[str, str]:
    return {name: power.replace("_", "-") for power, names in ranks.items() for name in names.split()}


def _cabo(most_players: int, **rules: Any) -> Form:
    shared = {
        "shedding": "match",
        "closer_score": 0,
        "kamikaze": 50,
        "starter": "winner-lowest-total",
        "holes": "off",
        "play_to": 100,
    }
    powers = {"powers": _powers(peek="7 8", spy="9 10", swap="11 12")}
    return _hidden(
        "Cabo", shared | powers | rules, deck=cards.CABO, most_players=most_players, players_for_each_pack=most_players
    )


CABO_EDITIONS = {
    1: _cabo(5, closer_penalty=5, lowest_score=0, exact_total_falls="always"),
    2: _cabo(
        4,
        closer_penalty=10,
        exact_total_falls="once",
        pile_cards="face-up",
        failed_match="keep-card",
        empty_stock="ends",
    ),
}

FORMS = {
    "six": _open("six-card Golf", 2, 3, {}, fewest_packs=1, players_for_each_pack=4, folk_names=("hara-kiri",)),
    "eight": _open("eight-card Golf", 2, 4, {}),
    "nine": _open("nine-card Golf", 3, 3, {"opening_flips": 3}, folk_names=("crazy-nines",)),
    "ten": _open("ten-card Golf", 2, 5, {}),
    "play-nine": _open(
        "Play Nine",
        2,
        4,
        {
            "cards": "play-nine",
            "ending": "final-round",
            "flip_on_refuse": "must-unless-last",
            "negative_pair": "keeps",
            "four_of_a_kind": -10,
            "six_of_a_kind": -15,
            "eight_of_a_kind": -20,
            "kept_pair_bonus": "yes",
        },
        most_players=6,
    ),
    "skyjo": _open(
        "Skyjo",
        3,
        4,
        {
            "cards": "skyjo",
            "ending": "final-round",
            "flip_on_refuse": "must",
            "matched_columns": "removed",
            "closer_penalty": "double",
            "closer_tie": "beaten",
            "first_starter": "highest-showing",
            "starter": "closer",
            "empty_stock": "always",
            "holes": "off",
            "play_to": 99,
        },
        most_players=8,
    ),
    "four": _hidden("four-card Golf", {}, call="knock", folk_names=("turtle", "polish-polka", "polish-poker")),
    "cambio": _hidden(
        "Cambio",
        {
            "jokers": 2,
            "joker_value": 0,
            "powers": _powers(peek="7 8", spy="9 10", swap="J Q", look_swap="KS"),
            "shedding": "snap",
            "closer_locked": "yes",
            "closer_wins_ties": "yes",
        },
        deck=cards.CAMBIO,
    ),
    "pablo": _hidden(
        "Pablo",
        {
            "jokers": 2,
            "joker_value": -5,
            "powers": _powers(swap="7", spy="8"),
            "shedding": "match",
            "call": "after-turn",
            "closer_score": -10,
            "closer_penalty": "highest",
            "holes": "off",
            "play_to": 100,
        },
        deck=cards.PABLO,
    ),
    "cactus": _hidden(
        "Cactus", {"powers": _powers(peek="6 7 8", spy="9 10 J", swap="Q"), "call": "after-turn"}, usual_players=2
    ),
    "cabo": CABO_EDITIONS[1],
}

GAME_ALIASES = {
    f"{stem}{card}{golf}": name
    for name, form in FORMS.items()
    if form.is_named_for_its_size
    for stem in (name, str(form.slots))
    for card in ("", "-card", "-cards", "card")
    for golf in ("", "-golf")
} | {folk_name: name for name, form in FORMS.items() for folk_name in form.folk_names}
GAME_ALIASES |= dict.fromkeys(("playnine", "play-9", "play9"), "play-nine")


def form_of(game: str, edition: int) -> Form:
    return CABO_EDITIONS[edition] if game == "cabo" else FORMS[game]


@functools.lru_cache(maxsize=256)
def open_form(game: str, rows: int, columns: int, deck: str | tuple[tuple[str, int], ...]) -> Form:
    """An open form with this layout and deck, which is a name or the count of each number.

    A game that is named for its size takes the name of the new size, and says if its cards are numbered.
    """
    form, slots = FORMS[game], rows * columns
    kind = "numbered " if deck != "standard" else "open " if slots == FORMS["four"].slots else ""
    title = f"{kind}{spelled(slots)}-card Golf"
    return replace(
        form,
        title=title if form.is_named_for_its_size else form.title,
        rows=rows,
        columns=columns,
        deck=cards.DECKS[deck]
        if isinstance(deck, str)
        else cards.numbered_deck({int(n): count for n, count in deck if count}),
    )
