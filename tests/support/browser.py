"""Looking at a page in the `browser` fixture."""

from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe


def opened(browser, path, width):
    page, trouble = browser.new_page(viewport={"width": width, "height": 800}), []
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or trouble.append(request.url))
    page.on("console", lambda message: trouble.append(message.text))
    page.goto(Path(path).resolve().as_uri())
    assert not trouble
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    ids = page.evaluate("[...document.querySelectorAll('[id]')].map(element => element.id)")
    assert len(ids) == len(set(ids))
    return page


def serious_violations(page):
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
    found = Axe().run(page).response["violations"]
    return [each["id"] for each in found if each["impact"] in ("serious", "critical")]


TARGETS = "#felt [data-target]:not(.hint)"
COUNT_ANIMATIONS = """
window.animations = 0;
const animate = Element.prototype.animate;
Element.prototype.animate = function (...how) { window.animations++; return animate.apply(this, how); };
"""


@contextmanager
def visit(browser, table, width=1200, height=800, pace=0, snap=0, **options):
    with browser.new_context(viewport={"width": width, "height": height}, **options) as context:
        trouble, base = [], str(table.http.base_url)
        context.add_init_script(COUNT_ANIMATIONS)
        for name, value in {"golfstat-pace": pace, "golfstat-snap": snap}.items():
            context.add_cookies([{"name": name, "value": str(value), "domain": "127.0.0.1", "path": "/"}])
        context.on("request", lambda request: request.url.startswith((base, "data:")) or trouble.append(request.url))
        context.on("weberror", lambda error: trouble.append(error.error))
        context.on("console", lambda message: "409" in message.text or trouble.append(message.text))
        page = context.new_page()
        page.goto(table.address)
        yield page
        assert not trouble


def settled(page):
    page.wait_for_selector('#app:not([aria-busy="true"])')


def click(page, target):
    page.click(f'[data-target="{target}"]')
    settled(page)


def targets_on(page):
    return page.eval_on_selector_all(TARGETS, "found => found.map(each => each.dataset.target)")
