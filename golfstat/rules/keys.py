"""Every rule that a table can set, each declared once: its type, default, meaning, range and wording."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field

from golfstat.rules.cards import JOKER, MAX_KINDS, STANDARD
from golfstat.rules.games import (
    FORMS,
    GAME_ALIASES,
    MAX_COLUMNS,
    MAX_PACKS,
    MAX_ROWS,
    MAX_SLOTS,
    Form,
    form_of,
    open_form,
)
from golfstat.rules.key_types import ANY, Key

STROKES = (-100, 100)
BONUS = (-100, 0)

OPEN = tuple(name for name, form in FORMS.items() if not form.hidden)
HIDDEN = tuple(name for name, form in FORMS.items() if form.hidden)
_WITH_JOKERS = tuple(name for name, form in FORMS.items() if not (form.hidden and form.deck.is_numbered))
_YES = {"true": "yes", "on": "yes"}

POWERS = ("none", "peek", "spy", "swap", "look-swap")
TABLES = ("values", "powers")  # keys that are set rank by rank
COLUMNS_IN_A_SET = {"four_of_a_kind": 2, "square": 2, "six_of_a_kind": 3, "eight_of_a_kind": 4}  # by bonus

ENDING_ALIASES = {
    "sudden-death": "sudden",
    "final": "final-round",
    "finalround": "final-round",
    "last-round": "final-round",
}


def _rule(default: object, meaning: str, **details: Any) -> Any:
    """A field of `RuleFields`. `details` are those of a `Key`, whose words are by default the type's literals."""
    field: Any = Field(default)
    field.metadata.append({"meaning": meaning, **details})
    return field


class RuleFields(BaseModel):
    """The defaults are six-card Golf's. Each form in `games` lays its own over them."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str = _rule("six", "The game.", words=tuple(FORMS), aliases=GAME_ALIASES)
    ending: Literal["sudden", "final-round"] = _rule(
        "sudden",
        "When somebody goes out, the hole stops at once, or the others get one more turn each.",
        aliases=ENDING_ALIASES,
        phrases={"sudden": "the sudden ending", "final-round": "a final round"},
    )
    rows: int = _rule(
        2,
        f"Rows in a layout, which holds up to {MAX_SLOTS} cards. A column cancels when all its cards match.",
        span=(2, MAX_ROWS),
        games=OPEN,
        phrases={ANY: "{count} rows"},
    )
    columns: int = _rule(3, "Columns in a layout.", span=(2, MAX_COLUMNS), games=OPEN, phrases={ANY: "{count} columns"})
    cards: Literal["standard", "play-nine", "skyjo"] | Mapping[str, int] = _rule(
        "standard",
        f"The pack. For your own, give a rules file a [cards] table: how many of each number, up to {MAX_KINDS} kinds.",
        aliases={"playnine": "play-nine", "play-9": "play-nine"},
        games=OPEN,
        phrases={
            "standard": "standard cards",
            "play-nine": "Play Nine's cards",
            "skyjo": "Skyjo's cards",
        },
    )
    packs: int | Literal["auto"] = _rule(
        "auto",
        "Packs shuffled together. auto takes enough standard packs for the table, or one of any other.",
        span=(1, MAX_PACKS),
        phrases={"auto": "the usual packs", ANY: "{count} pack{s}"},
    )
    opening_flips: int = _rule(
        2,
        "Cards that each player turns up, or in a hidden-card game looks at, before play.",
        span=(0, MAX_SLOTS - 1),
        zero_is_off=True,
        phrases={ANY: "{count} card{s} shown at the start"},
    )
    flip_on_refuse: Literal["none", "may", "must", "must-unless-last"] = _rule(
        "none",
        "Whether a player who refuses a stock card turns up a card of their own.",
        games=OPEN,
        phrases={
            "none": "no flip after a refusal",
            "may": "an optional flip after a refusal",
            "must": "a forced flip after a refusal",
            "must-unless-last": "a forced flip of any card but the last",
        },
    )
    flip_instead: Literal["no", "yes"] = _rule(
        "no",
        "Whether a turn may be spent only turning up one card, with no draw.",
        aliases=_YES,
        games=OPEN,
        phrases={"no": "no flip in place of a draw", "yes": "a flip allowed in place of a draw"},
    )
    jokers: int = _rule(
        0, "Jokers in each pack.", span=(0, 4), zero_is_off=True, games=_WITH_JOKERS, phrases={ANY: "{count} joker{s}"}
    )
    joker_value: int = _rule(
        STANDARD.values[JOKER],
        "What a joker scores.",
        span=STROKES,
        games=_WITH_JOKERS,
        phrases={ANY: "jokers worth {n}"},
    )
    two_value: int | Literal["auto"] = _rule(
        "auto",
        "What a two scores. auto is -2, or 2 with hidden cards or with jokers worth -2.",
        span=STROKES,
        games=_WITH_JOKERS,
        phrases={"auto": "twos at their usual value", ANY: "twos worth {n}"},
    )
    values: Mapping[str, int] = _rule(
        {},
        "What any rank scores, as in values.K=-1. Overrides joker_value and two_value.",
        span=STROKES,
        phrases={ANY: "{cards} worth {n}"},
    )
    joker_pair: Literal["keeps", "cancels"] = _rule(
        "keeps",
        "Whether matched jokers keep their value or cancel.",
        phrases={"keeps": "matched jokers keeping their value", "cancels": "matched jokers cancelling"},
    )
    negative_pair: Literal["cancels", "keeps"] = _rule(
        "cancels",
        "The same for any other rank worth less than 0.",
        phrases={"keeps": "negative pairs keeping their value", "cancels": "negative pairs cancelling"},
    )
    pairs: Literal["column", "anywhere", "lines", "none"] = _rule(
        "column",
        "Where equal ranks cancel. lines adds rows and diagonals, in nine-card Golf.",
        aliases={"columns": "column", "line": "lines"},
        phrases={
            "column": "matches in columns",
            "anywhere": "matches anywhere",
            "lines": "matches in any line",
            "none": "no matches",
        },
    )
    matched_columns: Literal["stay", "removed"] = _rule(
        "stay",
        "Whether a face-up matched column leaves the layout for the pile. It then scores 0, whatever its rank.",
        aliases={"remove": "removed", "stays": "stay"},
        games=OPEN,
        phrases={"stay": "matched columns staying", "removed": "matched columns removed"},
    )
    four_of_a_kind: int | Literal["off"] = _rule(
        "off",
        "What two cancelled columns of one rank score together.",
        span=BONUS,
        phrases={"off": "no bonus for four of a kind", ANY: "four of a kind worth {n}"},
    )
    square: int | Literal["off"] = _rule(
        "off",
        "The same, for two such columns side by side.",
        span=BONUS,
        phrases={"off": "no bonus for a square", ANY: "a square worth {n}"},
    )
    six_of_a_kind: int | Literal["off"] = _rule(
        "off",
        "What three cancelled columns of one rank score together.",
        span=BONUS,
        games=OPEN,
        phrases={"off": "no bonus for six of a kind", ANY: "six of a kind worth {n}"},
    )
    eight_of_a_kind: int | Literal["off"] = _rule(
        "off",
        "What four cancelled columns of one rank score together.",
        span=BONUS,
        games=OPEN,
        phrases={"off": "no bonus for eight of a kind", ANY: "eight of a kind worth {n}"},
    )
    kept_pair_bonus: Literal["no", "yes"] = _rule(
        "no",
        "Whether matched columns that keep their value earn those bonuses too.",
        aliases=_YES,
        games=OPEN,
        phrases={"no": "no bonus for kept pairs", "yes": "kept pairs earning the bonus"},
    )
    holes: int | Literal["off"] = _rule(
        9, "Holes in a game. Setting it turns play_to off.", span=(1, 99), phrases={ANY: "{count} hole{s}"}
    )
    play_to: int | Literal["off"] = _rule(
        "off",
        "End the game when a total goes above this. Setting it turns holes off.",
        span=(1, 10_000),
        phrases={ANY: "a game played to {n}"},
    )
    closer_penalty: int | Literal["none", "double", "double-plus-5", "highest", "takes-highest"] = _rule(
        "none",
        "Strokes added to whoever ends a hole and is beaten. double doubles a score above 0, and double-plus-5 then "
        "adds 5. highest adds the table's highest score, and takes-highest scores that in place of their own.",
        span=STROKES,
        phrases={
            "none": "no penalty",
            0: "no penalty",
            "double": "a doubling penalty",
            "double-plus-5": "a penalty of double plus 5",
            "highest": "the highest hand as a penalty",
            "takes-highest": "a beaten closer taking the highest score",
            ANY: "a penalty of {n}",
        },
    )
    closer_tie: Literal["safe", "beaten"] = _rule(
        "safe",
        "Whether a closer who ties for the lowest score counts as beaten, for the penalty and the bonus.",
        phrases={"safe": "a tied closer safe", "beaten": "a tied closer counted as beaten"},
    )
    closer_bonus: int = _rule(
        0,
        "Strokes off for whoever ends a hole and is not beaten.",
        span=STROKES,
        zero_is_off=True,
        phrases={0: "no closer's bonus", ANY: "a closer's bonus of {n}"},
    )
    turn_limit: int = _rule(
        200,
        "Turns for each player after which a hole is scored as it lies.",
        span=(1, 10_000),
        phrases={ANY: "a limit of {n} turn{s}"},
    )
    edition: int = _rule(
        1,
        "Which edition's rules are the defaults.",
        span=(1, 2),
        games=("cabo",),
        phrases={1: "the first edition", 2: "the second edition"},
    )
    powers: Mapping[str, str] = _rule(
        {},
        "What discarding a rank straight from the stock lets a player do, as in powers.7=peek. Other ranks keep "
        "theirs.",
        words=POWERS,
        aliases={"blind-swap": "swap", "look-and-swap": "look-swap"},
        games=HIDDEN,
        phrases={
            "none": "no power for {cards}",
            "look-swap": "{cards} that look and swap",
            ANY: "{cards} that {n}",
        },
    )
    shedding: Literal["none", "match", "snap"] = _rule(
        "none",
        "match: one card may replace several of a rank. snap: a card may be thrown on a discard of its rank.",
        games=HIDDEN,
        phrases={"none": "no shedding", "match": "matching", "snap": "snapping"},
    )
    failed_match: Literal["lose-turn", "keep-card"] = _rule(
        "lose-turn",
        "What follows when the cards shown do not match.",
        games=HIDDEN,
        phrases={"lose-turn": "a lost turn for a failed match", "keep-card": "an extra card for a failed match"},
    )
    pile_cards: Literal["face-down", "face-up"] = _rule(
        "face-down",
        "How a card taken from the pile goes in.",
        games=HIDDEN,
        phrases={"face-down": "pile cards placed face down", "face-up": "pile cards placed face up"},
    )
    empty_stock: Literal["reshuffle", "ends", "always"] = _rule(
        "reshuffle",
        "Whether the pile is shuffled into an empty stock once, never (ends) or always. Otherwise the hole ends.",
        phrases={"reshuffle": "a reshuffle", "ends": "no reshuffle", "always": "a reshuffle every time"},
    )
    call: Literal["off", "instead-of-drawing", "after-turn"] = _rule(
        "off",
        "When a player may knock or call, and so end the hole with cards still face down.",
        phrases={
            "off": "no knocking",
            "instead-of-drawing": "a knock in place of a draw",
            "after-turn": "a knock after a turn",
        },
    )
    closer_locked: Literal["no", "yes"] = _rule(
        "no",
        "Whether a caller's cards are safe from powers and snaps.",
        aliases=_YES,
        games=HIDDEN,
        phrases={"no": "the caller's cards unprotected", "yes": "the caller's cards protected"},
    )
    closer_wins_ties: Literal["no", "yes"] = _rule(
        "no",
        "Whether a caller who ties takes the hole alone.",
        aliases=_YES,
        games=HIDDEN,
        phrases={"no": "ties shared", "yes": "ties going to the caller"},
    )
    closer_score: int | Literal["off"] = _rule(
        "off",
        "What a closer whom nobody beats scores in place of their cards.",
        span=STROKES,
        phrases={"off": "an unbeaten closer scoring their cards", ANY: "an unbeaten closer scoring {n}"},
    )
    lowest_score: int | Literal["off"] = _rule(
        "off",
        "The same for the lowest hands, when no call succeeds.",
        span=STROKES,
        games=HIDDEN,
        phrases={"off": "the lowest hand scored in full", ANY: "the lowest hand scoring {n}"},
    )
    kamikaze: int | Literal["off"] = _rule(
        "off",
        "What the others score when a hand is 12, 12, 13, 13, which scores 0.",
        span=STROKES,
        games=("cabo",),
        phrases={"off": "no kamikaze", ANY: "a kamikaze costing {n}"},
    )
    exact_total_falls: Literal["never", "once", "always"] = _rule(
        "never",
        "Whether a total of exactly play_to falls by half.",
        games=HIDDEN,
        phrases={
            "never": "an exact total never halved",
            "once": "an exact total halved once",
            "always": "an exact total always halved",
        },
    )
    starter: Literal["next-player", "winner", "closer", "winner-lowest-total"] = _rule(
        "next-player",
        "Who moves first after the first hole. Of tied winners it is the earliest seat, or with winner-lowest-total "
        "the lowest total. With no closer it is the next player.",
        phrases={
            "next-player": "the start moving round",
            "winner": "the winner starting",
            "closer": "the closer starting",
            "winner-lowest-total": "the winner starting, and a tie going to the lower total",
        },
    )

    first_starter: Literal["rotates", "highest-showing"] = _rule(
        "rotates",
        "Who moves first in a game's first hole: each player in turn, or whoever shows the highest sum after the "
        "opening flips.",
        games=OPEN,
        phrases={
            "rotates": "each player starting a game in turn",
            "highest-showing": "the highest cards starting the game",
        },
    )

    @property
    def form(self) -> Form:
        if self.game in HIDDEN:
            return form_of(self.game, self.edition)
        deck = self.cards if isinstance(self.cards, str) else tuple(self.cards.items())
        return open_form(self.game, self.rows, self.columns, deck)

    @property
    def set_bonuses(self) -> dict[str, int]:
        """The bonuses for several matched columns of one rank that are not off, by key."""
        return {key: bonus for key in COLUMNS_IN_A_SET if (bonus := getattr(self, key)) != "off"}


def _literals(annotation: object) -> Iterator[str]:
    for part in get_args(annotation):
        yield from [part] if get_origin(annotation) is Literal else _literals(part)


KEYS = {
    name: Key(name, **{"words": tuple(_literals(field.annotation)), **field.metadata[0]})
    for name, field in RuleFields.model_fields.items()
}
