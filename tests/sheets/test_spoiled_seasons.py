"""Real games, written in every shape and then spoiled as people spoil them, never get other winners.

Run with `pytest -s` to see how often each kind of spoiled sheet is read, and how often refused.
"""

import functools
import random
from collections import Counter
from itertools import accumulate

import pytest

from golfstat.common.errors import InputError
from golfstat.sheets.copies import without_copies
from golfstat.sheets.reading import games_on
from tests.sheets.test_random_seasons import NAMES, SHAPES, totals_by_game, totals_by_player, written
from tests.support.positions import lineup
from tests.support.sheets import saved, saved_workbook

SEASONS = 150  # for each way of spoiling them
WORDS = ["Opponent", "Partner", "Team", "Dealer", "Winner", "Par", "Best", "Lead", "Club", "Jokers", "Year", "Max"]
COUNTS = ["Players", "Player count", "Rounds", "Table", "Packs", "Pelaajia", "Entry", "Turns", "Ticket", "Line"]


@functools.cache
def games_of(strategy, players):
    """Each game's scores, by player and hole."""
    (rows,) = lineup(players, strategy).play(range(1, 1001))
    return rows["score"].reshape(-1, 9, players).swapaxes(1, 2).tolist()


def true_season(rng):
    """In one season of three, the first player has one of the ten luckiest cards of 4,000 in every game."""
    strategy, names = rng.choice(["ordinary", "novice", "counter", "random"]), rng.sample(NAMES, rng.randint(2, 4))
    season = [
        dict(zip(names, game, strict=True)) for game in rng.sample(games_of(strategy, len(names)), rng.randint(1, 5))
    ]
    if rng.random() < 1 / 3:
        for game, card in zip(season, rng.sample(luckiest_cards(), 5), strict=False):
            game[names[0]] = card
    return season


@functools.cache
def luckiest_cards():
    return sorted((card for game in games_of("ordinary", 4) for card in game), key=sum)[:10]


def unspoiled(season, shape, rng):
    return [written(season, shape, rng)]


def with_text(texts):
    """One player's scores, or just one of them, are written with something else."""

    def spoil(season, shape, rng):
        name, text, is_once = rng.choice(list(season[0])), rng.choice(texts), rng.random() < 0.5
        marked = [game | {name: [Marked(score) for score in game[name]]} for game in season]
        rows = written(marked, shape, rng)
        places = [(row, at) for row in rows for at, cell in enumerate(row) if isinstance(cell, Marked)]
        for row, at in [rng.choice(places)] if is_once else places:
            row[at] = text.format(row[at])
        return [rows]

    return spoil


class Marked(int):
    """A score that can be found again in the rows, as can any sum of such scores."""

    def __radd__(self, other):
        return Marked(other + int(self))


def with_a_count(season, shape, rng):
    header, *rows = written(season, shape, rng)
    first = rng.choice([1, 101, 5007])
    value = rng.choice([lambda _: len(season[0]), lambda _: 9, lambda _: 2, lambda row: first + row])
    at = rng.randint(0, len(header))
    added = [rng.choice(COUNTS), *map(value, range(len(rows)))]
    return [[[*row[:at], cell, *row[at:]] for row, cell in zip([header, *rows], added, strict=True)]]


def with_a_word_for_a_name(season, shape, rng):
    name, word = rng.choice(list(season[0])), rng.choice(WORDS)
    season[:] = [{word if each == name else each: card for each, card in game.items()} for game in season]
    return [written(season, shape, rng, extras=False)]


def with_running_totals(season, shape, rng):
    if shape in (totals_by_game, totals_by_player):
        return [written(season, shape, rng)]
    running = [{name: list(accumulate(card)) for name, card in game.items()} for game in season]
    return [written(running, shape, rng, sums=False)]


def with_another_tab(season, shape, rng):
    rows = written(season, shape, rng)
    return rng.sample(
        [rows, rng.choice([rows, written(season, rng.choice([totals_by_game, totals_by_player]), rng)])], 2
    )


SPOILERS = {
    "a unit": with_text(["{} pts", "{}pt", "{} points"]),
    "a note": with_text(["{} (out)", "{}?", "{} - lucky", "~{}"]),
    "an error": with_text(["#N/A", "#REF!", "#VALUE!"]),
    "a count or an id": with_a_count,
    "a word for a name": with_a_word_for_a_name,
    "running totals": with_running_totals,
    "a summary or a copy": with_another_tab,
}


def outcome(seed, spoil, reader=lambda path: without_copies(games_on(path, {}))):
    rng = random.Random(seed)
    season = true_season(rng)
    tabs = spoil(season, rng.choice(SHAPES), rng)
    path = saved(tabs[0]) if len(tabs) == 1 else saved_workbook(dict(zip("AB", tabs, strict=True)), "s.xlsx")
    try:
        found = [set(game.winners) for game in reader(path)]
    except InputError as refusal:
        return (
            "refused" if any(cause in str(refusal) for cause in (" --", "Cannot read", "the error")) else str(refusal)
        )
    winners = [{name for name in game if sum(game[name]) == min(map(sum, game.values()))} for game in season]
    return "read" if found == winners else f"other winners, with seed {seed}"


def test_every_unspoiled_sheet_is_read():
    assert Counter(outcome(seed, unspoiled) for seed in range(4 * SEASONS)) == {"read": 4 * SEASONS}


@pytest.mark.parametrize("kind", SPOILERS)
@pytest.mark.thorough
def test_a_spoiled_sheet_is_read_rightly_or_refused_for_its_cause(kind):
    outcomes = Counter(outcome(seed, SPOILERS[kind]) for seed in range(SEASONS))
    print(f"\n{kind}: {outcomes['read']} read and {outcomes['refused']} refused, of {SEASONS}")
    assert outcomes.keys() <= {"read", "refused"}, outcomes


def test_a_reader_that_counts_a_copy_twice_is_caught():
    outcomes = [outcome(seed, with_another_tab, lambda path: games_on(path, {})) for seed in range(10)]
    assert any(each.startswith("other winners") for each in outcomes)
