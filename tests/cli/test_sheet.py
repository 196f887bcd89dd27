import csv
import itertools
import re
from pathlib import Path

import numpy as np
import openpyxl
import polars as pl
import pytest

from golfstat.rules.model import Rules
from golfstat.seasons.season import Season
from golfstat.sheets.game import WrittenGame, totals_so_far

NAMES = ["Zoë", "=1+1", "<b>", "$5 & $6"]


def write(name, **scores):
    rows = [["Hole", *scores], *([hole, *row] for hole, row in enumerate(zip(*scores.values(), strict=True), 1))]
    Path(name).write_text("\n".join(",".join(map(str, row)) for row in rows), "utf-8")


def fill_in(path):
    """Player n scores n on every hole."""
    if path.endswith(".csv"):
        rows = list(csv.reader(Path(path).read_text("utf-8-sig").splitlines()))
        with Path(path).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([row[0], *range(1, len(row))] if row[0].isdigit() else row for row in rows)
    else:
        book = openpyxl.load_workbook(path)
        for label, *cells in book.active.iter_rows():
            for number, cell in enumerate(cells if isinstance(label.value, int) else [], start=1):
                cell.value = number
        book.save(path)


@pytest.mark.parametrize("path", ["ours.csv", "ours.xlsx"])
def test_our_own_sheet_reads_back_under_its_rules(golfstat, path):
    assert golfstat("sheet --holes 18 --rule jokers=2 --names", ",".join(NAMES), "--out", path).status == 0
    golfstat("sheet", path).refused("no scores")
    fill_in(path)
    found = golfstat("sheet --games 50 --format json", path).json
    (game,) = found["games"]
    assert game["totals"] == dict(zip(NAMES, (18, 36, 54, 72), strict=True)) and game["winners"] == ["Zoë"]
    assert game["finished"] and game["rules"]["jokers"] == 2 and not found["warnings"]
    assert golfstat("sheet --games 50 --format json --rule jokers=0", path).json["games"][0]["rules"]["jokers"] == 0


def test_a_workbook_adds_up_and_a_name_is_no_formula(golfstat):
    golfstat("sheet --out s.xlsx --names", ",".join(NAMES))
    sheet = openpyxl.load_workbook("s.xlsx").active
    assert (sheet["C1"].value, sheet["C1"].data_type) == ("=1+1", "s")
    assert [cell.value for cell in sheet[11][:3]] == ["Total", "=SUM(B2:B10)", "=SUM(C2:C10)"]
    golfstat("sheet --out s.csv --names", ",".join(NAMES))
    assert Path("s.csv").read_text("utf-8-sig").startswith("Hole,Zoë,'=1+1,<b>,")


@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_the_pdf_is_one_page(golfstat, paper, points):
    golfstat(f"sheet --holes 18 --players 8 --game cambio --paper {paper} --names", ",".join(NAMES))
    (box,) = re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", Path("sheet.pdf").read_bytes())
    assert [round(float(side)) for side in box] == points


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sheet --out s.docx", ".pdf, .html, .xlsx or .csv"),
        ("sheet --out mine.csv", "--force"),
        ("sheet --holes 40", "27 holes"),
        ("sheet --names Ann,ann", "Two players"),
        ("sheet --names Ann,Total", "would not be read back"),
        ("sheet --names Ann", "2 to 12 players"),
        ("sheet --names 李,Ann", "sheet.html"),
        ("sheet --running", "Name a FILE"),
        ("sheet mine.csv --paper a4", "no FILE"),
        ("sheet mine.csv --names A,B,C", "scores for 'C'"),
        ("sheet mine.csv mine.csv", "twice"),
        ("sheet mine.csv --out mine.csv --force", "HTML"),
        ("sheet mine.csv --encoding klingon", "Unknown --encoding"),
        ("sheet mine.csv --column A", "HEADING=ROLE"),
        ("sheet absent.csv", "no such file"),
    ],
)
def test_refusals_change_nothing(golfstat, line, cause):
    write("mine.csv", A=[1], B=[2])
    golfstat(line).refused(cause)
    assert [path.read_text() for path in Path().iterdir()] == ["Hole,A,B\n1,1,2"]


def test_standings_share_tied_wins_and_give_none_for_an_unfinished_game(golfstat):
    write("1.csv", Ann=[40, 38], Bob=[39, 39], Cy=[45, 45])
    write("2.csv", ann=[10, 10], Bob=[20, 20])
    write("3.csv", Cy=[1], Bob=[9])
    found = golfstat("sheet 1.csv 2.csv 3.csv --holes 2 --games 50 --format json").json
    assert [game["winners"] for game in found["games"]] == [["Ann", "Bob"], ["ann"], ["Cy"]]
    standings = [(row["name"], row["wins"], row["strokes"], row["against_table"]) for row in found["standings"]]
    assert standings == [("Ann", 1.5, 98, -3.5), ("Cy", 0, 91, pytest.approx(4 / 3)), ("Bob", 0.5, 127, 2)]


def test_a_total_is_set_among_the_games_that_simulate_plays(golfstat):
    write("s.csv", A=[10, 15], B=[20, 20], C=[19, 30])
    found = golfstat("sheet s.csv --ending final-round --games 500 --seed 5 --format json").json
    golfstat("simulate --holes 2 --players 3 --ending final-round --games 500 --seed 5 --out run")
    totals = pl.read_parquet("run/holes/*").filter("last_hole")
    assert found["better_than"][0]["value"] == pytest.approx((totals["total"] > 25).mean())
    margins = totals.group_by("game").agg(pl.col("total").sort().diff().get(1))["total"]
    assert (found["leads"][0]["margin"], found["leads"][0]["value"]) == (15, pytest.approx((margins >= 15).mean()))


def test_only_a_lead_that_luck_seldom_gives_is_called_more(golfstat):
    write("close.csv", A=[10] * 9, B=[11] * 9)
    write("rout.csv", A=[0] * 9, B=[20] * 9)
    assert "That may be luck" in golfstat("sheet close.csv --games 500").words
    assert "more than luck would explain" in golfstat("sheet rout.csv --games 500").words
    assert "may be luck" in golfstat("sheet rout.csv --games 1").words


def test_the_chance_of_a_lead_over_several_games_is_that_of_every_outcome():
    """In each of two games A or B wins by 10, as a coin falls. Somebody wins both half the time."""
    games = [WrittenGame("", Rules(holes=1), {"A": [0], "B": [10]}, 1)] * 2
    outcomes = np.array(list(itertools.product([[0, 10], [10, 0]], repeat=2)))
    overall = Season.of(games, [outcomes[:, 0], outcomes[:, 1]], "coin", 0).overall
    assert (overall.leaders, overall.margin, overall.by_luck.value) == (["A"], 10, 0.5)


def test_simulated_totals_fall_as_the_engines_do(golfstat):
    golfstat("simulate --game cabo --rule play_to=20 --players 2 --games 300 --seed 1 --out run")
    rows = pl.read_parquet("run/holes/*").group_by("game", "player", maintain_order=True).agg("score", "total")
    assert any(sum(scores) != totals[-1] for _, _, scores, totals in rows.iter_rows())
    for _, _, scores, totals in rows.iter_rows():
        assert totals_so_far(np.array([scores]), Rules(game="cabo", play_to=20)).tolist() == [totals]


def test_what_was_understood_comes_before_the_result(golfstat):
    Path("s.csv").write_text("Name,Partner,Handicap,1,2\nAnn,Bob,0,4,5\nBob,Ann,-10,9,7")
    words = golfstat("sheet s.csv --holes 2 --games 50").words
    assert words.startswith(
        "Read 1 game and 2 players, with a row for each player and the names in the column 'Name'. "
        "Applied: 'Handicap'. Passed over: 'Partner'. Bob wins on 6 net, by 3 strokes."
    )
    assert "Bob 16 −10 6" in words


def test_totals_of_games_to_a_score_count_as_games_of_usual_length(golfstat):
    Path("s.csv").write_text("Game,Ann,Bob\n1,104,60\n2,80,110")
    found = golfstat("sheet s.csv --rule play_to=100 --games 300 --format json").json
    assert [(game["holes"], game["finished"]) for game in found["games"]] == [(None, True)] * 2
    assert 2 * 6 <= found["standings"][0]["holes"] <= 2 * 11  # a hole is worth about 12 strokes


def test_wildcards_are_expanded_as_a_windows_shell_would_not(golfstat):
    write("a[1].csv", A=[1], B=[2])
    write("b.csv", A=[3], B=[1])
    assert len(golfstat("sheet *.csv --games 5 --format json").json["games"]) == 2
    assert len(golfstat("sheet a[1].csv --games 5 --format json").json["games"]) == 1
    golfstat("sheet *.ods").refused("no such file")


def test_too_many_files_are_refused_before_any_is_read(golfstat):
    golfstat("sheet", *(f"absent-{number}.csv" for number in range(5001))).refused("5,000 games")


def test_names_pick_the_players_and_a_game_given_twice_is_pointed_out(golfstat):
    for name in ("1.csv", "2.csv"):
        write(name, Ann=[5], Crisps=[1], Bob=[7])
    found = golfstat("sheet 1.csv 2.csv --names ann,bob --games 5 --format json").json
    assert found["games"][0]["totals"] == {"Ann": 5, "Bob": 7} and "same scores" in found["warnings"][0]
