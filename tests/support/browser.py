"""Looking at a page in the `browser` fixture."""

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
