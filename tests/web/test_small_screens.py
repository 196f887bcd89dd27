"""On a phone, upright or on its side, nothing that the player needs is covered or out of sight."""

from random import Random

import pytest

from tests.support.browser import click, targets_on, visit
from tests.support.web import any_of, served

pytestmark = pytest.mark.thorough

SCREENS = [(360, 640), (390, 664), (667, 375), (1280, 800)]
# Names each thing that is off the screen, cut by a box that scrolls, too small to read or under something else.
FAULTS = """() => {
  const faults = [], box = (element) => element.getBoundingClientRect();
  const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
    && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const all = (selector) => [...document.querySelectorAll(selector)];
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const cards = all("#felt .near .card[data-place]:not(.empty), #felt .opponents .card.picked");
  const others = all("#felt .prompt, #felt .last-move, #felt .badge, #felt .near .nameplate, #notice:not(:empty)");
  for (const each of [...cards, ...all("#felt .prompt, #felt .prompt .button")]) {
    const name = each.dataset.place ?? each.textContent.trim();
    const frame = each.parentElement.closest(".opponents, .prompt");
    if (!within(box(each), screen) || (frame && !within(box(each), box(frame)))) faults.push(`${name} is out of sight`);
  }
  for (const card of cards) {
    const covers = [...others, ...cards].filter((other) => other !== card && overlap(box(card), box(other)));
    const isCovered = covers.some((other) => !other.closest(".opponents") || card.closest(".opponents"));
    if (isCovered) faults.push(`${card.dataset.place} is covered`);
    if (box(card).width < 24) faults.push(`${card.dataset.place} is too small`);
  }
  for (const cell of all(".score-card td")) {
    if (cell.scrollWidth > cell.clientWidth || box(cell).right > innerWidth) faults.push(`${cell.textContent} is cut`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return faults;
}"""


def faults_on_every_screen(page):
    found = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("scrollTo(0, 0), dispatchEvent(new Event('resize'))")
        found += [f"{width} by {height}: {fault}" for fault in page.evaluate(FAULTS)]
    return found


@pytest.mark.parametrize(
    ("game", "players", "holes"),
    [("six", 4, 2), ("skyjo", 8, 1), ("cambio", 4, 2)],
)
def test_nothing_is_covered_through_a_whole_game(browser, game, players, holes):
    with served(game=game, players=players, holes=holes, seed=3, tutor=True) as table:
        table.deal(tutor=True)
        with visit(browser, table, reduced_motion="reduce") as page:
            rng = Random(1)
            while targets := targets_on(page):
                assert not faults_on_every_screen(page), page.inner_text(".prompt")
                click(page, "hint" if rng.random() < 0.1 and page.is_visible(".hint") else any_of(targets, rng))
                page.mouse.move(0, 0)
            assert not faults_on_every_screen(page) and "The game is over." in page.inner_text(".prompt")


def test_that_check_finds_a_prompt_that_covers_the_cards(browser):
    with served(seed=1) as table:
        table.deal()
        with visit(browser, table) as page:
            page.add_style_tag(content=".prompt { translate: 0 -8rem }")
            assert "360 by 640: card-1-4 is covered" in faults_on_every_screen(page)


def test_a_snap_passes_by_itself_unless_the_person_holds_the_table(browser):
    with served(game="cambio", seed=1) as table:
        table.deal()
        table.play(Random(1), until=lambda: "Snap?" in table.words)
        with visit(browser, table, snap=1) as page:
            before = table.status["state_id"]
            page.click("#hold")
            page.wait_for_timeout(1300)
            assert table.status["state_id"] == before
            with page.expect_request("**/click") as sent:
                page.reload()
            assert sent.value.post_data_json["target"] == "skip"


def test_a_tab_on_the_form_joins_the_game_and_says_when_the_table_has_closed(browser):
    with browser.new_context() as context:
        with served(seed=1) as table:
            page = context.new_page()
            page.goto(table.address)
            table.deal()
            page.wait_for_selector("#felt")
        page.wait_for_selector("#notice:has-text('The table has closed')")
