"""Hypothesis strategies for rules."""

from hypothesis import strategies as st

from tests.support.referee import RANKS, SHAPES

strokes = st.integers(-12, 12) | st.sampled_from([-100, 100])
penalties = st.sampled_from(["none", "double", "double-plus-5", "highest", "takes-highest"])
starters = st.sampled_from(["next-player", "winner", "closer", "winner-lowest-total"])
empty_stocks = st.sampled_from(["reshuffle", "ends", "always"])
bonus = st.just("off") | st.integers(-30, 0)


@st.composite
def tables(draw):
    """Settings that mix all the keys, and a table size that they can deal."""
    game = draw(st.sampled_from(list(SHAPES)))
    rows, columns = SHAPES[game]
    players = draw(st.integers(2, 4) | st.integers(2, 12))
    tightest = (players * rows * columns + 1) // 52 + 1
    optional = {
        "ending": st.sampled_from(["sudden", "final-round"]),
        "packs": st.just(tightest) | st.integers(tightest, 8),
        "opening_flips": st.integers(0, rows * columns - 1),
        "flip_on_refuse": st.sampled_from(["none", "may", "must", "must-unless-last"]),
        "flip_instead": st.sampled_from(["yes", "no"]),
        "call": st.sampled_from(["off", "instead-of-drawing", "after-turn"]),
        "jokers": st.integers(0, 4),
        "joker_value": strokes,
        "two_value": strokes,
        "values": st.dictionaries(st.sampled_from([*RANKS, "*"]), strokes, max_size=3),
        "joker_pair": st.sampled_from(["keeps", "cancels"]),
        "negative_pair": st.sampled_from(["keeps", "cancels"]),
        "pairs": st.sampled_from(["column", "anywhere", "none", *(["lines"] if game == "nine" else [])]),
        "closer_penalty": penalties | strokes,
        "closer_tie": st.sampled_from(["safe", "beaten"]),
        "closer_score": strokes,
        "closer_bonus": strokes,
        "turn_limit": st.integers(1, 12),
        "starter": starters,
        "empty_stock": empty_stocks,
    }
    settings = {"game": game} | {key: draw(values) for key, values in optional.items() if draw(st.booleans())}
    if rows == 2 and settings.get("pairs", "column") == "column":
        settings |= {"four_of_a_kind": draw(bonus), "square": draw(bonus)}
    length = draw(
        st.fixed_dictionaries({"holes": st.integers(1, 4)}) | st.fixed_dictionaries({"play_to": st.integers(1, 40)})
    )
    if "play_to" in length and (
        settings.get("values") or settings.get("jokers") or "two_value" in settings or "closer_score" in settings
    ):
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
