import re
from pathlib import Path

import pytest


def costs(found):
    return {(row["arm"], row["players"]): row for row in found["figures"] if row["metric"] == "strokes_lost"}


@pytest.mark.parametrize(
    "line",
    [
        "ordinary ordinary --games 7",
        "random random --games 253",
        *(f"ordinary ordinary --games 40 --rule starter={who}" for who in ("winner", "closer", "winner-lowest-total")),
        "counter vs counter --games 3 --rule play_to=30 --seating shuffle",
    ],
)
def test_identical_players_come_out_exactly_level(golfstat, line):
    found = costs(golfstat(f"duel {line} --players 2,3,5 --format json").json)
    assert [(row["value"], row["low"], row["high"], row["player"]) for row in found.values()] == [(0, 0, 0, None)] * 3
    assert "comes out exactly level" in golfstat(f"duel {line}").words


def test_a_duel_answers_in_a_sentence(golfstat):
    told = golfstat("duel racer --games 300 --seed 1 --out run --report").words
    assert re.match(r"Among ordinary players at a table of four, a racer loses about 2\.\d strokes a hole", told)
    assert "strokes-lost" in Path("run/report.html").read_text("utf-8")
    assert "an ordinary player gains" in golfstat("duel ordinary random --games 30").words
    assert "opening one column costs about" in golfstat("duel ordinary:opening=stacked --games 200 --seed 1").words


def test_a_habit_that_never_showed_is_not_called_free(golfstat):
    line = "duel ordinary:cover_limit=50 --games 100 --seed 1"
    (row,) = costs(golfstat(line + " --format json").json).values()
    assert row["low"] < row["value"] == 0 < row["high"]
    assert re.search(r"no clear gain or loss.* never changed a score.* under 0\.\d+ strokes", golfstat(line).words)


def test_a_sweep_marks_the_best_and_says_what_it_cannot_be_told_from(golfstat):
    found = golfstat("duel ordinary:lead=-8..4 --games 200 --seed 1 --out run --report --format json").json
    (best,) = found["best"]
    assert len(found["arms"]) == 13 and best["arm"] == min(costs(found).values(), key=lambda row: row["value"])["arm"]
    assert (
        best["not_apart_from"]
        and "ordinary:lead=4" not in best["not_apart_from"]
        and "about equally well" in found["answer"]
    )
    assert ">best</text>" in Path("run/report.html").read_text("utf-8")


def test_a_value_that_plays_like_the_default_is_said_to_and_gets_no_wider_interval(golfstat):
    line = "duel ordinary:lead=-4..-1 --players 2 --games 300 --seed 1"
    found = golfstat(f"{line} --format json").json
    exact = [row for row in found["figures"] if row["arm"] == "ordinary:lead=-3" and row["low"] == row["high"]]
    assert {"strokes_lost", "game_win_share", "close_rate", "head_to_head"} <= {row["metric"] for row in exact}
    assert not found["warnings"] and "The value −3 plays like the default" in golfstat(line).words


def test_a_sweep_steps_by_its_last_decimal_place(golfstat):
    arms = golfstat("duel ordinary:hope=0.3..0.5 --games 2 --format json").json["arms"]
    assert [arm["name"] for arm in arms] == [f"ordinary:hope=0.{digit}" for digit in "345"]


def test_a_strategy_that_beats_every_other_ranks_first(golfstat):
    """ordinary takes more from random than expert does, and so has the better mean."""
    found = golfstat("league expert ordinary random --players 2 --games 300 --seed 1 --format json").json
    first, second, _ = found["ranking"]
    assert [(row["strategy"], row["pairs_won"]) for row in found["ranking"]] == [
        ("expert", 2),
        ("ordinary", 1),
        ("random", 0),
    ]
    assert first["value"] > second["value"] and first["clear_of_next"] and "experts rank first" in found["answer"]


def test_a_league_claims_no_leader_that_luck_could_have_made(golfstat):
    told = golfstat("league ordinary:lead=0 ordinary:lead=1 ordinary:lead=-1 --players 2-5 --games 40 --seed 1").words
    assert told.startswith("No strategy is clearly first") and "depends" not in told


def test_a_few_games_do_not_show_that_a_value_plays_like_the_default(golfstat):
    assert "like the default" not in golfstat("duel ordinary:lead=-6..6 --players 2 --games 4 --seed 1").words


def test_a_league_gives_the_mean_of_each_strategys_duels(golfstat):
    found = golfstat("league random ordinary racer --games 200 --seed 1 --out run --report --format json").json
    assert [(row["strategy"], row["clear_of_next"]) for row in found["ranking"]] == [
        ("ordinary", True),
        ("racer", True),
        ("random", None),
    ]
    own = [costs(found)[f"racer vs {field}", 4]["value"] for field in ("random", "ordinary")]
    assert found["ranking"][1]["value"] == pytest.approx(sum(own) / 2)
    assert 'id="heat-map"' in Path("run/report.html").read_text("utf-8")


def test_a_league_of_habits_that_never_show_keeps_its_doubt(golfstat):
    found = golfstat("league ordinary ordinary:deny=never --games 100 --seed 1 --format json").json
    assert (
        all(row["low"] < 0 < row["high"] and row["pairs_won"] == 0.5 for row in found["ranking"])
        and "never changed a score" in found["warnings"][0]
    )


def test_a_duel_replays_each_rotation(golfstat):
    golfstat("duel racer --players 3 --games 2")
    holes = golfstat("replay --hole 1 --format json").json["holes"]
    assert [(hole["rotation"], hole["first"]) for hole in holes] == [(1, 2), (2, 3), (3, 1)]
    assert len({str(sorted(hole["dealt"])) for hole in holes}) == 1


@pytest.mark.parametrize(
    "line", ["duel racer", "duel ordinary:lead=0..1,cover=4..5", "league racer random", "study --only lead-4"]
)
def test_one_game_claims_nothing(golfstat, line):
    assert not re.search(
        r"(loses|gains|costs) (about )?\d|(?<!not )clearly (?!not)", golfstat(f"{line} --games 1 --report").words
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("duel racr", "Did you mean 'racer'"),
        ("duel racer random counter", "league"),
        ("duel ordinary:lead=-50..50", "at most 32"),
        ("league racer", "2 to 8 strategies"),
        ("league ordinary ordinary:wait=until-close", "the same strategy"),
        ("study --only stacked", "Did you mean 'stacked-"),
    ],
)
def test_bad_input(golfstat, line, cause):
    golfstat(line).refused(cause)


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("lead=-4..4:4", ["-4", "0", "4"]),
        ("lead=6..0..3", ["6", "3", "0"]),
        ("lead=5,-1,2,02", ["-1", "2", "5"]),
        ("lead=0..3:2,off", ["0", "2", "off"]),
    ],
)
def test_a_sweep_takes_steps_and_lists(golfstat, typed, values):
    found = golfstat(f"duel ordinary:{typed} --players 2 --games 20 --report --format json").json
    assert [arm["name"] for arm in found["arms"]] == [f"ordinary:lead={value}" for value in values]


def test_a_sweep_of_words_names_its_parameter(golfstat):
    told = golfstat("duel ordinary:opening=spread,stacked --players 2 --games 200 --report").words
    assert told.startswith("For opening among ordinary players at a table of two, spread does best")


def test_so_do_a_comparison_and_several_parameters(golfstat):
    arms = golfstat("compare jokers=2,0,flip_on_refuse=may,must --players 2 --games 20 --report --format json").json[
        "arms"
    ]
    assert [(arm["rules"]["jokers"], arm["rules"]["flip_on_refuse"]) for arm in arms] == [
        (2, "may"), (2, "must"), (0, "may"), (0, "must"),
    ]  # fmt: skip
    golfstat("duel ordinary:lead=0..4:0").refused("step")
    golfstat("compare play_to=1,000").refused("A comma parts the values")
    golfstat("duel ordinary:lead=0..100:0.01").refused("at most 32 arms")


def test_resume_finishes_a_check_on_fresh_deals_that_was_cut_short(golfstat, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("golfstat.simulation.runner.sums_of", interrupt)
        assert golfstat("duel ordinary:lead=-6,6 --games 50 --out run").status == 130
    assert "On fresh deals (50 games" in golfstat("resume --workers 1").words


def test_a_sweeps_best_value_plays_again_on_fresh_deals(golfstat):
    def check(games):
        for best in golfstat("report run --format json").json["best"]:
            alone = golfstat(
                f"duel {best['arm']} --players {best['players']} --games {games} --seed 8 --format json"
            ).json
            (cost,) = [each for each in alone["figures"] if each["metric"] == "strokes_lost"]
            assert best["fresh"] == pytest.approx(
                {name: cost[name] for name in ("value", "low", "high", "n")} | {"seed": 8}
            )

    assert (
        "On fresh deals (300 games, seed 8)"
        in golfstat("duel ordinary:lead=-6,6 --players 2,4 --games 300 --seed 7 --out run").words
    )
    check(300)
    golfstat("resume run --games 400 --workers 1")
    check(400)
