"""Hypothesis strategies for rules."""

from hypothesis import strategies as st

from tests.support.referee import BOXES, MOST_PLAYERS, RANKS, SHAPES, Book

strokes = st.integers(-12, 12) | st.sampled_from([-100, 100])
penalties = st.sampled_from(["none", "double", "double-plus-5", "highest", "takes-highest"])
starters = st.sampled_from(["next-player", "winner", "closer", "winner-lowest-total"])
empty_stocks = st.sampled_from(["reshuffle", "ends", "always"])
bonus = st.just("off") | st.integers(-30, 0)


own_decks = st.dictionaries(strokes.map(str), st.integers(10, 40), min_size=1, max_size=15).filter(
    lambda counts: sum(counts.values()) >= 26
)


@st.composite
def tables(draw):
    """Settings that mix all the keys, and a table size that they can deal."""
    settings = {"game": draw(st.sampled_from(list(SHAPES)))}
    if draw(st.integers(0, 2)) == 0:
        settings["rows"] = draw(st.integers(2, 3))
        settings["columns"] = draw(st.integers(2, 12 // settings["rows"]))
    if draw(st.integers(0, 2)) == 0:
        settings["cards"] = draw(st.sampled_from(["standard", *BOXES]) | own_decks)
    book, most = Book(**settings), MOST_PLAYERS.get(settings["game"], 12)
    rows, columns, pack = book.rows, book.columns, +Book(**settings, packs=1).deck(2)
    if book.cards != "standard":
        most = min(most, (pack.total() - 2) // book.slots)
    players = draw(st.integers(2, min(4, most)) | st.integers(2, most))
    tightest = (players * book.slots + 1) // pack.total() + 1
    optional = {
        "ending": st.sampled_from(["sudden", "final-round"]),
        "packs": st.just(tightest) | st.integers(tightest, min(8, 600 // pack.total())),
        "opening_flips": st.integers(0, rows * columns - 1),
        "flip_on_refuse": st.sampled_from(["none", "may", "must", "must-unless-last"]),
        "flip_instead": st.sampled_from(["yes", "no"]),
        "call": st.sampled_from(["off", "instead-of-drawing", "after-turn"]),
        "values": st.dictionaries(
            st.sampled_from([*RANKS, "*"] if book.cards == "standard" else list(pack)), strokes, max_size=3
        ),
        "joker_pair": st.sampled_from(["keeps", "cancels"]),
        "negative_pair": st.sampled_from(["keeps", "cancels"]),
        "pairs": st.sampled_from(["column", "anywhere", "none", *(["lines"] if rows == columns == 3 else [])]),
        "closer_penalty": penalties | strokes,
        "closer_tie": st.sampled_from(["safe", "beaten"]),
        "closer_score": strokes,
        "closer_bonus": strokes,
        "turn_limit": st.integers(1, 12),
        "starter": starters,
        "empty_stock": empty_stocks,
        "first_starter": st.sampled_from(["rotates", "highest-showing"]),
        "matched_columns": st.sampled_from(["stay", "removed"]),
    }
    if book.cards == "standard":
        optional |= {"jokers": st.integers(0, 4), "joker_value": strokes, "two_value": strokes}
    settings |= {key: draw(values) for key, values in optional.items() if draw(st.booleans())}
    book = Book(**settings)
    if book.opening_flips == 0:
        settings["first_starter"] = "rotates"
    if book.matched_columns == "removed":
        settings |= {"pairs": "column", "negative_pair": "cancels"}
    earns = rows == 2 and book.pairs == "column" and book.matched_columns == "stay"
    sets = {"four_of_a_kind": 2, "square": 2, "six_of_a_kind": 3, "eight_of_a_kind": 4}
    settings |= {key: draw(bonus) if earns and size <= columns else "off" for key, size in sets.items()}
    settings["kept_pair_bonus"] = draw(st.sampled_from(["yes", "no"])) if settings["square"] != "off" else "no"
    length = draw(
        st.fixed_dictionaries({"holes": st.integers(1, 4)}) | st.fixed_dictionaries({"play_to": st.integers(1, 40)})
    )
    if "play_to" in length and settings.keys() & {"values", "jokers", "two_value", "closer_score", "cards"}:
        length = {"holes": 2}  # totals might never rise
    return settings | length, players


HIDDEN = [{"game": game} for game in ("four", "cambio", "pablo", "cactus", "cabo")] + [{"game": "cabo", "edition": 2}]


@st.composite
def hidden_tables(draw):
    """A hidden-card game, with some of its rules changed, and a table size."""
    game = draw(st.sampled_from(HIDDEN))
    yes_or_no = st.sampled_from(["yes", "no"])
    optional = {
        "packs": st.just(1),
        "opening_flips": st.integers(0, 4),
        "values": st.dictionaries(st.sampled_from(["3", "7", "10"]), strokes),
        "powers": st.dictionaries(
            st.sampled_from(list("345678")), st.sampled_from(["none", "peek", "spy", "swap", "look-swap"])
        ),
        "shedding": st.sampled_from(["none", "match", "snap"]),
        "failed_match": st.sampled_from(["lose-turn", "keep-card"]),
        "pile_cards": st.sampled_from(["face-up", "face-down"]),
        "empty_stock": empty_stocks,
        "call": st.sampled_from(["instead-of-drawing", "after-turn"]),
        "closer_locked": yes_or_no,
        "closer_wins_ties": yes_or_no,
        "closer_penalty": penalties | st.just(10),
        "closer_bonus": st.integers(0, 3),
        "closer_score": st.sampled_from(["off", 0, -10]),
        "lowest_score": st.sampled_from(["off", 0]),
        "exact_total_falls": st.sampled_from(["never", "once", "always"]),
        "starter": starters,
        "turn_limit": st.integers(1, 30),
    }
    settings = game | {key: draw(values) for key, values in optional.items() if draw(st.integers(0, 2)) == 0}
    if game["game"] in ("four", "cactus") and settings.get("shedding", "none") == "none":
        settings["pairs"] = draw(st.sampled_from(["none", "column", "anywhere"]))
    if draw(st.integers(0, 2)) == 0:
        settings |= {"closer_tie": "beaten", "closer_wins_ties": "no"}
    length = {"holes": 2, "play_to": "off"}
    if "values" not in settings and draw(st.booleans()):
        length = {"holes": "off", "play_to": draw(st.integers(5, 30))}
    return settings | length, draw(st.integers(2, 4 if game["game"] == "cabo" else 8))
