import csv
import os
import re
from pathlib import Path

import pytest

from golfstat.commands.compare import compare
from golfstat.commands.report import write_report
from tests.support.browser import opened, serious_violations

CHARTS = [
    "closer-win-rate",
    "face-down-mean",
    "face-down-spread",
    "seat-advantage",
    "hole-scores",
    "game-totals",
    "hole-length",
    "differences",
]
NAMES = ["<b>x<b>.toml" if os.name != "nt" else "&lt;b.toml", "$5 & $6.toml", "=1+1.toml", "[red]x.toml"]


@pytest.fixture(scope="module")
def endings(tmp_path_factory):
    return compare(games=400, seed=1, workers=1, out=tmp_path_factory.mktemp("run"))


@pytest.fixture(scope="module")
def endings_page(endings):
    return write_report(endings)


@pytest.mark.parametrize("width", [390, 1200])
@pytest.mark.thorough
def test_the_report_in_a_browser(browser, endings, endings_page, width):
    page = opened(browser, endings_page, width)
    assert "Going out wins less often with a final round" in page.inner_text("header")
    assert not page.locator("table").first.is_visible()
    page.locator("summary").evaluate_all("folds => folds.forEach(fold => fold.click())")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert {figure.get_attribute("id") for figure in page.locator("figure").all()} >= set(CHARTS)
    for picture in page.locator("svg").all():
        assert 250 < picture.bounding_box()["width"] <= width and re.search(r"\d", picture.get_attribute("aria-label"))
    on_screen = "text => parseFloat(getComputedStyle(text).fontSize) * text.ownerSVGElement.getScreenCTM().a"
    sizes = page.locator("svg text").evaluate_all(f"texts => texts.map({on_screen})")
    assert len(sizes) > 100 and min(sizes) >= 8


@pytest.mark.parametrize(
    "line",
    [
        "compare --among novice,ordinary,racer",
        "simulate --game four",
        "duel racer",
        "duel ordinary:lead=0..4",
        "league ordinary racer random",
        "study --only turns-2 --only lead-4",
        "sheet friday.csv --holes 2",
    ],
)
@pytest.mark.thorough
def test_the_first_screen_holds_the_answer_and_its_chart_and_axe_finds_nothing(browser, golfstat, line):
    Path("friday.csv").write_text("Hole,Ann,Bob\n1,4,5\n2,0,9\n")
    assert golfstat(f"{line} --games 100 --seed 1 --out run --report").status == 0
    page = opened(browser, "run/report.html", 1200)
    for part in ("h1", ".answer", "header figure"):
        box = page.locator(part).bounding_box()
        assert box["height"] > 20 and box["y"] + box["height"] <= 800
    assert serious_violations(page) == []


def test_axe_finds_a_planted_fault(browser):
    Path("faint.html").write_text('<html lang="en"><title>x</title><p style="color: #eee">Too faint to read</p>')
    assert serious_violations(opened(browser, "faint.html", 1200)) == ["color-contrast"]


def test_what_is_folded_on_screen_is_open_in_print(browser, endings_page):
    page = opened(browser, endings_page, 1200)
    folded = page.evaluate("document.body.scrollHeight")
    page.emulate_media(media="print")
    assert page.evaluate("document.body.scrollHeight") > folded + 2000


def test_an_export_says_which_letters_no_font_has(golfstat):
    """The first is in matplotlib's own font. The second is Medefaidrin, which hardly any font has."""
    Path("Ж\U00016e40.toml").write_text("holes = 2")
    golfstat("compare --games 5 --out run", "Ж\U00016e40.toml")
    said = golfstat("report run --charts charts --chart-format png").err
    assert "No font here has the letters \U00016e40," in said


def test_names_stay_text_everywhere(browser, golfstat):
    for holes, name in enumerate(NAMES, start=1):
        Path(name).write_text(f"holes = {holes}")
    outcome = golfstat("compare --games 20 --seed 1 --out run", *NAMES)
    assert all(name in outcome.out for name in NAMES)
    markdown = golfstat("report run --charts charts --format markdown").out
    assert "<b>" not in markdown and r"\$5 &amp; \$6" in markdown
    page = opened(browser, "run/report.html", 360)
    assert page.locator("b").count() == 0
    assert set(NAMES) <= set(page.locator("#closer-win-rate svg text").all_text_contents())
    for text in (golfstat("report run --format csv").out, Path("charts/closer-win-rate.csv").read_text("utf-8")):
        assert {row["arm"] for row in csv.DictReader(text.splitlines())} == {NAMES[0], NAMES[1], "'=1+1.toml", NAMES[3]}


@pytest.mark.parametrize(("chart_format", "magic"), [("svg", b"<?xml"), ("png", b"\x89PNG"), ("pdf", b"%PDF")])
@pytest.mark.thorough
def test_each_chart_is_saved_with_its_data(chart_format, magic):
    result = compare(players=2, games=50, seed=1, workers=1)
    write_report(result, charts="charts", chart_format=chart_format)
    for name in CHARTS:
        assert Path(f"charts/{name}.{chart_format}").read_bytes().startswith(magic)
        assert {"value", "low", "high", "n"} <= set(Path(f"charts/{name}.csv").read_text().splitlines()[0].split(","))
    assert Path("charts/closer-win-rate.txt").read_text("utf-8").startswith("Going out wins less often")
    first = next(csv.DictReader(Path("charts/closer-win-rate.csv").read_text().splitlines()))
    assert float(first["value"]) == result.figure("sudden", 2, "closer_win_rate").value


def test_a_charts_caption_carries_the_runs_warnings(golfstat, blank_charts):
    golfstat("compare jokers=2 --players 2 --games 50 --out run")
    golfstat("report run --charts charts")
    assert "changes the twos too" in Path("charts/closer-win-rate.txt").read_text("utf-8")


def test_a_users_file_is_replaced_only_with_force(golfstat, blank_charts):
    golfstat("simulate --games 5 --out run --report")
    assert golfstat("report run --charts charts").status == golfstat("report run --charts charts").status == 0
    for line, path in (
        ("", "run/report.html"),
        ("--out mine.html", "mine.html"),
        ("--charts charts", "charts/hole-scores.csv"),
    ):
        with Path(path).open("a") as file:
            file.write("my notes")
        golfstat(f"report run {line}").refused(str(Path(path)), "--force")
        assert Path(path).read_text("utf-8").endswith("my notes")
        assert golfstat(f"report run {line} --force").status == 0 and "my notes" not in Path(path).read_text("utf-8")
    golfstat("report run --out charts --force").refused("a folder")
    golfstat("report run --out run/sums.parquet --force").refused("part of the run")


def test_an_earlier_versions_report_is_replaced(golfstat, blank_charts, monkeypatch):
    golfstat("simulate --games 5 --out run --report")
    monkeypatch.setattr("golfstat.__version__", "99.0")
    assert golfstat("report run").status == 0 and "golfstat 99.0" in Path("run/report.html").read_text("utf-8")


def test_players_names_stay_text_on_sheets_and_in_their_report(browser, golfstat):
    names = ["=1+1", "<b>", "$5 & $6", "[red]"]
    golfstat("sheet --holes 18 --players 8 --out blank.html --names", ",".join(names))
    page = opened(browser, "blank.html", 360)
    assert page.locator("thead th").all_text_contents()[1:5] == names
    assert page.pdf(prefer_css_page_size=True).count(b"/MediaBox") == 1
    Path("night.csv").write_text(f"Hole,{','.join(names)}\n1,4,5,6,7\n2,0,9,1,3\n")
    printed = golfstat("sheet night.csv --games 50 --report").out
    assert all(name in printed for name in names)
    page = opened(browser, "night-report.html", 360)
    assert page.locator("b").count() == 0 and set(names) <= set(page.locator("svg text").all_text_contents())
    assert ",'=1+1," in golfstat("sheet night.csv --games 50 --format csv").out
    assert "<b>" not in golfstat("sheet night.csv --games 50 --format markdown").out
