"""Every rule that a table can set. `Rules` holds the defaults."""

from golfstat.rules.games import FORMS, GAME_ALIASES, MAX_PACKS
from golfstat.rules.key import Key

STROKES = (-100, 100)
BONUS = (-100, 0)

ENDING_ALIASES = {
    "sudden-death": "sudden",
    "final": "final-round",
    "finalround": "final-round",
    "last-round": "final-round",
}

KEYS = {
    key.name: key
    for key in (
        Key("game", "The layout of cards.", tuple(FORMS), aliases=GAME_ALIASES),
        Key(
            "ending",
            "When somebody goes out, the hole stops at once, or the others get one more turn each.",
            ("sudden", "final-round"),
            aliases=ENDING_ALIASES,
        ),
        Key("packs", "Packs shuffled together. auto takes enough for the table.", ("auto",), (1, MAX_PACKS)),
        Key("opening_flips", "Cards that each player turns up before play.", span=(0, 9), zero_is_off=True),
        Key(
            "flip_on_refuse",
            "Whether a player who refuses a stock card turns up a card of their own.",
            ("none", "may", "must", "must-unless-last"),
        ),
        Key("jokers", "Jokers in each pack.", span=(0, 4), zero_is_off=True),
        Key("joker_value", "What a joker scores.", span=STROKES),
        Key(
            "two_value",
            "What a two scores. auto is -2, or 2 when jokers worth -2 are in play.",
            ("auto",),
            STROKES,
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
            "Strokes added to a closer whom another player beats. double doubles a score above 0.",
            ("none", "double"),
            STROKES,
        ),
        Key("closer_bonus", "Strokes off for a closer whom nobody beats.", span=STROKES, zero_is_off=True),
        Key("turn_limit", "Turns for each player after which a hole is scored as it lies.", span=(1, 10_000)),
    )
}
