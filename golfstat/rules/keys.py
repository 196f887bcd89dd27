"""Every rule that a table can set. `Rules` holds the defaults."""

from golfstat.rules.games import FORMS, GAME_ALIASES, MAX_PACKS
from golfstat.rules.key import ANY, Key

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
            phrases={"sudden": "the sudden ending", "final-round": "a final round"},
        ),
        Key(
            "packs",
            "Packs shuffled together. auto takes enough for the table.",
            ("auto",),
            (1, MAX_PACKS),
            phrases={"auto": "the usual packs", ANY: "{count} pack{s}"},
        ),
        Key(
            "opening_flips",
            "Cards that each player turns up, or in a hidden-card game looks at, before play.",
            span=(0, 9),
            zero_is_off=True,
            phrases={ANY: "{count} card{s} shown at the start"},
        ),
        Key(
            "flip_on_refuse",
            "Whether a player who refuses a stock card turns up a card of their own.",
            ("none", "may", "must", "must-unless-last"),
            games=OPEN,
            phrases={
                "none": "no flip after a refusal",
                "may": "an optional flip after a refusal",
                "must": "a forced flip after a refusal",
                "must-unless-last": "a forced flip of any card but the last",
            },
        ),
        Key(
            "jokers",
            "Jokers in each pack.",
            span=(0, 4),
            zero_is_off=True,
            games=_WITH_JOKERS,
            phrases={ANY: "{count} joker{s}"},
        ),
        Key(
            "joker_value",
            "What a joker scores.",
            span=STROKES,
            games=_WITH_JOKERS,
            phrases={ANY: "jokers worth {n}"},
        ),
        Key(
            "two_value",
            "What a two scores. auto is -2, or 2 with hidden cards or with jokers worth -2.",
            ("auto",),
            STROKES,
            games=_WITH_JOKERS,
            phrases={"auto": "twos at their usual value", ANY: "twos worth {n}"},
        ),
        Key(
            "values",
            "What any rank scores, as in values.K=-1. Overrides joker_value and two_value.",
            span=STROKES,
            phrases={ANY: "{cards} worth {n}"},
        ),
        Key(
            "joker_pair",
            "Whether matched jokers keep their value or cancel.",
            ("keeps", "cancels"),
            phrases={"keeps": "matched jokers keeping their value", "cancels": "matched jokers cancelling"},
        ),
        Key(
            "negative_pair",
            "The same for any other rank worth less than 0.",
            ("cancels", "keeps"),
            phrases={"keeps": "negative pairs keeping their value", "cancels": "negative pairs cancelling"},
        ),
        Key(
            "pairs",
            "Where equal ranks cancel. lines adds rows and diagonals, in nine-card Golf.",
            ("column", "anywhere", "lines", "none"),
            aliases={"columns": "column", "line": "lines"},
            phrases={
                "column": "matches in columns",
                "anywhere": "matches anywhere",
                "lines": "matches in any line",
                "none": "no matches",
            },
        ),
        Key(
            "four_of_a_kind",
            "What two cancelled columns of one rank score together.",
            ("off",),
            BONUS,
            phrases={"off": "no bonus for four of a kind", ANY: "four of a kind worth {n}"},
        ),
        Key(
            "square",
            "The same, for two such columns side by side.",
            ("off",),
            BONUS,
            phrases={"off": "no bonus for a square", ANY: "a square worth {n}"},
        ),
        Key(
            "holes",
            "Holes in a game. Setting it turns play_to off.",
            ("off",),
            (1, 99),
            phrases={ANY: "{count} hole{s}"},
        ),
        Key(
            "play_to",
            "End the game when a total goes above this. Setting it turns holes off.",
            ("off",),
            (1, 10_000),
            phrases={ANY: "a game played to {n}"},
        ),
        Key(
            "closer_penalty",
            "Strokes added to whoever ends a hole and is beaten. double doubles a score above 0, and in a game "
            "with a call, highest adds the highest hand.",
            ("none", "double", "highest"),
            STROKES,
            phrases={
                "none": "no penalty",
                0: "no penalty",
                "double": "a doubling penalty",
                "highest": "the highest hand as a penalty",
                ANY: "a penalty of {n}",
            },
        ),
        Key(
            "closer_bonus",
            "Strokes off for whoever ends a hole and is not beaten.",
            span=STROKES,
            zero_is_off=True,
            phrases={0: "no closer's bonus", ANY: "a closer's bonus of {n}"},
        ),
        Key(
            "turn_limit",
            "Turns for each player after which a hole is scored as it lies.",
            span=(1, 10_000),
            phrases={ANY: "a limit of {n} turn{s}"},
        ),
        Key(
            "edition",
            "Which edition's rules are the defaults.",
            span=(1, 2),
            games=("cabo",),
            phrases={1: "the first edition", 2: "the second edition"},
        ),
        Key(
            "powers",
            "What discarding a rank straight from the stock lets a player do, as in powers.7=peek. Other ranks keep "
            "theirs.",
            POWERS,
            aliases={"blind-swap": "swap", "look-and-swap": "look-swap"},
            games=HIDDEN,
            phrases={
                "none": "no power for {cards}",
                "look-swap": "{cards} that look and swap",
                ANY: "{cards} that {n}",
            },
        ),
        Key(
            "shedding",
            "match: one card may replace several of a rank. snap: a card may be thrown on a discard of its rank.",
            ("none", "match", "snap"),
            games=HIDDEN,
            phrases={"none": "no shedding", "match": "matching", "snap": "snapping"},
        ),
        Key(
            "failed_match",
            "What follows when the cards shown do not match.",
            ("lose-turn", "keep-card"),
            games=HIDDEN,
            phrases={"lose-turn": "a lost turn for a failed match", "keep-card": "an extra card for a failed match"},
        ),
        Key(
            "pile_cards",
            "How a card taken from the pile goes in.",
            ("face-down", "face-up"),
            games=HIDDEN,
            phrases={"face-down": "pile cards placed face down", "face-up": "pile cards placed face up"},
        ),
        Key(
            "empty_stock",
            "Whether an empty stock is made anew, once, or ends the hole.",
            ("reshuffle", "ends"),
            games=HIDDEN,
            phrases={"reshuffle": "a reshuffle", "ends": "no reshuffle"},
        ),
        Key(
            "call",
            "When a player may knock or call.",
            ("instead-of-drawing", "after-turn"),
            games=HIDDEN,
            phrases={"instead-of-drawing": "a call in place of a draw", "after-turn": "a call after a turn"},
        ),
        Key(
            "closer_locked",
            "Whether a caller's cards are safe from powers and snaps.",
            ("no", "yes"),
            aliases=_YES,
            games=HIDDEN,
            phrases={"no": "the caller's cards unprotected", "yes": "the caller's cards protected"},
        ),
        Key(
            "closer_wins_ties",
            "Whether a caller who ties takes the hole alone.",
            ("no", "yes"),
            aliases=_YES,
            games=HIDDEN,
            phrases={"no": "ties shared", "yes": "ties going to the caller"},
        ),
        Key(
            "closer_score",
            "What a caller whom nobody beats scores in place of their hand.",
            ("off",),
            STROKES,
            games=HIDDEN,
            phrases={"off": "a good call scored as the hand", ANY: "a good call scoring {n}"},
        ),
        Key(
            "lowest_score",
            "The same for the lowest hands, when no call succeeds.",
            ("off",),
            STROKES,
            games=HIDDEN,
            phrases={"off": "the lowest hand scored in full", ANY: "the lowest hand scoring {n}"},
        ),
        Key(
            "kamikaze",
            "What the others score when a hand is 12, 12, 13, 13, which scores 0.",
            ("off",),
            STROKES,
            games=("cabo",),
            phrases={"off": "no kamikaze", ANY: "a kamikaze costing {n}"},
        ),
        Key(
            "exact_total_falls",
            "Whether a total of exactly play_to falls by half.",
            ("never", "once", "always"),
            games=HIDDEN,
            phrases={
                "never": "an exact total never halved",
                "once": "an exact total halved once",
                "always": "an exact total always halved",
            },
        ),
        Key(
            "starter",
            "Who moves first after the first hole.",
            ("next-player", "winner"),
            games=HIDDEN,
            phrases={"next-player": "the start moving round", "winner": "the winner starting"},
        ),
    )
}
