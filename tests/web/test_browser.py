"""The web table in Chromium."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random

import pytest

from tests.support.browser import click, opened, serious_violations, settled, targets_on, visit
from tests.support.processes import on_linux, started, wait_for
from tests.support.web import any_of, refereed_totals, served

pytestmark = pytest.mark.thorough

NOTE_THE_MOVERS = """() => {
  window.movers = [];
  const note = () => movers.push(document.querySelector(".to-move .name").textContent);
  new MutationObserver(note).observe(document.querySelector("#app"), { childList: true, subtree: true });
}"""


def totals_on(page):
    return [int(total.replace("−", "-")) for total in page.locator(".side .total").all_inner_texts()]


def assert_sound(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth") and not serious_violations(page)


@pytest.mark.parametrize(
    ("game", "players", "width"),
    [("six", 4, 1200), *(pytest.param(game, 3, 390, marks=pytest.mark.thorough) for game in ("skyjo", "cambio"))],
)
def test_a_game_is_set_up_and_clicked_through_to_the_referees_scores(browser, game, players, width):
    with served("game.json", seed=2) as table, visit(browser, table, width) as page:
        for name, answer in {"game": game, "players": str(players), "length": "holes=1"}.items():
            page.select_option(f"[name={name}]", answer)
            settled(page)
        assert_sound(page)
        page.click("#deal")
        page.wait_for_selector("#felt", timeout=240_000)
        assert_sound(page)
        rng = Random(1)
        while targets := targets_on(page):
            click(page, any_of(targets, rng))
        assert "The game is over." in page.inner_text(".prompt")
        assert totals_on(page) == refereed_totals("game.json", game) and len(totals_on(page)) == players
        page.wait_for_selector("#review", timeout=240_000)
        assert_sound(page)


@pytest.mark.parametrize("players", [2, 8])
def test_a_table_fits_a_wide_screen_and_a_narrow_one(browser, players):
    with served(players=players, seed=1) as table:
        table.deal()
        table.click("card-1-1", "card-1-2", "hint")
        for width in (1200, 390):
            with visit(browser, table, width) as page:
                assert page.locator("#felt").evaluate("felt => felt.getBoundingClientRect().bottom <= innerHeight")
                assert_sound(page)


def test_the_arrows_follow_the_grid(browser):
    with served(seed=1) as table:
        table.deal()
        with visit(browser, table) as page:
            for key in ("ArrowDown", "ArrowRight"):
                page.keyboard.press(key)
            assert page.evaluate("document.activeElement.dataset.target") == "card-1-5"


def test_a_game_is_played_by_keyboard_alone_and_its_review_is_saved(browser):
    def tab_to(selector):
        for _ in range(30):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {selector}")

    with served("game.json", seed=2, holes=2) as table, visit(browser, table) as page:
        tab_to("#deal")
        page.wait_for_selector(".hint", timeout=240_000)
        rng = Random(1)
        while targets := targets_on(page):
            target = any_of(targets, rng)
            key = {"stock": "d", "pile": "p", "back": "Escape"}.get(target, target[-1] if "card" in target else None)
            page.keyboard.press(key) if key and rng.random() < 0.5 else tab_to(f'[data-target="{target}"]')
            settled(page)
        assert totals_on(page) == refereed_totals("game.json", "six")
        with page.expect_download() as download:
            tab_to("[download]")
        download.value.save_as("review.html")
        verdict = page.inner_text("#review .verdict")
    for width in (1200, 390):
        review = opened(browser, "review.html", width)
        assert review.inner_text(".verdict") == verdict and not serious_violations(review)
    shown = review.locator(".position:visible h3")
    assert shown.count() == 2
    review.locator(".point").first.click()
    assert shown.first.inner_text() == "The opening"
    review.locator(".chip").first.click()
    assert review.locator(".chip").first.inner_text().startswith(shown.first.inner_text() + ":")


def test_a_double_click_a_stale_tab_and_a_wrong_card_change_nothing(browser):
    with served(seed=1) as table:
        table.deal()
        table.click("card-1-1", "card-1-2")
        with visit(browser, table) as page:
            stale = page.context.new_page()
            stale.route("**/status", lambda route: None)
            stale.goto(str(table.http.base_url))
            page.click('[data-place="card-2-1"]')
            assert "cannot do that now. Your turn." in page.inner_text("#notice")
            click(page, "pile")
            page.mouse.down(click_count=2)  # the second click comes after the reply, and would put the card back
            page.mouse.up(click_count=2)
            assert "double click" in page.inner_text("#notice") and "back" in targets_on(page)
            click(stale, "stock")
            assert "already moved on" in stale.inner_text("#notice")
            assert stale.inner_html("#felt") == page.inner_html("#felt")
            click(stale, "back")
            page.wait_for_selector('[data-target="stock"]')  # this tab follows by itself
            before = page.inner_html("#app")
            page.reload()
            assert page.inner_html("#app") == before


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_an_opponents_move_is_shown_and_cards_move_only_if_that_is_welcome(browser, motion):
    with served(seed=1) as table:
        table.deal()
        table.click("card-1-1")
        with visit(browser, table, pace=1, reduced_motion=motion) as page:
            page.evaluate(NOTE_THE_MOVERS)
            click(page, "card-1-2")
            assert [name.strip() for name in page.evaluate("movers")] == ["You", "P2 ordinary", "You"]
            assert "P2 ordinary takes the eight for slot 4" in page.inner_text(".last-move")
            assert bool(page.evaluate("animations")) == (motion != "reduce")
            assert page.locator(".opponents .matched").count() == 2


@contextmanager
def another_server(page):
    """A server on another port, and all that it is sent."""
    received = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            received.append(f"{self.path}\n{self.headers}")
            self.send_response(200)
            self.end_headers()
            self.wfile.write(page)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", received
        server.shutdown()


@on_linux
def test_neither_the_browsers_command_line_nor_another_port_learns_the_secret(browser, monkeypatch):
    Path("browser").write_text('#!/bin/sh\necho "$@" > arguments.part; mv arguments.part arguments\n')
    Path("browser").chmod(0o700)
    monkeypatch.setenv("BROWSER", str(Path("browser").resolve()))
    with started("play --web") as process, browser.new_context() as context, another_server(b"hello") as (other, sent):
        address = process.stdout.readline().strip()
        secret = address.split("/")[3]
        wait_for(Path("arguments").exists)
        argument = Path("arguments").read_text().strip()
        assert len(secret) == 32 and secret not in argument
        assert Path(argument.removeprefix("file://")).parent.stat().st_mode & 0o077 == 0
        page = context.new_page()
        page.goto(argument)
        page.wait_for_selector("#deal")
        page.reload()
        second = context.new_page()
        second.goto(address)
        assert page.is_visible("#deal") and second.is_visible("#deal")

        page.evaluate("to => location.assign(to)", other + "/by-a-link")
        page.wait_for_url(other + "/by-a-link")
        assert secret not in page.evaluate("JSON.stringify([document.cookie, document.referrer, localStorage])")
        assert sent and secret not in "".join(sent)
        second.evaluate("secret => document.cookie = `planted=${secret}; path=/`", secret)
        page.reload()
        assert secret in "".join(sent)  # so a cookie would have been found
        assert page.goto(address.replace(f"{secret}/", "")).status == 403
