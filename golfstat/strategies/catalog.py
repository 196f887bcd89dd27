"""The built-in strategies: their names, how they play, and their parameters."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from golfstat.rules.games import Form
from golfstat.rules.key_types import ANY, Key, Value
from golfstat.rules.keys import HIDDEN, OPEN, POWERS, STROKES
from golfstat.strategies.tips.definitions import TIP_KEYS

_OPEN_HABITS = {
    key.name: key
    for key in (
        Key(
            "opening",
            "Turn up one card in each column, or whole columns.",
            ("spread", "stacked"),
            phrases={"spread": "opening different columns", "stacked": "opening one column"},
        ),
        Key(
            "wait",
            "How long to hope for a pair. until-close stops once an opponent is down to one face-down card.",
            ("until-close", "never", "always"),
            phrases={
                "until-close": "waiting for a pair until late",
                "never": "never waiting for a pair",
                "always": "always waiting for a pair",
            },
        ),
        Key(
            "deny",
            "When to keep good cards from the next player.",
            ("heads-up", "never", "always"),
            phrases={
                "heads-up": "holding cards back only heads-up",
                "never": "never holding a card back",
                "always": "holding cards back from the next player",
            },
        ),
        Key(
            "lead",
            "The lead, in strokes, that it wants before going out. Below 0 it will go out that far behind. off "
            "goes out at the first chance, and never does not go out.",
            ("off", "never"),
            STROKES,
            fractions=True,
            phrases={
                "off": "going out at the first chance",
                "never": "never going out",
                ANY: "going out on a lead of {n} or more",
            },
            noun="the lead needed to go out",
        ),
        Key(
            "hope",
            "The share of a lone card's value that it expects to cancel.",
            span=(0, 1),
            fractions=True,
            phrases={ANY: "putting a pair's chance at {n}"},
            noun="the hope of a pair",
        ),
        Key(
            "cover_bonus",
            "Strokes it would give to cover a face-down card.",
            span=STROKES,
            fractions=True,
            phrases={ANY: "valuing a cover at {n}"},
            noun="the value put on covering a card",
        ),
        Key(
            "pair_bonus",
            "Extra strokes it would give for a pair, while it hopes.",
            span=STROKES,
            fractions=True,
            phrases={ANY: "valuing a pair at {n} extra"},
            noun="the extra value put on a pair",
        ),
        Key(
            "denial",
            "The share of the next player's gain that it counts as a loss.",
            span=(0, 2),
            fractions=True,
            phrases={ANY: "weighing the next player's gain by {n}"},
            noun="the weight put on the next player's gain",
        ),
        Key(
            "cover",
            "A card of this value or less is never refused if it may cover a card. Higher cards still cover for a "
            "gain. auto is 5 with the usual deck.",
            ("auto", "off"),
            STROKES,
            phrases={
                "auto": "covering with any low card",
                "off": "covering only for a gain",
                ANY: "never refusing a card of {n} or less",
            },
            noun="the highest card never to refuse",
            caveat="the setting is only a floor: higher cards cover too, if they gain",
        ),
        Key(
            "cover_limit",
            "A card above this value covers a face-down one only to make a match.",
            ("off",),
            STROKES,
            phrases={"off": "covering with any card", ANY: "covering only with {n} or less"},
            noun="the highest card to cover with",
        ),
    )
}

PARAMETERS = {name: replace(key, games=OPEN) for name, key in _OPEN_HABITS.items()} | {
    "knock": Key(
        "knock",
        "Where players may knock, the highest expected hand on which it does. auto weighs the table and the rules each "
        "time, own-hand looks at its own cards alone, and early is any hand no worse than an average deal.",
        ("auto", "own-hand", "early", "never"),
        STROKES,
        fractions=True,
        phrases={
            "auto": "knocking by judgement",
            "own-hand": "knocking on its own hand alone",
            "early": "knocking early",
            "never": "never knocking",
            ANY: "knocking on {n} or less",
        },
        noun="the highest hand to knock on",
    ),
    "weights": Key(
        "weights",
        "A player made by 'golfstat train'.",
        ("shipped",),
        is_path=True,
        phrases={ANY: "trained as in {n}"},
    ),
    "rollouts": Key(
        "rollouts",
        "How many times it plays the hole out for each decision.",
        span=(8, 100_000),
        phrases={ANY: "using {n} rollouts"},
        noun="the number of rollouts",
    ),
    "over": Key(
        "over",
        "Who plays those holes out.",
        ("ordinary", "expert", "counter"),
        phrases={ANY: "searching with {n} players"},
    ),
    "ignores": Key(
        "ignores",
        "A power that it never uses.",
        (*POWERS, "all"),
        games=HIDDEN,
        phrases={"none": "using every power", "all": "using no powers", ANY: "never using the {n}"},
    ),
    "memory": Key(
        "memory",
        "With hidden cards, the chance of still knowing a card one round later.",
        span=(0, 1),
        fractions=True,
        games=HIDDEN,
        phrases={ANY: "remembering at a rate of {n}"},
        noun="the chance of remembering a card",
    ),
    "slips": Key(
        "slips",
        "The chance that it draws, or places a card, at random and without thinking.",
        span=(0, 1),
        fractions=True,
        phrases={ANY: "slipping at a rate of {n}"},
        noun="the chance of a slip",
    ),
    **TIP_KEYS,
}


@dataclass(frozen=True)
class BuiltinStrategy:
    summary: str
    module: str  # its folder, whose `open_cards` and `hidden_cards` each have `bot(rules, players, parameters)`
    defaults: Mapping[str, Value] = field(default_factory=dict)
    with_hidden_cards: str = ""  # how it plays the hidden-card games, if that differs
    version: int = 1  # raise it whenever the same parameters would play differently
    noun: str = ""  # what one such player is called, if not `NAME player`

    def summary_in(self, form: Form) -> str:
        """How it plays this game."""
        return (form.hidden and self.with_hidden_cards) or self.summary


# fitting/fit_ordinary.py gives the fractions here, and the racer's.
_ORDINARY: dict[str, Value] = {
    "opening": "spread",
    "wait": "until-close",
    "deny": "heads-up",
    "lead": -2.879,
    "hope": 0.509,
    "cover_bonus": 2.172,
    "pair_bonus": 1.353,
    "denial": 0.551,
    "cover": "auto",
    "cover_limit": "off",
    "knock": "auto",
    "memory": 1,
    "ignores": "none",
    "slips": 0,
}
_NOVICE: dict[str, Value] = _ORDINARY | {
    "wait": "never",
    "deny": "never",
    "lead": "off",
    "knock": "own-hand",
    "memory": 0.9,
    "slips": 0.1,
}

# What the two dull players change in `ordinary`.
RACING: dict[str, Value] = {"knock": "early", "lead": "off", "cover_bonus": 8.191}
STALLING: dict[str, Value] = {"knock": "never", "lead": "never"}

LEVELS = ("novice", "ordinary", "expert")  # the strategies that stand for people, from the weakest

STRATEGIES = {
    "ordinary": BuiltinStrategy(
        "A sensible player at a kitchen table. It puts each card where it helps most, waits for pairs "
        "until somebody is close to going out, and does not go out when far behind. It counts no cards. "
        "Its numbers were fitted to some figures of a published study.",
        "heuristic",
        _ORDINARY,
        "It replaces its worst card, uses any powers, keeps matches where it can shed them, and knocks when it is "
        "likely enough to be lowest.",
    ),
    "novice": BuiltinStrategy(
        "A model of a beginner, not a record of people. It does not wait for pairs, ignores the other players, and "
        "now and then makes a move without thinking.",
        "heuristic",
        _NOVICE,
        "A model of a beginner, not a record of people. It forgets cards, knocks on its own hand alone, and now and "
        "then makes a move without thinking.",
        noun="novice",
    ),
    "racer": BuiltinStrategy(
        "The ordinary player in a hurry: it covers face-down cards with almost anything, "
        "and goes out at the first chance.",
        "heuristic",
        _ORDINARY | RACING,
        "The ordinary player in a hurry: it knocks on any hand no worse than an average deal.",
        noun="racer",
    ),
    "staller": BuiltinStrategy(
        "The ordinary player who never goes out or knocks, and leaves that to the others.",
        "heuristic",
        _ORDINARY | STALLING,
        "The ordinary player who never knocks, and leaves that to the others.",
        noun="staller",
    ),
    "counter": BuiltinStrategy(
        "Counts every card, and puts each where it most lowers its expected score. It looks one move ahead and "
        "ignores the other players, so it is in no hurry. The fixed baseline for strength.",
        "counting",
        with_hidden_cards="It counts the cards seen, uses no powers, and knocks when it expects to be lowest.",
    ),
    "search": BuiltinStrategy(
        "Plays each move out many times on guesses at the unseen cards, and picks the best. It needs no training and "
        "plays any rules, but is slow.",
        "search",
        {"rollouts": 512, "over": "ordinary"},
    ),
    "expert": BuiltinStrategy(
        "A small network that taught itself by self-play, and counts cards. It plays any game and house rules: "
        "where it does not ship, it learns the table on first use.",
        "neural",
        {"weights": "shipped"},
        "A small network that taught itself by self-play. It forgets no card, and infers the others' from what they "
        "kept and refused. Where it does not ship, it learns the table on first use.",
        noun="expert",
    ),
    "tips": BuiltinStrategy(
        "Follows the tips that its parameters name, and counts no cards. 'golfstat guide' finds the best for a table.",
        "tips",
        dict.fromkeys(TIP_KEYS, "off"),
        version=2,
    ),
    "random": BuiltinStrategy(
        "Tosses a coin between the pile and the stock, and makes any legal move with the card.", "random"
    ),
}
