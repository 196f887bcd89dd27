"""Opening a page, or the table of `play --web`, in the user's browser."""

import sys
import time
import traceback
from contextlib import ExitStack
from typing import TYPE_CHECKING

from golfstat.cli.app import explain
from golfstat.cli.terminal import warn
from golfstat.common.text import printable, read_count
from golfstat.simulation.process import is_debugging

if TYPE_CHECKING:
    from golfstat.play.seating import Seating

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


def play_in_a_browser(seating: "Seating", tutor: bool, port: str | None, opens: bool) -> None:
    from golfstat.web.server import ANY_PORT, LAST_PORT, listen, serving
    from golfstat.web.state import TableState

    listener = listen(ANY_PORT if port is None else read_count(port, ANY_PORT, LAST_PORT, "port"))
    state = TableState(seating, tutor, traceback.print_exception if is_debugging() else explain)
    with listener, serving(state, listener) as address, ExitStack() as stack:
        if seating.resumes:
            print(printable(f"Going on with the game in {seating.save}."), file=sys.stderr)
        print("Your table is at this address. Ctrl-C stops it.", file=sys.stderr)
        print(address, flush=True)
        if opens and not open_in_a_browser(stack.enter_context(private_link(address))):
            warn("No browser answered. Open that address yourself.")
        try:
            _wait_for_ctrl_c()
        finally:
            if state.game and seating.file:
                outcome = seating.file.ensure_saved() or f"The game is kept in {seating.file.path}."
                print(f"\n{printable(outcome)}", file=sys.stderr)


def _wait_for_ctrl_c() -> None:
    while True:
        time.sleep(0.1)  # once polars has hooked Ctrl-C, only a wait with a time limit is cut short by it
