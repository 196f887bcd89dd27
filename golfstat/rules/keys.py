"""Every rule that a table can set. `Rules` holds the defaults."""

from golfstat.rules.games import FORMS, GAME_ALIASES, MAX_PACKS
from golfstat.rules.key import Key

STROKES = (-100, 100)
BONUS = (-100, 0)

OPEN = tuple(name for name, form in FORMS.items() if not form.hidden)
HIDDEN = tuple(name for name, form in FORMS.items() if form.hidden)
_WITH_JOKERS = tuple(name for name, form in FORMS.items() if "*" in form.deck.names)
_YES = {"true": "yes", "on": "yes"}

POWERS = ("none", "peek", "spy", "swap", "look-swap")
TABLES = ("values", "powers")  # keys that are set rank by rank

ENDING_ALIASES = {
    "sudden-death": "sudden",
    "final": "final-round",
    "finalround": "final-round",
    "last-round": "final-round",
}

KEYS = {
    key.name: key
    for key in (
        Key("game", "The game.", tuple(FORMS), aliases=GAME_ALIASES),
        Key(
            "ending",
            "When somebody goes out, the hole stops at once, or the others get one more turn each.",
            ("sudden", "final-round"),
            aliases=ENDING_ALIASES,
        ),
        Key("packs", "Packs shuffled together. auto takes enough for the table.", ("auto",), (1, MAX_PACKS)),
        Key(
            "opening_flips",
            "Cards that each player turns up, or in a hidden-card game looks at, before play.",
            span=(0, 9),
            zero_is_off=True,
        ),
        Key(
            "flip_on_refuse",
            "Whether a player who refuses a stock card turns up a card of their own.",
            ("none", "may", "must", "must-unless-last"),
            games=OPEN,
        ),
        Key("jokers", "Jokers in each pack.", span=(0, 4), zero_is_off=True, games=_WITH_JOKERS),
        Key("joker_value", "What a joker scores.", span=STROKES, games=_WITH_JOKERS),
        Key(
            "two_value",
            "What a two scores. auto is -2, or 2 with hidden cards or with jokers worth -2.",
            ("auto",),
            STROKES,
            games=_WITH_JOKERS,
        ),
        Key(
            "values",
            "What any rank scores, as in values.K=-1. Overrides joker_value and two_value.",
            span=STROKES,
        ),
        Key("joker_pair", "Whether matched jokers keep their value or cancel.", ("keeps", "cancels")),
        Key("negative_pair", "The same for any other rank worth less than 0.", ("cancels", "keeps")),
        Key(
            "pairs",
            "Where equal ranks cancel. lines adds rows and diagonals, in nine-card Golf.",
            ("column", "anywhere", "lines", "none"),
            aliases={"columns": "column", "line": "lines"},
        ),
        Key("four_of_a_kind", "What two cancelled columns of one rank score together.", ("off",), BONUS),
        Key("square", "The same, for two such columns side by side.", ("off",), BONUS),
        Key("holes", "Holes in a game. Setting it turns play_to off.", ("off",), (1, 99)),
        Key(
            "play_to",
            "End the game when a total goes above this. Setting it turns holes off.",
            ("off",),
            (1, 10_000),
        ),
        Key(
            "closer_penalty",
            "Strokes added to a closer whom another player beats. double doubles a score above 0, and in a game "
            "with a call, highest adds the highest hand.",
            ("none", "double", "highest"),
            STROKES,
        ),
        Key("closer_bonus", "Strokes off for a closer whom nobody beats.", span=STROKES, zero_is_off=True),
        Key("turn_limit", "Turns for each player after which a hole is scored as it lies.", span=(1, 10_000)),
        Key("edition", "Which edition's rules are the defaults.", span=(1, 2), games=("cabo",)),
        Key(
            "powers",
            "What discarding a rank straight from the stock lets a player do, as in powers.7=peek. Other ranks keep "
            "theirs.",
            POWERS,
            aliases={"blind-swap": "swap", "look-and-swap": "look-swap"},
            games=HIDDEN,
        ),
        Key(
            "shedding",
            "match: one card may replace several of a rank. snap: a card may be thrown on a discard of its rank.",
            ("none", "match", "snap"),
            games=HIDDEN,
        ),
        Key(
            "failed_match", "What follows when the cards shown do not match.", ("lose-turn", "keep-card"), games=HIDDEN
        ),
        Key("pile_cards", "How a card taken from the pile goes in.", ("face-down", "face-up"), games=HIDDEN),
        Key(
            "empty_stock",
            "Whether an empty stock is made anew, once, or ends the hole.",
            ("reshuffle", "ends"),
            games=HIDDEN,
        ),
        Key("call", "When a player may knock or call.", ("instead-of-drawing", "after-turn"), games=HIDDEN),
        Key(
            "closer_locked",
            "Whether a caller's cards are safe from powers and snaps.",
            ("no", "yes"),
            aliases=_YES,
            games=HIDDEN,
        ),
        Key(
            "closer_wins_ties",
            "Whether a caller who ties takes the hole alone.",
            ("no", "yes"),
            aliases=_YES,
            games=HIDDEN,
        ),
        Key(
            "closer_score",
            "What a caller whom nobody beats scores in place of their hand.",
            ("off",),
            STROKES,
            games=HIDDEN,
        ),
        Key("lowest_score", "The same for the lowest hands, when no call succeeds.", ("off",), STROKES, games=HIDDEN),
        Key(
            "kamikaze",
            "What the others score when a hand is 12, 12, 13, 13, which scores 0.",
            ("off",),
            STROKES,
            games=("cabo",),
        ),
        Key(
            "exact_total_falls",
            "Whether a total of exactly play_to falls by half.",
            ("never", "once", "always"),
            games=HIDDEN,
        ),
        Key("starter", "Who moves first after the first hole.", ("next-player", "winner"), games=HIDDEN),
    )
}
