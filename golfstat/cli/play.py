"""The `play` command."""

import sys
import time
from typing import TYPE_CHECKING, Annotated, Any

from golfstat.cli.options import Text, Texts, option, rule_options, switch, with_options
from golfstat.common.errors import InputError
from golfstat.common.text import printable, read_count
from golfstat.strategies.catalog import STRATEGIES

if TYPE_CHECKING:
    from golfstat.experiments.play import Seating


@with_options(rule_options)
def play(
    players: Annotated[Text, option("--players", "N", "At the table, you included. Default: 2.")] = None,
    strategy: Annotated[
        Texts,
        option(
            "--strategy", "SPEC", "Your opponents: once for all, or once for each. Default: ordinary.", words=STRATEGIES
        ),
    ] = None,
    seed: Annotated[Text, option("--seed", "N", "The same seed deals the same cards. Default: random.")] = None,
    save: Annotated[Text, option("--save", "FILE", "Keep the game here after each move, or go on with it.")] = None,
    tutor: Annotated[bool, switch("--tutor", "Stop a costly move, and let you think again.")] = False,
    web: Annotated[bool, switch("--web", "Play in your browser, on this machine alone.", "Browser")] = False,
    port: Annotated[Text, option("--port", "N", "The port to serve on. Default: any free one.", "Browser")] = None,
    no_open: Annotated[bool, switch("--no-open", "Only print the address to open.", "Browser")] = False,
    **options: Any,
) -> None:
    """Play a game in the browser or the terminal, with a coach: hints, a tutor, and a review of your luck and skill.

    ```
    golfstat play --web
    golfstat play --strategy expert --holes 3
    golfstat play --game cambio --players 3 --save game.json
    ```
    """
    from golfstat.cli.output import warn, warn_of_surprises
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.files import typed_path
    from golfstat.experiments.play import read_seating, set_table

    if not web and (port is not None or no_open):
        raise InputError(f"{'--no-open' if no_open else '--port'} needs --web.")
    path = None if save is None else typed_path(save, "--save")
    choices = {"players": players, "strategy": strategy, "seed": seed, "save": path, **options}
    seating = read_seating(**choices) if web else set_table(progress=TerminalProgress(), **choices)
    warn_of_surprises(seating.rules)
    if tutor and not seating.rules.form.family.has_an_expert:
        warn(f"There is no tutor in {seating.rules.form.title}. It needs a game with face-up cards.")
    if web:
        _play_in_a_browser(seating, tutor, port, opens=not no_open)
    else:
        from golfstat.cli.play_table.terminal_game import TerminalGame

        TerminalGame(seating, tutor).play()


def _play_in_a_browser(seating: "Seating", tutor: bool, port: str | None, opens: bool) -> None:
    import traceback
    from contextlib import ExitStack

    from golfstat.cli.browser import open_in_a_browser, private_link
    from golfstat.cli.failures import explain
    from golfstat.cli.output import warn
    from golfstat.simulation.process import is_debugging
    from golfstat.web.server import ANY_PORT, LAST_PORT, listen, serving
    from golfstat.web.state import TableState

    listener = listen(ANY_PORT if port is None else read_count(port, ANY_PORT, LAST_PORT, "--port"))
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
                print(printable(f"\n{outcome}"), file=sys.stderr)


def _wait_for_ctrl_c() -> None:
    while True:
        time.sleep(0.1)  # once polars has hooked Ctrl-C, only a wait with a time limit is cut short by it
