"""Sheets that could name the wrong winner. Each is read rightly, or refused for its cause."""

from pathlib import Path

import openpyxl
import pytest

from tests.support.sheets import rows_in, saved, saved_workbook, turned

FRIDAY = "Hole,Ida,Olek,Pia / 1,12,4,3 / 2,-2,15,1 / 3,7,11,5"
LATER = "Hole,Ida,Olek,Pia / 1,2,9,13 / 2,6,5,10 / 3,0,11,8"
FRIDAYS = {"Ida": 17, "Olek": 30, "Pia": 9}
RUNNING = [
    (0, 14, 6),
    (0, 14, 11),
    (4, 17, 11),
    (4, 17, 19),
    (9, 17, 19),
    (9, 18, 26),
    (16, 18, 26),
    (16, 20, 35),
    (31, 20, 35),
]


@pytest.fixture
def sheet(golfstat):
    return lambda path, options="--holes 3": golfstat(f"sheet {path} {options} --games 5 --format json")


def totals(outcome):
    return [game["totals"] for game in outcome.json["games"]]


@pytest.mark.parametrize("way", [list, turned])
@pytest.mark.parametrize("unit", [" pts", "pt", " Points", " strokes", " Pkt."])
def test_a_unit_after_a_score_is_passed_over(sheet, way, unit):
    header, *holes = rows_in(FRIDAY)
    assert totals(sheet(saved(way([header, *([*row[:3], f"{row[3]}{unit}"] for row in holes)])))) == [FRIDAYS]


@pytest.mark.parametrize(("way", "cell"), [(list, "D2"), (turned, "B4")])
@pytest.mark.parametrize("text", ["{} (out)", "{}?", "~{}", "{} lucky", "#N/A", "#DIV/0!"])
def test_a_player_none_of_whose_scores_can_be_read_is_not_dropped(sheet, way, cell, text):
    header, *holes = rows_in(FRIDAY)
    sheet(saved(way([header, *([*row[:3], text.format(row[3])] for row in holes)]))).refused(cell, text.format(3))


def test_a_workbooks_error_is_named(sheet):
    book = openpyxl.load_workbook(saved(rows_in(FRIDAY), "s.xlsx"))
    for row in (2, 3, 4):
        book.active.cell(row, 4, "#N/A")
    assert book.active["D2"].data_type == "e"
    book.save("s.xlsx")
    sheet("s.xlsx").refused("D2", "the error '#N/A'")


@pytest.mark.parametrize("way", [list, turned])
@pytest.mark.parametrize("name", ["Opponent", "Partner", "Team", "Dealer", "Winner"])
def test_a_word_over_scores_is_a_players_name(sheet, way, name):
    rows = way(rows_in(f"Hole,Me,{name},Pia / 1,12,3,4 / 2,-2,1,15 / 3,7,5,11"))
    assert totals(sheet(saved(rows))) == [{"Me": 17, name: 9, "Pia": 30}]


@pytest.mark.parametrize("name", ["Lead", "Club", "Jokers", "Best"])
def test_a_rarer_name_that_would_win_is_asked_about(sheet, name):
    path = saved(rows_in(f"Hole,Me,{name},Pia / 1,12,9,14 / 2,-2,-1,15 / 3,17,8,11"))
    sheet(path).refused(f"--column '{name}=score'", f"--column '{name}=other'")
    assert sheet(path, f"--holes 3 --column {name}=score").json["games"][0]["winners"] == [name]
    assert sheet(path, f"--holes 3 --column {name}=other").json["games"][0]["winners"] == ["Me"]


@pytest.mark.parametrize("mark", [": ", ":", " = ", " - ", " "])
def test_a_name_may_share_its_cell_with_the_first_score(sheet, mark):
    Path("s.txt").write_text(f"Ida{mark}9, 4, 6\nOlek{mark}2, 7, 5\nPia{mark}8, 8, 7\n")
    assert totals(sheet("s.txt")) == [{"Ida": 19, "Olek": 14, "Pia": 23}]


def test_a_number_that_is_part_of_each_name_stays_there(sheet):
    Path("s.txt").write_text("Player 1, 9, 4, 6\nPlayer 2, 2, 7, 5\n")
    assert totals(sheet("s.txt")) == [{"Player 1": 19, "Player 2": 14}]


@pytest.mark.parametrize(("players", "holes"), [("Player count", "Rounds"), ("Pelaajia", "Reikiä")])
def test_counts_beside_totals_are_no_players(sheet, players, holes):
    typed = f"Date,{players},{holes},Ida,Olek,Pia / 2026-03-06,3,9,61,70,48 / 2026-03-13,3,9,77,52,66"
    found = sheet(saved(rows_in(f"{typed} / 2026-03-20,3,9,83,59,59")), "").json
    assert [game["winners"] for game in found["games"]] == [["Pia"], ["Olek"], ["Olek", "Pia"]]
    assert players in found["understood"] and holes in found["understood"]


def test_running_totals_that_would_change_the_winner_are_asked_about(sheet):
    path = saved([["Hole", "Ida", "Olek", "Pia"], *([hole, *row] for hole, row in enumerate(RUNNING, start=1))])
    sheet(path, "").refused("--running", "--no-running")
    assert totals(sheet(path, "--running")) == [{"Ida": 31, "Olek": 20, "Pia": 35}]
    assert totals(sheet(path, "--no-running")) == [{"Ida": 89, "Olek": 155, "Pia": 188}]


@pytest.mark.parametrize(
    ("extra", "said"),
    [
        ("Game,Ida,Olek,Pia / 1,17,30,9 / 2,8,25,31", "counts once"),
        ("Player,Game 1,Game 2 / Ida,17,8 / Olek,30,25 / Pia,9,31", "counts once"),
        (FRIDAY, "counts once"),
        ("Ida,Olek,Pia / 25,55,40", "adds up the other games"),
    ],
)
def test_a_summary_or_a_copy_counts_once(sheet, extra, said):
    tabs = {"Season": extra, "March 6": FRIDAY, "March 13": LATER}
    found = sheet(saved_workbook({title: rows_in(typed) for title, typed in tabs.items()}, "s.xlsx"))
    assert totals(found) == [FRIDAYS, {"Ida": 8, "Olek": 25, "Pia": 31}] and said in found.json["warnings"][0]


def test_two_long_lists_of_totals_may_share_one_by_chance(sheet):
    months = {
        "May": [[game, 60 + game, 90] for game in range(1, 31)],
        "June": [[game, 89 + game, 90] for game in range(1, 31)],
    }
    found = sheet(
        saved_workbook({title: [["Game", "Ida", "Olek"], *rows] for title, rows in months.items()}, "s.xlsx"), ""
    )
    assert len(totals(found)) == 60 and "perhaps by chance" in found.json["warnings"][0]


def test_a_fall_in_cabo_may_be_written_as_the_score(sheet):
    path = saved(rows_in("Round,Ida,Olek / 1,30,0 / 2,0,28 / 3,35,0 / 4,0,31 / 5,-15,0 / 6,4,0 / 7,0,45"))
    found = sheet(path, "--game cabo")
    assert totals(found) == [{"Ida": 54, "Olek": 104}] and not found.json["warnings"]


def test_bare_rows_of_totals_are_not_added_up_as_holes(sheet):
    found = sheet(saved(rows_in("Ida,Olek / 95,80 / 70,112 / 121,99")), "")
    assert [game["winners"] for game in found.json["games"]] == [["Olek"], ["Ida"], ["Olek"]]


def test_nine_low_games_may_be_the_holes_of_one(sheet):
    path = saved([["Game", "Ida", "Olek"], *([game, 7 * game % 19, 11 * game % 17] for game in range(1, 10))])
    sheet(path, "").refused("--column 'Game=hole'", "--each game")


STRAY = "Date,Game,Player,Total\n2026-03-06,{},Zoë,37\n2026-03-06,1,Bob,70\n2026-03-06,1,Cy,55\n"


@pytest.mark.parametrize("spoiled", ["", "#N/A", "n/a", "about 1"])
def test_a_player_whose_game_is_unreadable_is_not_dropped_from_it(sheet, spoiled):
    Path("stray.csv").write_text(STRAY.format(spoiled), "utf-8")
    sheet("stray.csv", "").refused("'Zoë' in C2")


def test_a_games_number_may_be_in_wide_digits(sheet):
    Path("wide.csv").write_text(STRAY.format("\uff11"), "utf-8")
    assert totals(sheet("wide.csv", "")) == [{"Zoë": 37, "Bob": 70, "Cy": 55}]


@pytest.mark.parametrize("way", [list, turned])
@pytest.mark.parametrize("name", ["Best", "Low", "Suma", "Tot", "The Count"])
@pytest.mark.parametrize("second", ["8", "#N/A", "8?"])
def test_a_column_that_would_win_is_not_dropped_for_its_heading(sheet, way, name, second):
    outcome = sheet(saved(way(rows_in(f"Hole,Ann,Bob,{name} / 1,12,4,3 / 2,6,15,{second} / 3,7,11,2"))))
    assert outcome.status == 2 or totals(outcome) == [{"Ann": 25, "Bob": 30, name: 13}]


def test_the_same_totals_on_another_date_are_another_game(sheet):
    for name, day in (("a", "2024-01-05"), ("b", "2024-02-02"), ("c", "2024-01-05")):
        Path(f"{name}.csv").write_text(f"Date,Ann,Bob\n{day},61,70\n")
    assert len(totals(sheet("a.csv b.csv", ""))) == 2 and len(totals(sheet("a.csv c.csv", ""))) == 1


@pytest.mark.parametrize("heading", ["Minutes played", "Length in mins", "Temp"])
def test_a_measure_that_looks_like_good_totals_does_not_win(sheet, heading):
    outcome = sheet(saved(rows_in(f"Game,Ann,Bob,{heading} / 1,103,113,55 / 2,121,98,62")), "")
    assert outcome.status == 2 or totals(outcome) == [{"Ann": 103, "Bob": 113}, {"Ann": 121, "Bob": 98}]


def test_a_note_with_a_number_in_it_is_named(sheet):
    assert "Ida gets 20 extra" in sheet(saved(rows_in(f"{FRIDAY} / Ida gets 20 extra,,,"))).out


def test_a_corrected_copy_is_not_a_second_game(sheet):
    holes = "Hole,Ida,Olek / 1,12,8 / 2,4,15 / 3,21,9 / 4,9,22 / 5,15,3 / 6,{},14"
    files = [saved(rows_in(holes.format(last)), f"{last}.csv") for last in (6, 26)]
    sheet(" ".join(map(str, files)), "--holes 6").refused("corrected copy")
