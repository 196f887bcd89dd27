import zipfile
from pathlib import Path

import openpyxl
import pytest

from golfstat.common.errors import InputError
from golfstat.sheets.doubts import read_hints
from golfstat.sheets.reading import games_on
from tests.support.sheets import saved, turned

SCORES = {
    "Zoë": [1, 2, 3, -4, 20, 7, 11, 0, 9] * 2,  # her first scores count like holes
    "Max": [12, 5, -4, 8, 3, 16, 2, 30, 6] * 2,
    "=1+1": [9, 9, 14, 1, 0, 22, 5, 4, -2] * 2,
}
TOTALS = {"Zoë": 98, "Max": 156, "=1+1": 124}
HEADER = ["Hole", *SCORES]
HOLES = [[hole, *row] for hole, row in enumerate(zip(*SCORES.values(), strict=True), start=1)]
CLEAN = [HEADER, *HOLES]
OUT, IN, TOTAL = ["Out", 49, 78, 62], ["In", 49, 78, 62], ["Total", 98, 156, 124]


def labelled(pattern):
    return [HEADER, *([pattern.format(hole), *row] for hole, *row in HOLES)]


def with_minus(minus):
    return [[minus if cell == -4 else cell for cell in row] for row in CLEAN]


def read(path, running=None, **rules):
    (game,) = games_on(path, rules, read_hints(running))
    return game


WAYS = {
    "clean": CLEAN,
    "blank corner": [["", *SCORES], *HOLES],
    "a game's number in the corner": [["Game 3", *SCORES], *HOLES],
    "foreign corner": [["Reikä", *SCORES], *HOLES],
    "Hole 1": labelled("Hole {}"),
    "Round 1": labelled("ROUND {}:"),
    "R1": labelled("R{}"),
    "blank rows": [[], HEADER, [], *HOLES[:4], ["", ""], *HOLES[4:], []],
    "an index": [["", *HEADER], *([row[0] - 1, *row] for row in HOLES)],
    "surnames": [HEADER, ["", "Lee", "Ray", "Fox"], *HOLES],
    "stars": [HEADER, *([hole, f"{first}*", *rest] for hole, first, *rest in HOLES)],
    "margin": [["", "", *row] for row in CLEAN],
    "out, in and total": [HEADER, *HOLES[:9], OUT, *HOLES[9:], IN, TOTAL],
    "sums at the end": [*CLEAN, OUT, IN, TOTAL, ["Rank", 1, 3, 2]],
    "a total for each nine": [HEADER, *HOLES[:9], ["Total", *OUT[1:]], *HOLES[9:], ["Total", *IN[1:]], TOTAL],
    "total first": [HEADER, TOTAL, *HOLES],
    "unlabelled total": [*CLEAN, ["", *TOTAL[1:]]],
    "header again": [HEADER, *HOLES[:9], OUT, [], HEADER, *HOLES[9:]],
    "last hole first": [HEADER, *HOLES[::-1]],
    "unnumbered": [row[1:] for row in CLEAN],
    "unnumbered with a total": [row[1:] for row in [*CLEAN, TOTAL]],
    "dealer and notes": [[*HEADER, "Dealer", ""], *([*row, "Max", "close one"] for row in HOLES)],
    "spaces": [[f" {cell}\u00a0" for cell in row] for row in CLEAN],
    "decimals": [HEADER, *([f"{cell}.0" for cell in row] for row in HOLES)],
    **{minus: with_minus(minus) for minus in ("−4", "–4", "(4)", "- 4", "'-4")},
}


@pytest.mark.parametrize("name", ["sheet.csv", "sheet.xlsx"])
@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_keeping_a_sheet_gives_the_same_game(way, name):
    for rows in (WAYS[way], turned(WAYS[way])):
        for title in ([], [["Friday night, at Max's"], ["25 December", "Game", 2], []]):
            game = read(saved([*title, *rows], name))
            assert (game.scores, game.totals, game.winners) == (SCORES, TOTALS, ["Zoë"])
            assert game.is_finished and len(game.warnings) == way.startswith(("unnumbered", "foreign"))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
def test_separators_and_encodings(separator, encoding):
    rows = [["Golf, again; with, many, commas"], *with_minus("–4")]
    assert read(saved(rows, separator=separator, encoding=encoding)).totals == TOTALS


@pytest.mark.parametrize("rest", [[], [[hole] for hole in range(5, 10)], [[5, "-", "-", "-"], ["Total", 2, 21, 33]]])
def test_an_unfinished_game_has_leaders(rest):
    game = read(saved([*CLEAN[:5], *rest]))
    assert game.totals == {"Zoë": 2, "Max": 21, "=1+1": 33} and game.winners == ["Zoë"]
    assert (game.holes, game.holes_planned, game.is_finished, game.warnings) == (4, 9, False, ())


def test_the_holes_numbers_may_stand_after_a_players_scores():
    assert read(saved([[row[1], row[0], *row[2:]] for row in CLEAN])).scores == SCORES
    assert read(saved([[*row[1:], row[0]] for row in CLEAN])).scores == SCORES


def test_a_written_total_that_disagrees_is_pointed_out():
    game = read(saved([HEADER, *HOLES[:9], OUT, *HOLES[9:], ["In", 49, 77, 62], ["Total", 98, 156, 62]]))
    assert game.totals == TOTALS and len(game.warnings) == 2
    assert "Max's In in C21 is written as 77, but the holes add up to 78" in game.warnings[0]
    assert "=1+1's Total in D22 is written as 62" in game.warnings[1]


def test_running_totals_are_taken_where_the_written_total_proves_them():
    path = saved([["", "A", "B"], [1, 30, 10], [2, 55, 6], [3, 70, 26], ["Total", 70, 26]])
    told, unasked, plain = (read(path, running) for running in (True, None, False))
    assert told.scores == unasked.scores == {"A": [30, 25, 15], "B": [10, -4, 20]} and not told.warnings
    assert "--no-running" in unasked.warnings[0] and plain.totals == {"A": 155, "B": 42}


def test_a_total_of_exactly_100_falls_in_cabo():
    game = read(saved([["", "A", "B"], [1, 50, 45], [2, 50, 45], [3, 10, 20]]), game="cabo")
    assert game.totals == {"A": 60, "B": 110} and game.is_finished


@pytest.mark.parametrize(
    ("text", "totals", "remark"),
    [
        ("A,B\n10,5\n4,7\n8,4\n22,17", {"A": 22, "B": 16}, "from A5 for their total"),
        ("A,B,C\n1,5,9\n2,7,3", {"B": 12, "C": 12}, "'A' in A1 may head the holes"),
        ("Hole,A,B\n1,5,6\nTotal,5,6\nCrisps,10,0", {"A": 5, "B": 6}, "B4 comes after the total"),
        ("Hole,A,B\n1,5,-20", {"A": 5, "B": -20}, "B's −20 for hole 1 is beyond"),
        ("Hole,A,B\n1,5,0\n2,1,0\n3,2,0", {"A": 8, "B": 0}, "B's scores are 0"),
        ("Hole,A,B\n1,5,2\n2,19,7\n3,28,18\n4,40,25", {"A": 92, "B": 52}, "--running"),
        ("Hole,A,B\n" + "".join(f"{hole},1,2\n" for hole in range(1, 11)), {"A": 10, "B": 20}, "call for 9 holes"),
        ("Hole,A,A total,B\n1,5,5,6\n2,1,7,1", {"A": 6, "B": 7}, "A's total in C3 is written as 7"),
        ("Hole,A,B,Par\n1,5,6,12\n2,7,3,0", {"A": 12, "B": 9, "Par": 12}, "'Par' in D1 may be no player"),
        ("Hole,A,B,Huonoin\n1,5,6,6\n2,7,3,7\n3,1,9,9", {"A": 13, "B": 18, "Huonoin": 22}, "always the highest"),
        ("Game,A,B,Winner\n1,95,80,A", {"A": 95, "B": 80}, "D2 says that A won"),
        ("Game,A,B\n1,95,0", {"A": 95, "B": 0}, "B's total of 0"),
        ("Player,1,2,Total,Penalty\nA,5,15,20,10\nB,9,9,18,0", {"A": 30, "B": 18}, "--column 'Penalty=other'"),
        ("Round,Player,Total\n1,A,5\n1,B,6\n2,A,9\n2,B,18", {"A": 14, "B": 24}, "--running"),
    ],
)
def test_a_guess_is_never_silent(text, totals, remark):
    Path("sheet.csv").write_text(text)
    game = read(Path("sheet.csv"))
    assert game.totals == totals and remark in game.warnings[0]


@pytest.mark.parametrize("way", [list, turned])
def test_games_stand_side_by_side(way):
    rows = [
        ["Hole", "A", "B", "", "Hole", "B", "C"],
        [1, 5, 6, "", 1, 1, 9],
        [2, 7, 8, "", 2, 2, 9],
        [*[""] * 4, 3, 3, 9],
    ]
    assert [game.totals for game in games_on(saved(way(rows)), {})] == [{"A": 12, "B": 14}, {"B": 6, "C": 27}]


def test_each_game_has_the_rules_at_its_own_foot():
    path = saved([*CLEAN, ["Rules for golfstat: game=six"], *CLEAN, ["Rules for golfstat: game=nine, jokers=2"]])
    assert [(game.rules.game, game.rules.jokers) for game in games_on(path, {})] == [("six", 0), ("nine", 2)]
    assert "not used" in games_on(path, {"game": "six"})[0].warnings[0]


def test_games_stand_one_under_another_or_on_worksheets():
    path = saved([["Game 1"], *CLEAN[:3], ["Game 2"], ["Hole", "A", "B"], [1, 5, 6]], "sheet.xlsx")
    book = openpyxl.load_workbook(path)
    book.create_sheet("Notes").append(["Bring crisps"])
    book.copy_worksheet(book.worksheets[0]).sheet_state = "hidden"
    book.save(path)
    first, second = games_on(path, {})
    assert (first.totals, second.totals) == ({"Zoë": 3, "Max": 17, "=1+1": 18}, {"A": 5, "B": 6})
    assert "[Notes]" in first.warnings[0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Hole,A,B\n1,5,6\n2,,7\n3,1,1", "B3 is empty: A's score for hole 2"),
        ("Hole,A,B\n1,5,6\n2,4", "C3 is empty: B's score for hole 2 is missing. To see the game after hole 1"),
        ("Game,A,B\n1,95,80\n2,away,70", "leave it blank"),
        ("Hole,A,B\n1,5,6\n2,,\n3,1,1", "B3 is empty"),
        (",1,2\nA,5,6\nB,1,l2", "'l2' in C3, B's score for hole 2"),
        ("Hole;A;B\n1;5;4,5", "'4,5' in C2"),
        ("Hole;A;B\n1;5;1.000", "'1.000' in C2"),
        ("Hole,A,B\n1,5,6\n3,4,7", "Hole 2 is missing"),
        ("Hole,A,B\n1,5,6\n1,4,7", "Hole 1 is in both A2 and A3"),
        ("Hole,A,B\n1,5,6\nHoel 2,4,7", "A3 says 'Hoel 2'"),
        ("Hole,A,B\n1,5,6\n,4,7", "A3 is empty"),
        ("Hole,A,B\n1,5,6,7", "D2 holds a score, but D1 has no player's name"),
        ("Hole,Ann,ann\n1,5,6", "Two players are called 'Ann'"),
        ("A,B\n10,5\n4,7\nx,l2\n8,4", "'x' in A4"),
        ("A,B,C\n10,x,y\n4,7,3\n8,4,1", "'x' in B2"),
        ("A,B\n10,5\n4,7\nB,A\n8,4", "'B' in A4"),
        ("Hole,A,B\n1,,", "no scores"),
        ("1,2,3\n4,5,6", "holds no score sheet"),
        ("", "is empty"),
        ("%PDF-1.4", "a PDF"),
        ("PK\x03\x04 cut short", "damaged"),
    ],
)
def test_what_cannot_be_read_is_named(text, cause):
    Path("sheet.csv").write_text(text)
    with pytest.raises(InputError, match=r"^sheet\.csv") as refusal:
        read(Path("sheet.csv"))
    assert cause in str(refusal.value)


def test_files_past_the_limits_are_refused():
    Path("big.csv").write_bytes(b"1,2\n" * 12_500_001)
    Path("busy.csv").write_bytes(b"1,2,3,4,5,6,7,8,9,0\n" * 300_001)
    with zipfile.ZipFile(saved(CLEAN, "bomb.xlsx"), "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/padding.xml", bytes(300_000_000))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1000000"] = 1
    book.save("far.xlsx")
    for name, cause in {
        "big.csv": "over 50 MB",
        "bomb.xlsx": "over 300 MB",
        "busy.csv": "3,000,000 cells",
        "far.xlsx": "3,000,000 cells",
    }.items():
        with pytest.raises(InputError, match=cause):
            read(Path(name))


@pytest.mark.parametrize("name", ["filled-1.csv", "filled-1.xlsx"])
def test_stored_sheets_of_ours_still_read(samples, name):
    game = read(samples / "sheets" / name)
    assert game.totals == {"Zoë": 45, "=1+1": -9} and game.is_finished
    assert (game.rules.game, game.rules.jokers) == ("nine", 2)


def test_a_refusal_names_the_cell_as_the_spreadsheet_does_past_blank_rows_and_columns():
    with pytest.raises(InputError, match="E4"):
        read(saved([[""] * 5, ["", "Hole", "Ann", "", "Bob"], ["", 1, 4, "", 5], ["", 2, 7, "", "#REF!"]]))
