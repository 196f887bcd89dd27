"""Each shape of sheet, with the columns that real ones have besides. Games here have two holes."""

import datetime

import pytest

from golfstat.common.errors import InputError
from golfstat.sheets.doubts import read_hints
from golfstat.sheets.reading import games_on
from tests.support.sheets import rows_in, saved, saved_workbook

FIRST, SECOND, OTHERS = {"Ida": 13, "Jo": 20}, {"Ida": 25, "Jo": 9}, {"Kit": 25, "Lu": 9}
ONE, TWO, APART = [FIRST], [FIRST, SECOND], [FIRST, OTHERS]

SHAPES = {
    "a row for each score": ("match_id,round_no,name,points / 7,1,Ida,5 / 7,2,Ida,8 / 7,1,Jo,14 / 7,2,Jo,6", ONE),
    "holes with ids": (
        "game_id,hand_id,player,score / a,41,Ida,5 / a,41,Jo,14 / a,44,Ida,8 / a,44,Jo,6"
        " / b,45,Ida,10 / b,45,Jo,2 / b,47,Ida,15 / b,47,Jo,7",
        TWO,
    ),
    "holes from 0": ("hole,player,score,total / 0,Ida,5,5 / 0,Jo,14,14 / 1,Ida,8,13 / 1,Jo,6,20", ONE),
    "a time for each score": (
        "timestamp,hole,player,score / 2025-03-01 19:01,1,Ida,5 / 2025-03-01 19:02,1,Jo,14"
        " / 2025-03-01 19:08,2,Ida,8 / 2025-03-01 19:09,2,Jo,6",
        ONE,
    ),
    "ids beside names": ("game,player_id,player_name,R1,R2 / 1,31,Ida,5,8 / 1,32,Jo,14,6", ONE),
    "an app's export": (
        "PlayerName,Venue,StartDate,Total,+/-,Hole1,Hole2,Hole3 / Par,Hall,2025-05-01 1800,6,,3,3,"
        " / Ida,Hall,2025-05-01 1800,13,7,5,8, / Jo,Hall,2025-05-01 1800,20,14,14,6,"
        " / Par,Hall,2025-05-01 2000,6,,3,3, / Kit,Hall,2025-05-01 2000,25,19,10,15, / Lu,Hall,2025-05-01 2000,9,3,2,7",
        APART,
    ),
    "other people's names": ("Partner,Name,Beat,Hole 1,Hole 2 / Jo,Ida,Jo,5,8 / Ida,Jo,Lu,14,6", ONE),
    "a game's number once": ("Game,Player,1,2 / 1,Ida,5,8 / ,Jo,14,6 / 2,Kit,10,15 / ,Lu,2,7", APART),
    "sorted by player": ("Player,Date,1,2 / Ida,3/1/25,5,8 / Ida,3/8/25,10,15 / Jo,3/1/25,14,6 / Jo,3/8/25,2,7", TWO),
    "two games on a date": ("Date,Name,1,2 / 1.3.25,Ida,5,8 / 1.3.25,Jo,14,6 / 1.3.25,Ida,10,15 / 1.3.25,Jo,2,7", TWO),
    "games numbered each night": (
        "Date,Game,Name,1,2 / 3/1/25,1,Ida,5,8 / 3/1/25,1,Jo,14,6 / 3/8/25,1,Ida,10,15 / 3/8/25,1,Jo,2,7",
        TWO,
    ),
    "titles between games": ("Player,1,2 / Game 1 / Ida,5,8 / Jo,14,6 / Game 2 / Kit,10,15 / Lu,2,7", APART),
    "a second block of holes": (
        "Player,Hole 1,Out / Ida,5,5 / Jo,14,14 /  / Player,Hole 2,Total / Jo,6,20 / Ida,8,13",
        ONE,
    ),
    "games over the holes": (",Game 1,,Game 2, / Player,1,2,1,2 / Ida,5,8,10,15 / Jo,14,6,2,7", TWO),
    "games over the names": (",Game 1,,Game 2, / Hole,Ida,Jo,Kit,Lu / 1,5,14,10,2 / 2,8,6,15,7", APART),
    "names over score and total": (",Ida,,Jo, / Hole,Score,Total,Score,Total / 1,5,5,14,14 / 2,8,13,6,20", ONE),
    "a name in each heading": ("Round,Ida score,Ida total,Jo score,Jo total / 1,5,5,14,14 / 2,8,13,6,20", ONE),
    "a total after each name": ("Hole,Ida,Total,Jo,Total / 1,5,5,14,14 / 2,8,13,6,20", ONE),
    "the best of each hole": ("Hole,Ida,Jo,Best,Par / 1,5,14,5,4 / 2,8,6,6,3", ONE),
    "dates and no holes": (
        "Date,Ida,Jo,Dealer / 3/1/25,5,14,Jo / 3/1/25,8,6,Ida / 3/8/25,10,2,Jo / 3/8/25,15,7,Jo",
        TWO,
    ),
    "absent players": ("Game,Hole,Ida,Jo,Kit,Lu / 1,1,5,14,, / 1,2,8,6,, / 2,1,,,10,2 / 2,2,,,15,7", APART),
    "holes that start again": ("Hole,Ida,Jo / 1,5,14 / 2,8,6 / 1,10,2 / 2,15,7", TWO),
    "past midnight": ("Date,Game,Hole,Ida,Jo / 3/1/25,1,1,5,14 / 3/2/25,1,2,8,6", ONE),
    "facts above": ("Date:,3/1/25,Game:,2 / Hole,Ida,Jo / 1,5,14 / 2,8,6", ONE),
    "dealers under the holes": ("Hole,1,2 / Dealer,Jo,Ida / Ida,5,8 / Jo,14,6", ONE),
    "a blank corner again": (",Ida,Jo / 1,5,14 / 2,8,6 / Total,13,20 / ,Kit,Lu / 1,10,2 / 2,15,7", APART),
    "nicknames": ("Name,Nickname,1,2 / Ida,Ace,5,8 / Jo,Deuce,14,6", ONE),
    "teams": ("Team,Notes,1,2 / Ida,good,5,8 / Jo,bad,14,6", ONE),
    "a second date": ("Updated,Date,Ida,Jo / 6/9/25,3/1/25,5,14 / 6/2/25,3/1/25,8,6", ONE),
    "French": ("Manche,Ida,Jo / 1,5,14 / 2,8,6 / Somme,13,20", ONE),
    "a total in an unknown language": ("Hole,Ida,Jo / 1,5,14 / 2,8,6 / Yhteensä,13,20", ONE),
    "formulas for holes": ("Hole,Ida,Jo / 1,5,14 / =A2+1,8,6", ONE),
}
TOTALS = {
    "a row for each game": ("Game,Ida,Jo / 1,13,20 / 2,25,9 / Total,38,29", TWO),
    "a row for each date": ("#,Date,Ida,Jo,Kit,Lu / 1,3/1/25,13,20,, / 2,3/8/25,,,25,9", APART),
    "a column for each game": ("Player,Game 1,Game 2,Total / Ida,13,25,38 / Jo,20,9,29", TWO),
    "a column for each date": (",3/1/25,3/8/25 / Ida,13,25 / Jo,20,9", TWO),
    "a row for each total": ("date,player,total,place / 3/1/25,Ida,13,1 / 3/1/25,Jo,20,2", ONE),
    "seats": ("Date,Player 1,Score 1,Player 2,Score 2 / 3/1/25,Ida,13,Jo,20 / 3/8/25,Kit,25,Lu,9", APART),
    "summaries": ("Game,Ida,Jo / 1,13,20 / 2,25,9 / Total,38,29 / Games lost,1,1 / Per game,19,14", TWO),
    "a month's total": ("Date,Ida,Jo / 1/5/25,13,20 / January total,13,20 / 2/5/25,25,9", TWO),
    "unlabelled summaries": ("Game,Ida,Jo / 1,13,20 / 2,25,9 / ,39,29 / ,19,14", TWO),
    "home and away": ("Date,Home,Away,Home score,Away score / 3/1/25,Ida,Jo,13,20 / 3/1/25,Kit,Lu,25,9", APART),
    "lettered seats": ("Date,Player A,Score A,Player B,Score B / 3/1/25,Ida,13,Jo,20", ONE),
    "opponents": ("Player,Score,Opponent,Opponent score / Ida,13,Jo,20 / Kit,25,Lu,9", APART),
    "wins beside totals": ("Date,Ida,Jo,Ida wins,Jo wins / 3/1/25,13,20,1,0 / 3/8/25,25,9,1,1", TWO),
    "a count of rounds": ("Game,Player,Score,Rounds / 1,Ida,13,2 / 1,Jo,20,2", ONE),
    "net alone": ("Game,Player,Handicap,Net / 1,Ida,0,13 / 1,Jo,-5,20", ONE),
    "gross and net": ("Game,Player,Gross,Handicap,Net / 1,Ida,13,0,13 / 1,Jo,25,5,20", ONE),
    "names and totals": ("Name,Score / Ida,13 / Jo,20", ONE),
    "blank holes": ("Game,Name,1,2,Total / 1,Ida,,,13 / 1,Jo,,,20", ONE),
}


def read(typed, name="sheet.csv", encoding=None, each=None, handicap=None, column=(), **rules):
    hints = read_hints(None, (), encoding, each, handicap, column)
    return games_on(saved(rows_in(typed), name), rules or {"holes": 2}, hints=hints)


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx", "sheet.xls", "sheet.ods"])
@pytest.mark.parametrize("shape", [*SHAPES, *TOTALS])
def test_each_shape_gives_its_games(shape, name):
    typed, totals = (SHAPES | TOTALS)[shape]
    games = read(typed, name)
    assert [game.totals for game in games] == totals
    assert all(game.is_finished and bool(game.totals_alone) == (shape in TOTALS) for game in games)
    assert not [warning for game in games for warning in game.warnings]


@pytest.mark.parametrize(
    "name", ["H", "R", "R2", "G1", "Ronda", "May 1", "Ann Gross", "Table 1", "Max", "Player 2", "Won"]
)
def test_a_name_that_looks_like_a_heading_is_a_players(name):
    for typed in (f"Hole,Ida,{name} / 1,5,14 / 2,8,6", f"Player,1,2 / Ida,5,8 / {name},14,6"):
        assert read(typed)[0].totals == {"Ida": 13, name: 20}


def test_a_spreadsheets_own_dates_tell_games_apart():
    march = [datetime.date(2025, 3, day) for day in (1, 8)]
    (first, second) = games_on(saved([["", "Ida", "Jo"], [march[0], 13, 20], [march[1], 25, 9]], "s.xlsx"), {})
    assert [first.totals, second.totals] == TWO


@pytest.mark.parametrize(
    ("typed", "option", "settled", "totals"),
    [
        ("Date,Ida,Jo / 3/1/25,4,9 / 3/1/25,1,5 / 3/1/25,8,6 / 3/1/25,0,0", "--each", {"each": "hole"}, ONE),
        ("Where,Ida,Jo / Home,13,20 / Away,25,9", "--each", {"each": "game"}, TWO),
        ("Player,Mon,Tue / Ida,13,25 / Jo,20,9", "--each", {"each": "game"}, TWO),
        (
            "Peli,Name,1,2 / 1,Ida,5,8 / 1,Jo,14,6 / 2,Kit,10,15 / 2,Lu,2,7",
            "Peli=game",
            {"column": ["Peli=game"]},
            APART,
        ),
        ("Game,Ida,Jo / 1,13,20 / Final,25,9", "--each", {"each": "game"}, TWO),
        ("Game,Player,Total,Points / 1,Ida,13,3 / 1,Jo,20,1", "Total=score", {"column": ["Total=score"]}, ONE),
        ("Game,Ida,Nro,Jo / 1,5,1,14 / 1,8,2,6", "Nro=hole", {"column": ["Nro=hole"]}, ONE),
        ("Vorname,Gegner,1,2 / Ida,Jo,5,8 / Jo,Ida,14,6", "--column", {"column": ["Vorname=player"]}, ONE),
        ("player,hole,score,points / Ida,1,13,1 / Jo,1,20,0", "--column", {"column": ["score=score"]}, ONE),
        (
            "Game,Date,Name,1,2 / 1,3/1/25,Ida,5,8 / 1,3/1/25,Jo,14,6 / 1,3/8/25,Kit,10,15 / 1,3/8/25,Lu,2,7",
            "--column 'Date=game'",
            {"column": ["date=game"]},
            APART,
        ),
        ("Hole,Ida,Jo / 1,5,24 / 2,8,6 / Handicap,0,10", "--handicap", {"handicap": "subtract"}, ONE),
    ],
)
def test_two_readings_are_refused_and_an_option_settles_it(typed, option, settled, totals):
    with pytest.raises(InputError, match=option):
        read(typed)
    assert [game.totals for game in read(typed, **settled)] == totals


def test_a_dated_card_with_holes_left_is_unfinished():
    assert not read("Date,Player,1,2,3,4 / 3/1/25,Ida,5,8,1, / 3/1/25,Jo,14,6,2,")[0].is_finished


def test_games_of_one_date_with_changing_players_are_refused():
    with pytest.raises(InputError, match="column headed Game"):
        read("Date,Name,1,2 / 3/1/25,Ida,5,8 / 3/1/25,Jo,14,6 / 3/1/25,Kit,1,1 / 3/1/25,Ida,10,15 / 3/1/25,Jo,2,7")


@pytest.mark.parametrize(
    "typed",
    [
        "Hole,Ida,Jo / 1,5,14 / 2,8,6 / Handicap,0,-10",
        "Hole,Ida,Jo / 1,5,14 / 2,8,6 / Total,13,20 / Handicap,,10 / Net,13,10",
        "Hole,Ida,Jo / 1,5,14 / Penalty,0,5 / 2,8,6 / Bonus,0,-15 / Total,13,10",
        "Player,1,2,Closer bonus,Total / Ida,5,8,0,13 / Jo,14,6,-10,10",
        "Player,Hcp,1,2,Gross / Ida,0,5,8,13 / Jo,-10,14,6,20",
        "player,handicap,hole,score / Ida,0,1,5 / Ida,0,2,8 / Jo,-10,1,14 / Jo,-10,2,6",
    ],
)
def test_adjustments_decide_the_winner(typed):
    (game,) = read(typed)
    assert (game.gross, game.totals, game.winners, game.warnings) == (FIRST, {"Ida": 13, "Jo": 10}, ["Jo"], ())


def test_rounds_after_a_total_has_passed_the_target_are_left_out():
    (game,) = read("Round,Ida,Jo / 1,48,3 / 2,45,4 / 3,9,5 / 4,0,48 / 5,0,49", game="cabo")
    assert (game.totals, game.is_finished) == ({"Ida": 102, "Jo": 12}, True) and "2 later rounds" in game.warnings[0]


@pytest.mark.parametrize("name", ["s.xlsx", "s.xls", "s.ods"])
@pytest.mark.parametrize("summary", ["Rank,Player,Wins,Points / 1,Ida,3,13 / 2,Jo,1,20", "Name,Total / Ida,13 / Jo,20"])
def test_a_tab_of_totals_is_read_and_a_leaderboard_is_not(summary, name):
    tabs = {"Tonight": SHAPES["French"][0], "Before": "Game,Ida,Jo / 1,25,9", "Table": summary}
    games = games_on(
        saved_workbook({title: rows_in(typed) for title, typed in tabs.items()}, name), {"holes": 2}, False
    )
    assert [game.totals for game in games] == TWO and "[Table] holds no games" in games[0].warnings[0]


def test_tabs_can_be_chosen_and_a_refusal_says_so():
    tabs = {
        "Jan": SHAPES["French"][0],
        "Summary": "Player,Jan,Feb / Ida,13,25 / Jo,20,9",
        "Feb": "Hole,Ida,Jo / 1,25,9",
    }
    path = saved_workbook({title: rows_in(typed) for title, typed in tabs.items()}, "s.xlsx")
    with pytest.raises(InputError, match=r"\[Summary\].*--tab"):
        games_on(path, {})
    games = games_on(path, {}, hints=read_hints(each="game", tab=["jan", "Feb"]))
    assert [game.totals for game in games] == TWO and [game.origin.tab for game in games] == ["Jan", "Feb"]
    with pytest.raises(InputError, match="Unknown tab 'Mar'"):
        games_on(path, {}, hints=read_hints(tab=["Mar"]))


def test_an_assumed_encoding_is_named_and_can_be_changed():
    path = saved([["Hole", "Олег", "Вера"], [1, 5, 14]], encoding="cp1251")
    assert "read as cp1252" in games_on(path, {})[0].warnings[0]
    (game,) = games_on(path, {}, hints=read_hints(encoding="cp1251"))
    assert game.totals == {"Олег": 5, "Вера": 14} and not game.warnings
