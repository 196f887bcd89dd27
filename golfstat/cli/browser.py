"""Opening a page in the user's browser."""

import html
import os
import tempfile
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def open_in_a_browser(page: Path) -> bool:
    """Returns whether a browser answered. A text browser is started only if BROWSER names one."""
    # webbrowser looks for text browsers only while TERM is set.
    terminal = None if os.environ.get("BROWSER") else os.environ.pop("TERM", None)
    try:
        return webbrowser.open(page.resolve().as_uri())
    finally:
        if terminal is not None:
            os.environ["TERM"] = terminal


@contextmanager
def private_link(address: str) -> Iterator[Path]:
    """A page that leads to `address`, and that only this user can read. Anybody can read a browser's command line."""
    with tempfile.TemporaryDirectory(prefix="golfstat-", ignore_cleanup_errors=True) as folder:
        page, target = Path(folder, "table.html"), html.escape(address)
        page.write_text(
            f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={target}"><a href="{target}">Your table</a>',
            encoding="utf-8",
        )
        yield page
