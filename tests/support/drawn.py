"""Hypothesis strategies for rules."""

from hypothesis import strategies as st

from tests.support.referee import RANKS, SHAPES

strokes = st.integers(-12, 12) | st.sampled_from([-100, 100])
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
        "jokers": st.integers(0, 4),
        "joker_value": strokes,
        "two_value": strokes,
        "values": st.dictionaries(st.sampled_from([*RANKS, "*"]), strokes, max_size=3),
        "joker_pair": st.sampled_from(["keeps", "cancels"]),
        "negative_pair": st.sampled_from(["keeps", "cancels"]),
        "pairs": st.sampled_from(["column", "anywhere", "none", *(["lines"] if game == "nine" else [])]),
        "closer_penalty": st.just("double") | strokes,
        "closer_bonus": strokes,
        "turn_limit": st.integers(1, 12),
    }
    settings = {"game": game} | {key: draw(values) for key, values in optional.items() if draw(st.booleans())}
    if rows == 2 and settings.get("pairs", "column") == "column":
        settings |= {"four_of_a_kind": draw(bonus), "square": draw(bonus)}
    length = draw(
        st.fixed_dictionaries({"holes": st.integers(1, 4)}) | st.fixed_dictionaries({"play_to": st.integers(1, 40)})
    )
    if "play_to" in length and (settings.get("values") or settings.get("jokers") or "two_value" in settings):
        length = {"holes": 2}  # totals might never rise
    return settings | length, players
