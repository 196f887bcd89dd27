"""The web table, through its requests."""

import json
import re
import signal
import time
from pathlib import Path
from random import Random

import httpx
import pytest

from golfstat import Game
from golfstat.commands.play import read_seating
from golfstat.engine.rulebook import DOWN
from golfstat.engine.stepper import Stepper
from golfstat.game import events
from golfstat.rules.games import FORMS
from golfstat.web import scenes
from golfstat.web.server import ANY_PORT, listen
from golfstat.web.setup_form import SetupForm
from tests.support.processes import on_linux, session_of, started, wait_for
from tests.support.web import refereed_totals, served

HOUSE_RULES = [
    ("six", {"flip_on_refuse": "may", "flip_instead": "yes", "call": "after-turn", "closer_penalty": 10}),
    ("cabo", {"edition": 2}),
]


def totals_on(html):
    return [int(total.replace("−", "-")) for total in re.findall(r'class="total">(.*?)<', html)]


@pytest.mark.parametrize(("game", "rules"), [*((name, {}) for name in FORMS), *HOUSE_RULES])
@pytest.mark.thorough
def test_every_game_is_played_by_clicks_to_the_referees_scores(game, rules):
    with served("game.json", game=game, rule=rules, holes=2 if rules else 1, players=3, seed=1) as table:
        table.deal()
        table.play(Random(1))
    assert "The game is over." in table.words
    assert totals_on(table.view["html"]) == refereed_totals("game.json", game, **rules)


@pytest.fixture
def table():
    """Six-card Golf, where the person is to draw or take."""
    with served("game.json", seed=1, holes=2) as table:
        table.deal()
        table.click("card-1-1", "card-1-2")
        yield table


def test_the_pile_can_be_put_back_but_a_draw_cannot(table):
    before = table.view["html"]
    assert "In hand: ten" in table.click("pile")["html"]
    assert table.click("back")["html"] == before == table.click("pile", "pile")["html"]
    table.click("stock")
    assert "You drew the ten" in table.words and table.send("back").status_code == 400


def test_a_bad_request_changes_nothing_and_is_told_why(table):
    stale = table.view["state_id"]
    now, saved = table.click("stock"), Path("game.json").read_bytes()
    fresh = {"state_id": now["state_id"]}
    for path, body, status, words in [
        ("/click", {"state_id": stale, "target": "stock"}, 409, "already moved on"),  # a double click
        ("/click", {"state_id": stale, "target": "card-1-1"}, 409, "already moved on"),  # another tab
        ("/new", {"state_id": stale, "answers": {}}, 409, "already moved on"),
        *(
            ("/click", fresh | {"target": target}, 400, "cannot do that now. You drew the ten")
            for target in ("stock", "card-2-1", "card-1-7", "knock", "continue", "insist", "", "<b>")
        ),
        *(
            ("/click", body, 400, "JSON object of: state_id, target")
            for body in (
                b"",
                b"{",
                b"\xff",
                b"[" * 3000,
                [],
                fresh,
                fresh | {"target": 1},
                fresh | {"target": "pile", "x": 1},
            )
        ),
        ("/click", fresh | {"target": "x" * 5000}, 413, "Too Large"),
        ("/click", iter([b" " * 3000] * 2), 413, "Too Large"),  # with no length given
        *(
            ("/new", fresh | {"answers": answers}, 400, "does not offer")
            for answers in (
                {"opponents": "bot.py:Bot"},
                {"opponents": "expert:weights=mine.npz"},
                {"rules": "house.toml"},
                {"save": "other.json"},
                {"players": "99"},
                {"game": "six", "opponents": "search"},
            )
        ),
        ("/new", fresh | {"answers": {"game": "skyjo", "pairs": "anywhere"}}, 400, "for 'Matches'"),
    ]:
        reply = table.http.post(path, **{"json" if isinstance(body, dict | list) else "content": body})
        assert (reply.status_code, words in reply.text) == (status, True), (body, reply.text)
    assert table.http.get("/click").status_code == 405 and table.http.get("/review").status_code == 400
    assert table.look() == {name: now[name] for name in table.view}
    assert Path("game.json").read_bytes() == saved and len(list(Path().iterdir())) == 1


def test_only_its_owner_is_answered(table):
    base, click = table.http.base_url, {"state_id": table.view["state_id"], "target": "stock"}
    with httpx.Client(base_url=base.join("/"), trust_env=False) as stranger:
        for path in ("/", "/view", "/table.js", "/review.html", "/wrong/view", "/é/", base.path[:-2] + "/view"):
            assert stranger.get(path).status_code == 403
        assert stranger.post("/click", json=click).status_code == 403
    for headers in (
        {"Host": f"elsewhere.test:{base.port}"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": f"http://127.0.0.1:{base.port + 1}"},
        {"Origin": "null"},
    ):
        assert table.http.get(table.address, headers=headers).status_code == 403
        assert table.http.post("/click", json=click, headers=headers).status_code == 403
    assert not table.http.cookies
    assert base.host == "127.0.0.1" and table.status["state_id"] == click["state_id"]
    assert table.http.post("/click", json=click, headers={"Origin": f"http://127.0.0.1:{base.port}"}).status_code == 200


SEED = 918_273_645


def replies_with_other_cards(game, changed, monkeypatch):
    """Play two holes, with other cards dealt to the `changed` places of the second. Returns each click's replies."""
    deal = Stepper.begin_hole

    def deal_other_cards(stepper):
        deal(stepper)
        for player, slot in changed if (stepper.hole, len(stepper.player_at)) == (2, 3) else ():
            place = stepper.player_at.index(player - 1), slot - 1
            stepper.table["cards"][place] = (stepper.table["cards"][place] + 1) % 12

    with (
        monkeypatch.context() as patch,
        served(game=game, holes=2, players=3, seed=SEED, strategy="random", rule={"turn_limit": 3}) as table,
    ):
        patch.setattr(Stepper, "begin_hole", deal_other_cards)
        table.deal()
        rng, steps = Random(1), []
        while table.targets:
            for path in ("/", "/new", "/review", "/status") if len(steps) % 4 == 0 or table.state.game.pause else ():
                table.http.get(path)
            if 'data-target="hint"' in table.view["html"] and len(steps) % (24 if game == "cambio" else 2) == 1:
                table.click("hint")
            assert_blind_to_the_engines_secrets(table)
            text = re.sub(r'(state_id":|data-state=)"\w+"', "", "".join(table.replies))
            steps.append((len(table.state.game.finished), bool(table.state.game.pause), text))
            table.replies.clear()
            table.play(rng, until=lambda: bool(table.replies))
    assert str(SEED) in table.words
    return steps, table.state.game.session.events


def assert_blind_to_the_engines_secrets(table):
    """The view stays the same when the stock, its generator and every card that the person does not know change."""
    game, before = table.state.game.session.game, table.http.get("/view").text
    engine, known = game._stepper.table, game._stepper.view_for(game._stepper.player_at.index(0))["faces"]
    cards, stock, state = engine["cards"].copy(), engine["stock"].copy(), engine["rng"]["state"]
    engine["cards"][known == DOWN] = (cards[known == DOWN] + 1) % 12
    engine["stock"], engine["rng"]["state"] = (stock + 1) % 12, state // 2
    after = table.http.get("/view").text
    engine["cards"], engine["stock"], engine["rng"]["state"] = cards, stock, state
    assert after == before


def never_shown(happened):
    """The places of the second hole that no event ever touched."""
    deal = [event for event in happened if isinstance(event, events.HoleStarted)][1]
    places = {(player, slot) for player, layout in deal.layouts.items() for slot, card in layout.items() if not card}
    for fields in map(vars, happened[happened.index(deal) + 1 :]):
        owner = fields.get("owner", fields.get("player"))
        slots = [fields.get("slot"), *fields.get("shown", ()), *fields.get("shed", ())]
        places -= {(owner, slot) for slot in slots} | {*(fields.get("cards", ()) if owner == 1 else ())}
        places -= {(fields.get("opponent"), fields.get("their_slot"))}
    return places


def assert_nothing_leaks(game, monkeypatch):
    """However an unseen card was written into a reply, changing that card would change the reply."""
    steps, happened = replies_with_other_cards(game, (), monkeypatch)
    unseen = never_shown(happened)
    assert len(unseen) >= 2 and not any(str(SEED) in text for _, _, text in steps)
    assert replies_with_other_cards(game, unseen, monkeypatch)[0] == steps
    next_deal = [(finished, is_paused) for finished, is_paused, _ in steps].index((1, True)) + 1
    every_place = [(player, slot) for player in (1, 2, 3) for slot in (1, 2, 3, 4)]
    others, _ = replies_with_other_cards(game, every_place, monkeypatch)
    assert others[:next_deal] == steps[:next_deal] and others != steps
    held = re.findall(r'In hand: ([\w ]+)\\*"[^P]*?<span>P\d holds', "".join(text for _, _, text in steps))
    assert set(held) == {"face down"}


@pytest.mark.parametrize("game", ["six", pytest.param("cambio", marks=pytest.mark.thorough)])
def test_no_reply_holds_an_unseen_card_or_the_seed(game, monkeypatch):
    assert_nothing_leaks(game, monkeypatch)


@pytest.mark.parametrize("secret", ["cards", "stock"])
def test_that_search_finds_a_planted_leak(monkeypatch, secret):
    honest = scenes.game_values

    def leaking(game):
        return honest(game) | {"heading": game.session.game._stepper.table[secret][:3].sum()}

    monkeypatch.setattr(scenes, "game_values", leaking)
    with pytest.raises(AssertionError):
        assert_nothing_leaks("six", monkeypatch)


def test_a_failing_strategy_is_explained_only_in_the_terminal():
    Path("bot.py").write_text(
        "class Bot:\n    def choose(self, view):\n        return view.moves[0] if view.turn < 2 else 1 / 0\n"
    )
    with served(strategy="bot.py:Bot", seed=SEED) as table:
        table.deal()
        table.play(Random(1))
        assert str(SEED) in str(table.failures.pop())
    assert "strategy failed" in table.words and not any(str(SEED) in text for text in table.replies)


@pytest.mark.parametrize("game", ["six", "cambio"])
@pytest.mark.thorough
def test_a_restart_shows_the_same_table_and_plays_on_alike(game):
    options = {"game": game, "holes": 2, "players": 3, "strategy": "novice", "seed": 5}
    with served(**options) as unbroken:
        unbroken.deal()
        unbroken.play(Random(1))
    rng = Random(1)
    with served("game.json", **options) as table:
        table.deal()
    while table.targets:
        last, stop = table.view["html"], Random(len(table.view["html"]))
        with served("game.json") as table:
            assert table.look()["html"] == last
            table.replies.clear()
            table.play(rng, until=lambda: table.replies and "back" not in table.targets and stop.random() < 0.2)  # noqa: B023
    assert table.view["html"] == unbroken.view["html"]


def test_a_new_game_keeps_the_last_and_takes_a_new_seed(table):
    before = Path("game.json").read_bytes()
    assert "kept as game-2.json" in table.deal(game="cabo", players="3", opponents="mixed", p2="novice")["notice"]
    now = json.loads(Path("game.json").read_text())
    assert Path("game-2.json").read_bytes() == before and now["seed"] != 1
    assert now["arms"][0]["strategies"] == ["you", "novice", "ordinary"] and now["arms"][0]["rules"]["play_to"] == 100


def test_a_game_whose_file_is_changed_says_where_it_goes_on(table):
    Path("game.json").write_text("my notes")
    assert "now saved as game-2.json" in table.click("stock")["notice"] and not table.click("pile")["notice"]
    assert Path("game.json").read_text() == "my notes"


def test_the_tutor_stays_on_through_a_restart(table):
    table.click("tutor")
    with served("game.json") as again:
        assert 'aria-checked="true"' in again.look()["html"]


def test_an_opponent_from_the_command_line_is_preset_and_stays_on_offer():
    with served(strategy="search") as table:
        assert '"given-1" selected>search<' in table.home
        table.deal(opponents="novice")
        assert '"given-1">search<' in table.http.get("/new").text


def test_a_failure_to_set_up_is_reported(monkeypatch):
    monkeypatch.setattr("golfstat.web.state.rehearse", lambda table: Path("nowhere").read_text())
    with served() as table:
        assert "Something failed" in table.deal()["notice"] and isinstance(table.failures.pop(), FileNotFoundError)


def test_a_game_goes_on_when_it_cannot_be_saved():
    with served("games/game.json", seed=1) as table:
        table.deal()
        Path("games").rename("moved")
        assert "could not be saved" in table.click("card-1-1")["notice"]
        Path("moved").rename("games")
        assert not table.click("card-1-2")["notice"]
    assert ["flip", 2] in json.loads(Path("games/game.json").read_text())["play"]["moves"][2:4]


def test_a_game_that_is_not_saved_stays_until_it_is():
    with served("games/game.json", seed=1) as table:
        table.deal()
        Path("games").rename("moved")
        before = table.click("card-1-1")["html"]
        refused = table.http.post("/new", json={"state_id": table.view["state_id"], "answers": {}})
        assert refused.status_code == 400 and "is not saved" in refused.text and table.look()["html"] == before
        Path("games").mkdir()
        assert "kept as game-2.json" in table.deal()["notice"]
    assert ["flip", 1] in json.loads(Path("games/game-2.json").read_text())["play"]["moves"]
    assert json.loads(Path("games/game.json").read_text())["seed"] != 1


def test_a_new_game_keeps_the_last_ones_review():
    with served(seed=1, holes=1) as table:
        table.deal()
        table.play(Random(1))
        table.look()
        review = table.http.get("/review.html").text
        assert "<html" in review and 'href="review-1.html"' in table.deal()["html"]
        assert table.http.get("/review-1.html").text == review and table.http.get("/review-2").status_code == 400


def test_the_options_preset_the_form_and_rules_that_it_lacks_are_kept():
    options = {"game": "nine", "players": 3, "strategy": "racer,novice", "rule": "jokers=3,values.K=-1,play_to=50"}
    with served("game.json", **options) as table:
        chosen = dict(
            re.findall(r'id="field-(\w+)"(?:(?!</select>).)*?value="([^"]*)" selected', table.home, re.DOTALL)
        )
        assert {"game": "nine", "jokers": "3", "length": "play_to=50", "p3": "novice"}.items() <= chosen.items()
        table.deal(**chosen | {"ending": "final-round"})
    (arm,) = json.loads(Path("game.json").read_text())["arms"]
    assert arm["strategies"] == ["you", "racer", "novice"] and "values.K=-1" in table.home
    assert {"values": {"K": -1}, "jokers": 3, "play_to": 50, "ending": "final-round"}.items() <= arm["rules"].items()


def test_the_tutor_stops_a_costly_move_until_the_person_insists(table):
    table.click("tutor", "pile", "card-1-1")  # a ten in place of a king
    assert re.search(
        r"Tutor: To take the 10 for slot 1 loses about \S+ strokes. It adds 10 strokes\. Better: ", table.words
    )
    assert table.targets == ["rethink", "insist"] and "Your slot 1: king" in table.click("rethink")["html"]
    assert "Your slot 1: ten" in table.click("pile", "card-1-1", "insist")["html"]


def test_a_strategys_name_stays_text():
    Path("<i>.py").write_text("class Bot:\n    def choose(self, view):\n        return view.moves[0]\n")
    with served(strategy="<i>.py:Bot") as table:
        assert "&lt;i&gt;.py" in table.home and "<i>" not in table.home


def test_bad_options_are_refused(golfstat):
    golfstat("play --port 8000").refused("--port needs --web")
    golfstat("play --web --port 70000").refused("--port must be between")
    with listen(ANY_PORT) as taken:
        golfstat("play --web --port", taken.getsockname()[1]).refused("Choose another --port")


@on_linux
def test_ctrl_c_stops_it_while_the_expert_learns():
    """The table is one that takes minutes to learn, and that nobody's cache is likely to hold."""
    with (
        started("play --web --no-open --game ten --players 11 --rule values.7=-13") as process,
        httpx.Client(trust_env=False) as http,
    ):
        address = httpx.URL(process.stdout.readline().strip())
        http.get(address)
        http.post(
            address.join("new"), json={"state_id": http.get(address.join("status")).json()["state_id"], "answers": {}}
        )
        wait_for(lambda: http.get(address.join("status")).json()["busy"]["share"] or time.sleep(0.2))
        assert "<progress" in http.get(address.join("view")).json()["html"]
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=10)
        assert (process.returncode, out) == (130, "") and "Traceback" not in err
        wait_for(lambda: not session_of(process))


def test_a_hint_goes_once_the_person_has_moved(table):
    table.click("hint")
    assert "The best move has a blue edge" in table.words
    table.click("stock")
    assert "The best move has a blue edge" not in table.words


@pytest.mark.parametrize("game", FORMS)
@pytest.mark.thorough
def test_every_choice_that_the_form_offers_can_be_dealt(game):
    """Each choice is tried alone, and then with every choice that the house rules still offer beside it."""
    preset = read_seating().table

    def choices(answers, only_rules=False):
        form = SetupForm(preset, preset, answers)
        fields = form.house_rules if only_rules else [*form.basics[1:], *form.opponents, *form.house_rules]
        return [{**answers, field.name: value} for field in fields for value in field.options if value != field.chosen]

    singles = choices({"game": game})
    pairs = [both for one in singles if one.keys() & {"pairs", "shedding"} for both in choices(one, only_rules=True)]
    for answers in singles + pairs:
        form = SetupForm(preset, preset, answers)
        assert form._chosen[[*answers][-1]] == [*answers.values()][-1]
        assert Game(form.table().players, 1, rules=form.table().arm.rules).legal_moves()
    assert ({"game": game, "pairs": "anywhere"} in singles) == (game in ("six", "eight", "nine", "ten"))


def test_a_costly_position_is_tried_again_and_the_game_is_untouched(table):
    table.click("pile", "card-1-1")  # a ten in place of a king
    table.play(Random(1), until=lambda: "continue" in table.targets)
    before, saved = table.look()["html"], Path("game.json").read_bytes()
    target = next(name for name, judged in table.state.game.retries.items() if judged.turn == 1)
    assert f'data-target="{target}"' in before and "Your slot 1: king" in table.click(target)["html"]
    table.click("pile", "card-1-1")
    assert "is still costly" in table.words and table.targets == ["rethink", "leave"]
    best = table.state.game.retry.judged.ranking.best.moves[0]
    table.click("rethink", *(["stock"] if best.kind == "draw" else ["pile", f"card-1-{best.slot}"]))
    assert "is right: no move does better" in table.words
    assert table.click("leave")["html"] == before and Path("game.json").read_bytes() == saved


def test_the_recent_moves_reach_back_to_your_last_turn():
    with served(players=8, seed=1) as table:
        table.deal()
        table.click("card-1-1", "card-1-2", "stock", "pile")
    moves = table.view["html"].partition('class="moves"')[2]
    assert "You refuse" in moves and all(f"P{player} ordinary" in moves for player in range(2, 9))
