"""A guide as a web page that prints on one side."""

from golfstat.report.guide import pictures
from golfstat.report.guide.page import Page
from golfstat.report.templates import rendered


def written(page: Page, paper: str) -> bytes:
    return rendered("guide.html.j2", page=page, paper=paper, pictures=pictures).encode()
