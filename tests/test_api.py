from pathlib import Path

import polars as pl
import pytest

import golfstat as api


def test_a_function_gives_its_commands_figures(golfstat):
    result = api.compare(["sudden", "final-round"], players=[2, 3], rule={"jokers": 2}, games=50, seed=1, workers=1)
    printed = golfstat("compare --players 2,3 --rule jokers=2 --games 50 --seed 1 --format json").json
    assert isinstance(result, api.Result) and isinstance(result.figures, pl.DataFrame)
    assert (result.figures.to_dicts(), result.differences.to_dicts()) == (printed["figures"], printed["differences"])
    assert api.load(result.run.folder).figures.equals(result.figures)


def test_rules_serve_as_an_option_and_as_an_arm():
    ours = api.Rules(game=9, packs=3, values={"K": -1})
    assert api.simulate(rules=ours, games=2).plan.arms[0].rules == ours
    assert [arm.rules for arm in api.compare(api.Rules(), ours, games=2, players=2).plan.arms] == [api.Rules(), ours]


def test_a_report_is_written_from_a_keyword_a_result_or_a_folder():
    result = api.simulate(games=5, players=2, out="run", report=True)
    page = Path("run/report.html").read_bytes()
    assert api.write_report(result, "a.html").read_bytes() == api.write_report("run", "b.html").read_bytes() == page


def test_a_result_holds_the_commands_verdicts(golfstat):
    for words, frame in (("league racer ordinary", "ranking"), ("duel ordinary:lead=0..2", "best")):
        printed = golfstat(f"{words} --games 50 --seed 1 --format json").json
        result = api.load(printed["run"])
        assert (getattr(result, frame).to_dicts(), result.answer) == (printed[frame], printed["answer"])
    other = api.simulate(games=50)
    assert other.ranking.is_empty() and other.best.is_empty() and other.contrasts.is_empty() and other.claims.is_empty()


def test_a_notebook_shows_the_answer_its_table_and_its_chart():
    result = api.compare(players=2, games=100, seed=1)
    shown = result._repr_html_()
    assert result.answer in shown and shown.count("<table") == shown.count("<svg") == 1 and "<body" not in shown


def test_mistakes_are_named():
    with pytest.raises(TypeError, match="Did you mean 'players'"):
        api.simulate(player=2)
    with pytest.raises(TypeError, match="or a class with choose"):
        api.simulate(strategy=print)
    with pytest.raises(api.InputError, match="Did you mean 'racer'"):
        api.duel("racr")
    with pytest.raises(TypeError, match="rule="):
        api.simulate(jokers=2)
    with pytest.raises(api.InputError, match=r"Did you mean 'hole_score'.*'base'"):
        api.simulate(games=2).figure("sudden", 4, "hole_scor")
    with pytest.warns(UserWarning, match="no intervals"):
        api.simulate(games=1)


def test_every_exported_name_is_there_and_no_other():
    assert [getattr(api, name).__name__ for name in api.__all__] == api.__all__
    assert not hasattr(api, "run_experiment")


def test_the_other_commands_return_what_they_print_as_json(golfstat, samples):
    Path("night.csv").write_text("Hole,Ann,Bob\n1,5,9\n2,7,3\n")
    golfstat("simulate --games 3 --out run")
    position = {"opponent": "K 3 2 / 5 3 A", "pile": "9", "seed": 1, "ending": "final-round"}
    for returned, line in [
        (api.score("K 5 7 / K 3 9", rule={"pairs": "none"}), 'score "K 5 7 / K 3 9" --rule pairs=none'),
        (
            api.advise("9 ? 4 / ? ? 4", **position),
            'advise "9 ? 4 / ? ? 4" --opponent "K 3 2 / 5 3 A" --pile 9 --seed 1 --ending final-round',
        ),
        (api.replay("run", game_number=2, hole=1), "replay run --game-number 2 --hole 1"),
        (api.sheet("night.csv", holes=2, games=50, seed=1), "sheet night.csv --holes 2 --games 50 --seed 1"),
        (api.train(players=2, practice=100, seed=1), "train --players 2 --practice 100 --seed 1 --force"),
        (
            api.guide(game="four", players=2, seed=1, games=600, out="page.html"),
            "guide --game four --players 2 --seed 1",
        ),
    ]:
        assert returned == golfstat(f"{line} --format json").json
    assert Path("page.html").read_bytes() == Path("guide.html").read_bytes()
    assert api.score([["K", 5, 7], ["K", 3, 9]])["score"] == 24 and api.sheet(["night.csv"], holes=2, games=5)["games"]
    assert api.position([9, None, 4, None, None, 4], opponent="K 3 ? / ? 3 ?", pile=5, drawn=3).drawn.name == "3"
    assert api.replay(api.resume(api.load("run"), games=4), out="moves.csv")["moves"] > 400
    assert api.study(only="closer-2-sudden", games=300).claims["id"].to_list() == ["closer-2-sudden"]
    with pytest.raises(TypeError, match="Unknown keyword 'jokers'"):
        api.score("K 5 7 / K 3 9", jokers=2)
