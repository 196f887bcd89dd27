"""`choose`: its figures against `simulate` and `duel`, known cases, the ranking, and refusals."""

import json
import warnings

import pytest

import golfstat
from golfstat.analysis.estimate import Estimate
from golfstat.choosing.candidates import Candidate, field_of
from golfstat.choosing.profile import TRAITS, Profile, Profiler
from golfstat.choosing.wishes import read_wishes
from golfstat.simulation.pool import InProcess
from golfstat.simulation.progress import Progress
from golfstat.simulation.trials import Trials
from golfstat.strategies.spec import builtin_spec


def choose(*arms, games=400, players=3, **keywords):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return golfstat.choose(*arms, games=games, players=players, seed=1, **keywords)


def profiles(answer):
    return {each["name"]: each["profile"] for each in answer["candidates"]}


def measured(rules, games, seed=1, pace=10):
    candidates = field_of([], [], rules, 3).candidates
    with InProcess(2) as pool:
        profiler = Profiler(Trials(seed, pool, Progress()), 3, builtin_spec("ordinary"), pace)
        profiler.prepare(candidates, None)
        return profiler.profiles(candidates, profiler.play(candidates, games, ""), games)[0].figures


@pytest.mark.parametrize("rules", [{"game": "six", "starter": "winner"}, {"game": "four", "holes": 4}])
def test_each_figure_is_that_of_the_simulate_or_duel_on_the_same_deals(rules):
    common = {"players": 3, "seed": 1, "summary_only": True}
    plain = golfstat.simulate(rule=rules, games=300, **common)
    rotating = golfstat.simulate(rule=rules | {"starter": "next-player"}, games=300, **common)
    novice = golfstat.simulate(rule=rules, games=300, strategy="novice,ordinary,ordinary", **common)
    expected = {
        "minutes": plain.figure("base", 3, "minutes"),
        "comebacks": plain.figure("base", 3, "halfway_leader_loses"),
        "idle_turns": plain.figure("base", 3, "idle_turn_rate"),
        "novice_wins": novice.figure("base", 3, "game_win_share", player=1),
        "first_seat_edge": -rotating.figure("base", 3, "seat_strokes", seat=1),
        **{
            name: -golfstat.duel(habit, rule=rules, games=100, **common).figure(habit, 3, "strokes_lost")
            for name, habit in (("racing_gain", "racer"), ("stalling_gain", "staller"))
        },
    }
    assert {name: each.fields for name, each in measured(rules, 300).items()} == {
        name: pytest.approx(each.fields) for name, each in expected.items()
    }


def test_the_pace_counts_for_each_turn_and_not_for_the_deal():
    slow, quick = (measured({"game": "six", "holes": 2}, 50, pace=pace)["minutes"].value for pace in (7.5, 2.5))
    assert slow - 2 == pytest.approx(3 * (quick - 2))


@pytest.mark.thorough
def test_the_intervals_cover_the_truth():
    rules = {"game": "six", "holes": 3}
    truth, samples = measured(rules, 200_000, seed=0), [measured(rules, 300, seed) for seed in range(1, 201)]
    for name in TRAITS:
        assert 181 <= sum(not sample[name].excludes(truth[name].value) for sample in samples) <= 198, name


@pytest.mark.parametrize("game", ["six", "skyjo", "cambio", "pablo"])
def test_idle_turns_are_those_that_the_moves_show_to_change_nothing(game):
    rule = {"call": "after-turn", "flip_on_refuse": "may"} if game == "six" else {}
    result = golfstat.simulate(game=game, rule=rule, holes=2, players=3, games=40, seed=2, strategy="novice")
    moves = [move for hole in golfstat.replay(result, game_number="1-40")["holes"] for move in hole["moves"]]
    effects = ("slot", "flip", "power", "snap")
    knocks = [move["source"] == "knock" and game in ("six", "pablo") for move in moves]  # part of the turn before
    idle = [
        move["source"] == "stock" and not any(map(move.get, effects)) and not then_knocks
        for move, is_a_knock, then_knocks in zip(moves, knocks, [*knocks[1:], False], strict=True)
        if not is_a_knock
    ]
    assert result.figure("base", 3, "idle_turn_rate").value == pytest.approx(sum(idle) / len(idle))


@pytest.mark.parametrize("rules", [{"game": "six", "call": "after-turn"}, {"game": "skyjo"}, {"game": "four"}])
def test_a_staller_never_ends_a_hole(rules):
    result = golfstat.duel("staller", rule=rules, players=2, games=50, seed=1)
    assert result.figure("staller", 2, "close_rate", player=1).value == 0


def test_a_novice_wins_more_games_of_one_hole_than_of_18():
    answer = choose(vary="holes=18,1", want="novice_wins=max")
    assert list(profiles(answer)) == ["holes=1", "holes=18"]
    assert profiles(answer)["holes=1"]["novice_wins"]["low"] > profiles(answer)["holes=18"]["novice_wins"]["high"]
    assert "six-card Golf over one hole" in answer["answer"]


def test_rules_that_reward_dull_play_are_warned_of_and_rank_last():
    answer = choose(
        "closer_bonus=100", "game=four,closer_penalty=100", "closer_penalty=100", want="minutes=min", players=4
    )
    sound, *dull = answer["candidates"]
    assert sound["name"] == "closer_penalty=100"
    assert sound["profile"]["racing_gain"]["high"] < 0
    assert [each["pays"] for each in dull] == [["racing_gain"], ["stalling_gain"]]
    assert dull[0]["profile"]["minutes"]["value"] < sound["profile"]["minutes"]["value"]
    assert "it pays to go out at the first chance" in answer["warnings"][0]
    assert "it pays never to knock" in answer["warnings"][1]


def test_skill_is_not_put_down_to_a_habit():
    (candidate,) = choose(game="six", among="random", games=60)["candidates"]
    assert (
        candidate["profile"]["racing_gain"]["high"] < 0 < golfstat.duel("random", "racer", games=9).figures["value"][0]
    )


def test_an_impossible_wish_is_called_so_and_the_nearest_is_named():
    answer = choose(vary="holes=2..4", want=["minutes<=1", "comebacks>=10%"])
    assert "at most 1 minute is impossible" in answer["answer"]
    assert "over two holes comes nearest" in answer["answer"]
    assert not any(each["meets"] for each in answer["candidates"])


def test_wishes_that_pull_apart_get_a_trade_off_and_the_winner_leads_on(tmp_path):
    page, rules = tmp_path / "page.html", tmp_path / "ours.toml"
    answer = choose(vary="holes=1..6", want=["minutes>=8", "novice_wins=max"], out=page, save_rules=rules, games=2000)
    assert answer["candidates"][0]["name"] == "holes=3"
    assert "Minutes and novice wins pull apart" in page.read_text()
    assert (
        golfstat.Rules(holes=3).model_dump() == golfstat.simulate(rules=rules, games=1).plan.arms[0].rules.model_dump()
    )
    assert [each.target.split()[1] for each in answer.output.pointers[2:]] == ["guide", "sheet", "play"]
    with pytest.raises(golfstat.InputError, match="already exists"):
        choose(save_rules=rules)


def test_a_search_drops_the_hopeless_early_and_measures_the_winner_afresh():
    answer = choose(vary=["holes=1..16"], want="minutes=min", games=3200)
    first, *_, last = answer["candidates"]
    assert (first["profile"]["minutes"]["n"], last["profile"]["minutes"]["n"]) == (3200, 100)
    assert first["profile"]["minutes"]["value"] != measured({"game": "six", "holes": 1}, 3200)["minutes"].value
    assert json.dumps(answer) == json.dumps(choose(vary=["holes=1..16"], want="minutes=min", games=3200, workers=1))


def test_a_winner_that_misses_on_fresh_deals_is_not_said_to_be_the_nearest():
    answer = choose(vary=["holes=3..6", "jokers=0..4"], want=["comebacks>=47%", "minutes=max"], games=200, players=4)
    fits = [each["meets"] for each in answer["candidates"]]
    assert any(fits) and ("led the search" in answer["answer"]) == (not fits[0]) and "nearest" not in answer["answer"]


def test_candidates_that_cannot_be_told_apart_are_said_to_be_so():
    answer = choose(vary="turn_limit=100,200", want="minutes=min")
    assert "cannot be told from it" in answer["answer"]
    assert answer["candidates"][0]["name"] == "turn_limit=200"


def test_those_that_cannot_be_dealt_or_are_one_game_are_left_out_and_counted():
    field = field_of([], ["jokers=0,2", "joker_value=-5,-3", "packs=1,2"], {}, 9)
    assert (len(field.candidates), len(field.undealt), field.twins) == (3, 4, 1)
    assert [each.name for each in field_of([], [], {}, 9).candidates] == ["six", "eight", "nine", "ten"]


def test_without_a_goal_the_nearer_miss_ranks_higher():
    def standing(minutes, comebacks):
        values = dict.fromkeys(TRAITS, -1) | {"minutes": minutes, "comebacks": comebacks}
        figures = {name: Estimate(value, value, value, 1) for name, value in values.items()}
        profile = Profile(Candidate("", golfstat.Rules(), (0, 0)), figures, 1)
        return read_wishes(["Minutes ≤ 20 min, comebacks>=0.3"]).standing(profile)

    assert standing(20, 0.3) < standing(21, 0.3) < standing(20, 0.2) < standing(90, 0.3) < standing(21, 0.29)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"want": "minuts<=20"}, "'minuts'. Did you mean 'minutes'"),
        ({"want": "minutes"}, "Put it in quotes"),
        ({"want": "comebacks>=30"}, "30% or 0.3"),
        ({"want": "minutes<=20%"}, "Write minutes<=20"),
        ({"want": ["minutes<=10", "minutes>=20"]}, "minutes>=20 and minutes<=10 contradict"),
        ({"want": ["minutes=min", "comebacks=max"]}, "Only one max or min"),
        ({"vary": ["holes=1..99", "closer_bonus=0..5"]}, "594 candidates"),
        ({"vary": ["holes=1,2", "Holes=3"]}, "holes twice"),
        ({"vary": "hols=1,2"}, "Did you mean 'holes'"),
        ({"game": "cabo", "players": 9}, "No candidate can be dealt"),
        ({"among": "novice,expert"}, "one kind"),
        ({"holes": 1, "want": "comebacks=max"}, "no halfway"),
        ({"pace": 0}, "pace is in seconds"),
        ({"out": "page.pdf"}, "HTML"),
    ],
)
def test_bad_input_is_refused_by_name(keywords, cause):
    with pytest.raises(golfstat.InputError, match=cause):
        choose(**keywords)
