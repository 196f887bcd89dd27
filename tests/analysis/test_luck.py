"""Taking out the luck of the cards narrows an interval, and leaves the mean alone."""

from pathlib import Path

import numpy as np
import pytest

from golfstat.commands.duel import duel
from golfstat.engine import LUCK_UNIT
from golfstat.rules.model import Rules
from golfstat.strategies.neural.open.luck_lineup import LuckLineup
from golfstat.strategies.spec import read_spec
from tests.support.positions import control, lineup

QUICK = {"seed": 1, "workers": 1, "summary_only": True}
TABLES = {
    "reshuffles": (4, {"empty_stock": "always", "rows": 2, "columns": 3, "cards": dict.fromkeys((0, 3, 5, 9), 7)}),
    "skyjo": (2, {"game": "skyjo"}),
    "knocks": (3, {"call": "after-turn", "flip_instead": "yes", "pairs": "anywhere", "closer_penalty": "double"}),
}


def luck_of_the_first_player(players, rules, strategy, holes):
    rules = Rules(**rules | {"holes": 1})
    bots = [read_spec(name).bot(rules, players) for name in (strategy, "ordinary", "expert")]
    table = LuckLineup(rules, [bots[0], *[bots[1]] * (players - 1)], 1, 1, False, judge=bots[2])
    (rows,) = table.play(range(1, holes + 1))
    return rows["luck"][::players] / LUCK_UNIT, rows["score"].copy()


@pytest.mark.parametrize("name", TABLES)
def test_luck_averages_to_nothing_and_changes_no_move(name):
    players, rules = TABLES[name]
    luck, scores = luck_of_the_first_player(players, rules, "racer", 3000)
    assert abs(luck.mean()) < 3.3 * luck.std() / np.sqrt(len(luck)) and luck.std() > 1
    plain = lineup(players, ["racer", *["ordinary"] * (players - 1)], **rules | {"holes": 1})
    assert np.array_equal(next(plain.play(range(1, 3001)))["score"], scores)


def test_that_would_notice_a_stacked_deck():
    """The judge takes the cards to be the usual ones, but the kings that are dealt are queens."""
    rules = Rules(holes=1)
    bots = [read_spec(name).bot(rules, 2) for name in ("racer", "random", "expert")]
    table = LuckLineup(rules, bots[:2], 1, 1, False, judge=bots[2])
    deck = table.match["table"]["shown"]["rules"]["deck"]
    deck[deck == rules.deck.names.index("K")] = rules.deck.names.index("Q")
    luck = next(table.play(range(1, 3001)))["luck"][::2]
    assert abs(luck.mean()) > 3.3 * luck.std() / np.sqrt(len(luck))


@pytest.mark.thorough
def test_between_strong_players_the_interval_is_a_third_as_wide():
    result = duel("expert", control(), luck_adjusted=True, players=2, games=500, **QUICK)
    plain, adjusted = (result.figure("expert", 2, name) for name in ("strokes_lost", "strokes_lost_adjusted"))
    assert adjusted.reach < plain.reach / 3 and abs(adjusted.value - plain.value) < 1.5 * plain.reach


def test_equal_players_are_still_exactly_level(golfstat):
    outcome = golfstat("duel ordinary ordinary --luck-adjusted --players 3 --games 30")
    assert "exactly level" in outcome.words and "Strokes lost, less luck" in outcome.words


def test_a_precision_and_a_sweep_go_by_the_adjusted_cost(golfstat):
    found = golfstat("duel racer --luck-adjusted --players 2 --holes 1 --precision 0.2 --seed 1 --format json").json
    reach = {each["metric"]: each["high"] - each["value"] for each in found["figures"] if each["high"]}
    assert reach["strokes_lost_adjusted"] <= 0.2 < reach["strokes_lost"]
    assert golfstat("duel ordinary:lead=0..1 --luck-adjusted --players 2 --games 5 --report --out sweep").status == 0
    assert "Strokes lost, less luck" in Path("sweep/report.html").read_text(encoding="utf-8")
