"""A random season, written in a random shape among other columns, reads back exactly or is refused."""

import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from golfstat.common.errors import InputError
from golfstat.sheets.reading import games_on
from tests.support.sheets import saved

NAMES = ["Ann", "Bob", "Zoë", "Di Lee", "May", "Ольга", "J.R.", "Player 5", "O'Neil"]
WORDS = {
    "game": ["Game", "game_id", "Match", "Game #", "Partie"],
    "date": ["Date", "played_at", "StartDate", "Datum"],
    "hole": ["Hole", "Round", "hand", "hole_no"],
    "player": ["Player", "Name", "player_name", "PlayerName"],
    "score": ["Score", "points", "Strokes"],
}


def random_season(rng):
    holes, is_one_group = rng.choice([1, 2, 3, 9]), rng.random() < 0.5
    group = rng.sample(NAMES, rng.randint(2, 4))
    tables = [group if is_one_group else rng.sample(NAMES, rng.randint(2, 4)) for _ in range(rng.randint(1, 5))]
    return holes, [
        {name: [rng.randint(-2, rng.choice([3, 25])) for _ in range(holes)] for name in names} for names in tables
    ]


def row_for_each_score(season, word, rng):
    return [
        (game, {word["player"]: name, word["hole"]: hole, word["score"]: score}, {"Running total": sum(scores[:hole])})
        for game, table in enumerate(season)
        for name, scores in table.items()
        for hole, score in enumerate(scores, start=1)
    ]


def row_for_each_player(season, word, rng):
    label = rng.choice(["Hole {}", "h{}", "Round{}", "{}", "hole_{}"])
    return [
        (game, {word["player"]: name} | {label.format(n): s for n, s in enumerate(scores, 1)}, {"Total": sum(scores)})
        for game, table in enumerate(season)
        for name, scores in table.items()
    ]


def row_for_each_hole(season, word, rng):
    is_numbered = rng.random() < 0.7
    return [
        (
            game,
            ({word["hole"]: hole} if is_numbered else {}) | dict(zip(table, scores, strict=True)),
            statistics(scores),
        )
        for game, table in enumerate(season)
        for hole, scores in enumerate(zip(*table.values(), strict=True), start=1)
    ]


def totals_by_game(season, word, rng):
    totals = [{name: sum(scores) for name, scores in table.items()} for table in season]
    return [(game, table, statistics(table.values())) for game, table in enumerate(totals)]


def totals_by_player(season, word, rng):
    return [
        (game, {word["player"]: name, "Total": sum(scores)}, {})
        for game, table in enumerate(season)
        for name, scores in table.items()
    ]


def statistics(scores):
    return {"Best": min(scores), "Sum": sum(scores)}


SHAPES = [row_for_each_score, row_for_each_player, row_for_each_hole, totals_by_game, totals_by_player]


def written(season, shape, rng, extras=True, sums=True):
    word = {role: rng.choice(words) for role, words in WORDS.items()}
    date, first_id = (
        rng.choice(["2025-03-{:02}", "3/{}/2025", "{} March 2025", "2025-03-{:02} 19:30"]),
        rng.choice([1, 5007]),
    )
    keys = rng.choice([["game"], ["date"], ["game", "date"]])
    fillers = {
        "Notes": lambda row: rng.choice(["", "close one", "Ann dealt", "best of 3", "total rout"]),
        "Venue": lambda row: rng.choice(["Home", "The Crown"]),
        "Opponent": lambda row: rng.choice(NAMES),
        "Dealer": lambda row: rng.choice(NAMES),
        "id": lambda row: row + 1,
        "row_id": lambda row: 70000 + row,
        "Ref": lambda row: f"x{rng.getrandbits(24):06x}",
        "Updated": lambda row: f"2025-06-{rng.randint(1, 28):02}",
    }
    chosen, has_sums = rng.sample(sorted(fillers), rng.randint(0, 3) * extras), rng.random() < 0.5 and sums and extras
    records = [
        {word[key]: first_id + game if key == "game" else date.format(game + 1) for key in keys}
        | cells
        | (summed if has_sums else {})
        | {extra: fillers[extra](row) for extra in chosen}
        for row, (game, cells, summed) in enumerate(shape(season, word, rng))
    ]
    header = list(dict.fromkeys(heading for record in records for heading in record))
    for extra in chosen:
        header.remove(extra)
        header.insert(rng.randint(0, len(header)), extra)
    return [header, *([record.get(heading, "") for heading in header] for record in records)]


def outcome(seed, spoil=lambda rows: rows):
    rng = random.Random(seed)
    (holes, season), shape = random_season(rng), rng.choice(SHAPES)
    try:
        games = games_on(saved(spoil(written(season, shape, rng))), {"holes": holes})
    except InputError:
        return "refused"
    is_right = [game.totals for game in games] == [{name: sum(s) for name, s in table.items()} for table in season]
    if holes > 1 and shape not in (totals_by_game, totals_by_player):
        is_right &= [game.scores for game in games] == season
    return "read" if is_right else "misread"


@settings(max_examples=500)
@given(st.integers(0, 2**32))
def test_a_season_is_never_misread(seed):
    assert outcome(seed) != "misread"


def test_few_seasons_are_refused():
    assert Counter(map(outcome, range(200)))["read"] >= 190


def test_a_lost_row_is_noticed():
    assert Counter(outcome(seed, lambda rows: rows[:-1]) for seed in range(40))["read"] == 0
