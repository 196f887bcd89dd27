"""The forms of Golf and its relatives, and the names that they go by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from golfstat.rules import cards
from golfstat.rules.family import HIDDEN_CARDS, OPEN_CARDS, Family

MIN_PLAYERS = 2
MAX_PLAYERS = 12
MAX_HIDDEN_PLAYERS = 8
MAX_HAND = 12  # penalty cards stop here
MAX_PACKS = 8
MAX_HOLES = 999  # a game played to a score stops here

# The open forms' words for ending a hole, and the ending that makes the same word from `knock` or `call`.
_CLOSING_WORDS = {"closer": "er", "goes_out": "s", "went_out": "ed", "going_out": "ing", "go_out": ""}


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
    def family(self) -> Family:
        return HIDDEN_CARDS if self.hidden else OPEN_CARDS

    @property
    def summary(self) -> str:
        """One sentence that says what kind of game this is."""
        sizes = {name: getattr(self, name) for name in ("rows", "columns", "slots", "most_players")}
        return self.say(self.family.summary, powers=", with power cards" if "powers" in self.defaults else "", **sizes)

    def say(self, template: str, **values: object) -> str:
        """Fill in a template, in which `{closer}`, `{goes_out}` and the like stand for this game's own words."""
        terms = {
            field: self.call + ending if self.hidden else field.replace("_", " ")
            for field, ending in _CLOSING_WORDS.items()
        }
        return template.format(**terms, **values)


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
    "six": Form("six-card Golf", columns=3, players_for_each_pack=4, folk_names=("hara-kiri",)),
    "eight": Form("eight-card Golf", columns=4, fewest_packs=2),
    "nine": Form(
        "nine-card Golf", rows=3, columns=3, fewest_packs=2, defaults={"opening_flips": 3}, folk_names=("crazy-nines",)
    ),
    "ten": Form("ten-card Golf", columns=5, fewest_packs=2),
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
    if form.title.endswith("Golf")
    for stem in (name, str(form.slots))
    for card in ("", "-card", "-cards", "card")
    for golf in ("", "-golf")
} | {folk_name: name for name, form in FORMS.items() for folk_name in form.folk_names}


def form_of(game: str, edition: int) -> Form:
    return CABO_EDITIONS[edition] if game == "cabo" else FORMS[game]
