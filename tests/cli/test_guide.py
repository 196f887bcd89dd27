import re
from pathlib import Path

import polars as pl
import pytest

import golfstat as api
from golfstat.analysis.odds import win_shares
from golfstat.commands.guide import write_guide
from golfstat.guides.measure import _matchup, measured_guide
from golfstat.guides.page import GuidePage, guide_fields
from golfstat.guides.tip_search import TipSearch
from golfstat.guides.trials import TableTrials
from golfstat.rules.model import Rules
from golfstat.simulation.pool import InProcess
from golfstat.simulation.progress import Progress
from golfstat.strategies.spec import read_spec
from tests.support.browser import opened, serious_violations

FRESH = {"seed": 99, "workers": 1, "players": 2}


@pytest.fixture(scope="module")
def heads_up():
    return measured_guide(Rules(), 2, 1, 4000, 1, Progress())


@pytest.mark.thorough
def test_the_tips_cost_what_the_page_says(heads_up):
    fields = guide_fields(heads_up)
    assert 5 <= len(fields["tips"]) <= 8 and all(tip["worth"]["low"] > 0 for tip in fields["tips"])
    result = api.duel(fields["strategy"], fields["cost"]["against"], games=500, **FRESH)
    again = result.figure(fields["strategy"], 2, "strokes_lost")
    assert again.low < fields["cost"]["high"] and fields["cost"]["low"] < again.high
    assert fields["cost"]["against"] == "expert" and 0 < fields["cost"]["value"] < 2.2
    assert fields["cost_among_novices"]["high"] < 0


@pytest.mark.thorough
def test_a_tip_is_worth_what_a_duel_without_it_loses(heads_up):
    (worth,) = [tip.worth for tip in heads_up.tips if tip.heading == "Give no gifts"]
    specs = heads_up.strategy.label, re.sub(r"withhold=\d+", "withhold=off", heads_up.strategy.label)
    duels = (api.duel(spec, "expert", games=1000, **FRESH).figure(spec, 2, "strokes_lost") for spec in specs)
    whole, without = duels
    assert worth.low < without.high - whole.low and without.low - whole.high < worth.high


@pytest.mark.thorough
def test_the_handicap_evens_the_game():
    """It is measured on as many games as users get."""
    with InProcess(1) as pool:
        trials = TableTrials(Rules(), 2, 1, "", pool, Progress())
        matchup = _matchup(trials, read_spec("novice"), read_spec("ordinary"), scale=1)
    api.simulate(strategy=["novice", "ordinary"], games=8000, out="run", **FRESH)
    rows = pl.scan_parquet("run/holes/*").filter("last_hole")
    totals = rows.sort("game", "player").select("total").collect().to_numpy().reshape(-1, 2)
    assert win_shares(totals)[:, 0].mean() < 0.1
    assert win_shares(totals - [matchup.handicap.value, 0])[:, 0].mean() == pytest.approx(0.5, abs=0.03)


def searched(**rules):
    """The numbers of the tips at a table of two, found quickly among ordinary players."""
    with InProcess(1) as pool:
        search = TipSearch(TableTrials(Rules(**rules), 2, 1, "", pool, Progress()), effort=0.25)
        search.find()
    return search.numbers


@pytest.mark.thorough
def test_the_tips_follow_the_rules():
    assert searched(ending="final-round", closer_penalty=20)["go_out"] > searched(ending="final-round")["go_out"] + 2
    with_jokers, without = searched(jokers=4, joker_value=-5), searched()
    assert sum(with_jokers[name] - without[name] for name in ("cover_early", "cover_late", "cover_last")) < 0


@pytest.mark.thorough
def test_the_length_is_that_of_simulated_games(heads_up):
    turns = api.simulate(games=4000, **FRESH).figure("base", 2, "turns").value * 2 * 9
    assert heads_up.length.turns.value == pytest.approx(turns, rel=0.02)
    assert heads_up.length.minutes.value == pytest.approx(turns / 6 + 9, rel=0.02)


@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
@pytest.mark.thorough
def test_both_files_are_one_page(heads_up, browser, paper, points):
    for name in ("guide.pdf", "guide.html"):
        write_guide(GuidePage(heads_up), Path(name), paper, force=False)
    opened(browser, "guide.html", 390)
    page = opened(browser, "guide.html", 1200)
    assert not serious_violations(page) and all(tip.text in page.inner_text("ol") for tip in heads_up.tips)
    for pdf in (Path("guide.pdf").read_bytes(), page.pdf(prefer_css_page_size=True)):
        (box,) = re.findall(rb"/MediaBox \[ ?0 0 ([\d.]+) ([\d.]+) ?\]", pdf)
        assert [float(side) for side in box] == pytest.approx(points, abs=1)


@pytest.mark.thorough
def test_hidden_cards_are_priced_against_the_expert_and_a_seed_repeats(golfstat):
    first, second = (golfstat("guide --game cabo --players 2 --seed 4 --force --format json").json for _ in range(2))
    assert first == second and first["cost"]["against"] == "expert"
    assert [(each["weaker"], each["stronger"]) for each in first["handicaps"]][-1:] == [("ordinary", "expert")]
    assert set(first["chances"][0]) == {"behind", "leader_total", "value", "low", "high", "n"}
    on_calling = "Call as soon as" if "knock_on" in first["strategy"] else "Leave it to the others to call."
    assert on_calling in Path("guide.html").read_text("utf-8")


def test_few_games_are_called_rough_and_the_workers_change_nothing(golfstat):
    one, two = (golfstat(f"guide --players 2 --seed 1 --games 50 --force --format json --workers {n}") for n in (1, 2))
    assert one.json == two.json and one.json["chances"][0]["n"] == 50
    assert one.err.index("This guide takes about") < one.err.index("Step 1 of 3") < one.err.index("Step 3 of 3")
    page = Path("guide.html").read_text("utf-8")
    assert "This is a rough guide, from smaller samples than usual." in page and "--games 50" in page


@pytest.mark.parametrize("cards", ["5 = 100", "9 = 50\n10 = 50", "-9 = 50\n-1 = 50"])
@pytest.mark.thorough
def test_a_deck_with_little_to_choose_from_gets_a_page_or_a_refusal(golfstat, cards):
    Path("deck.toml").write_text(f"[cards]\n{cards}")
    result = golfstat("guide --rules deck.toml --players 2 --seed 1")
    assert result.status == (0 if Path("guide.html").exists() else 2)
    assert result.status == 0 or "differ" in result.err


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--out guide.docx", ".html or .pdf"),
        ("--out mine.html", "--force"),
        ("--paper a3", "a4"),
        ("--games 1M", "200,000"),
        ("--workers 0", "--workers"),
        ("--out new/guide.html --players 99", "99"),
        ("--out mine.html/guide.html", "a file is in the way"),
        ("--players 2-4", "one table size"),
        ("--game cabo --players 7", "2 to 5 players"),
    ],
)
def test_refusals_come_before_the_work(golfstat, monkeypatch, line, cause):
    monkeypatch.setattr("golfstat.guides.measure.TipSearch", None)
    Path("mine.html").write_text("mine")
    golfstat(f"guide {line}").refused(cause)
    assert Path("mine.html").read_text() == "mine" and len(list(Path().iterdir())) == 1
