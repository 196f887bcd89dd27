"""A guide's short form, in the terminal."""

from rich.console import Console

from golfstat.report.guide.page import Page
from golfstat.report.terminal import show_table, show_text


def show_guide(console: Console, page: Page) -> None:
    show_text(console, page.answer, "bold")
    show_text(console, f"\n{page.guide.instructions}\n")
    for tip in page.tips:
        show_text(console, f"{tip.heading} (worth {tip.worth})", "bold")
        show_text(console, f"{tip.text}\n")
    show_table(console, page.luck_and_skill)
    show_text(console, f"{page.length}\n")
    show_text(console, page.method, "dim")
