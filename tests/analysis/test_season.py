"""Seasons are judged on holes from a source whose truth is known: equal players, or one who is better."""

import math

import numpy as np
import pytest

from golfstat.rules.model import Rules
from golfstat.seasons.season import Season
from golfstat.seasons.simulated import SheetGames, played_on
from golfstat.sheets.game import WrittenGame
from golfstat.simulation.progress import Progress
from golfstat.strategies.spec import read_spec
from tests.support.sheets import saved

RULES = Rules()
NAMES = ["Ann", "Bob", "Cy", "Di"]


def written(scores, names=NAMES, rules=RULES):
    return WrittenGame("", rules, dict(zip(names, np.asarray(scores).tolist(), strict=False)), 0)


def simulated_holes(players, games, seed, rules=RULES):
    """Scores by game, player and hole, from the engine."""
    sheet = SheetGames([written(np.ones((players, 9), int), rules=rules)], read_spec("ordinary"))
    sheet.play(games, seed, Progress())
    return next(iter(sheet._scores.values())).astype(int)


@pytest.fixture(scope="module")
def judge():
    models = {players: simulated_holes(players, 2000, seed=1).sum(axis=2) for players in (2, 3, 4)}
    return lambda games: Season.of(games, [models[len(game.scores)] for game in games], "ordinary", 1)


@pytest.fixture(scope="module")
def real():
    return simulated_holes(4, 9000, seed=2)


def claims(season):
    return season.is_clear(season.overall), season.skill_differs


@pytest.mark.parametrize(("length", "spread"), [(3, 1), (30, 1), (30, 2)])
@pytest.mark.thorough
def test_equal_players_are_told_apart_at_most_once_in_twenty(judge, real, length, spread):
    seasons = [judge(list(map(written, spread * games))) for games in real.reshape(-1, length, 4, 9)[:200]]
    assert np.mean([any(claims(season)) for season in seasons]) <= 0.05 + 2 * math.sqrt(0.05 * 0.95 / len(seasons))
    covered = [row["low"] < 0 < row["high"] for season in seasons for row in season.standings.to_dicts()]
    assert 0.93 < np.mean(covered) < 0.995


@pytest.mark.parametrize(("length", "seasons", "power"), [(30, 100, 0.85), (200, 10, 1)])
def test_a_player_who_is_three_strokes_a_hole_better_is_found(judge, real, length, seasons, power):
    """Over 270 holes the gap between two players has an error of 0.75, so a sound test misses a few leads."""
    better = (real - [[3], [0], [0], [0]]).reshape(-1, length, 4, 9)[:seasons]
    judged = [judge(list(map(written, games))) for games in better]
    assert np.mean([claims(each) == (True, True) and each.overall.leaders == ["Ann"] for each in judged]) >= power


def test_a_guests_one_good_game_does_not_hide_the_leader(judge, real):
    games = list(map(written, real[:30] - [[3], [0], [0], [0]]))
    season = judge([*games, written([[0] * 9, [14] * 9, [15] * 9], ["Guest", "Bob", "Cy"])])
    first, *_, guest = season.standings.to_dicts()
    assert (first["name"], guest["name"], guest["provisional"], guest["rank"]) == ("Ann", "Guest", True, 5)
    assert guest["against_table"] < first["against_table"] and claims(season) == (True, True)
    assert guest["high"] - guest["low"] > 4 * (first["high"] - first["low"])


def test_two_equal_leaders_are_no_clear_lead_but_a_difference_in_skill(judge, real):
    seasons = (real - [[6], [6], [0], [0]]).reshape(-1, 20, 4, 9)[:200]
    lead, skill = np.mean([claims(judge(list(map(written, games)))) for games in seasons], axis=0)
    assert lead <= 0.05 + 2 * math.sqrt(0.05 * 0.95 / len(seasons)) and skill == 1


def test_chances_are_calibrated_against_the_games_own_endings(real):
    """Games are stopped after six holes. Their chances come from other games, and are checked against their ends."""
    model, games = simulated_holes(4, 2000, seed=1), [written(scores[:, :6]) for scores in real[:2500]]
    futures = ((index, played_on(game, model)) for index, game in enumerate(games))
    season = Season.of(games, [model[..., :6].sum(axis=2)] * len(games), "ordinary", 1, futures)
    chances = np.array([[chance.value for chance in each.values()] for each in season.chances.values()])
    assert chances.sum(axis=1) == pytest.approx(1)
    totals = real[:2500].sum(axis=2)
    wins = (lowest := totals == totals.min(axis=1, keepdims=True)) / lowest.sum(axis=1, keepdims=True)

    def is_calibrated(chances):
        bands = [np.digitize(chances, [0.05, 0.2, 0.4, 0.6, 0.8]) == band for band in range(6)]
        gaps = [((wins - chances)[band].sum(), (chances * (1 - chances))[band].sum()) for band in bands]
        return all(abs(gap) < 3 * math.sqrt(variance) for gap, variance in gaps)

    assert is_calibrated(chances) and not is_calibrated(chances**1.3 / (chances**1.3).sum(axis=1, keepdims=True))


@pytest.mark.parametrize(
    ("scores", "final"),
    [([[50, 40], [60, 37]], [50, 102]), ([[50, 50, 40], [30, 30, 25]], [110, 95])],
    ids=["a total of 100 falls", "but only once"],
)
def test_a_game_to_a_score_is_played_on_until_a_total_passes_it(scores, final):
    game = written(scores, rules=Rules(game="cabo", exact_total_falls="once"))
    holes = np.array([[[10], [5]]])
    assert played_on(game, holes).tolist() == [final]


def test_the_command_gives_the_chances_of_an_unfinished_game(golfstat):
    saved([["Hole", "Ann", "Bob"], *([hole, 8, 10] for hole in range(1, 8))])
    (game,) = golfstat("sheet sheet.csv --games 2000 --seed 1 --format json").json["games"]
    ends = simulated_holes(2, 4000, seed=3)[..., :2].sum(axis=2) + np.array([56, 70])
    ann = game["chances"]["Ann"]
    assert ann["value"] == pytest.approx(np.mean(np.sign(ends[:, 1] - ends[:, 0]) + 1) / 2, abs=0.03)
    assert ann["low"] < ann["value"] < ann["high"]
    assert (
        f"Ann wins about {100 * ann['value']:.0f} games in 100"
        in golfstat("sheet sheet.csv --games 2000 --seed 1").words
    )


def test_a_long_season_with_a_strong_player_is_clear(golfstat, real):
    games = real[:140, :2] - [[5], [0]]
    rows = [[number, NAMES[at], *game[at]] for number, game in enumerate(games.tolist()) for at in (0, 1)]
    saved([["Game", "Player", *range(1, 10)], *rows])
    found = golfstat("sheet sheet.csv --games 1000 --format json").json
    assert found["leads"][-1]["clear"] and found["skill_differs"]["clear"]
    assert 0 < found["skill_differs"]["value"] < 0.01
    assert found["understood"].startswith("Read 140 games and 2 players") and "more than luck" in found["answer"]
