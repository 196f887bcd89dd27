"""The `play` command."""

from typing import Annotated, Any

from golfstat.cli.options import Text, Texts, option, rule_options, switch, with_options
from golfstat.strategies.catalog import STRATEGIES


@with_options(rule_options)
def play(
    players: Annotated[Text, option("--players", "N", "At the table, you included. Default: 2.")] = None,
    strategy: Annotated[
        Texts,
        option(
            "--strategy", "SPEC", "Your opponents: once for all, or once for each. Default: ordinary.", words=STRATEGIES
        ),
    ] = None,
    seed: Annotated[Text, option("--seed", "N", "The same seed deals the same cards. Default: drawn.")] = None,
    save: Annotated[Text, option("--save", "FILE", "Keep the game here after each move, or go on with it.")] = None,
    tutor: Annotated[bool, switch("--tutor", "Stop a costly move, and let you think again.")] = False,
    **options: Any,
) -> None:
    """Play a game in the terminal, with hints, a score card and a review of your costliest moves.

    ```
    golfstat play
    golfstat play --strategy expert --holes 3
    golfstat play --game cambio --players 3
    ```
    """
    from golfstat.cli.output import warn_of_idle_rules
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.files import typed_path
    from golfstat.experiments.play import set_table

    path = None if save is None else typed_path(save, "--save")
    seating = set_table(
        players=players, strategy=strategy, seed=seed, save=path, progress=TerminalProgress(), **options
    )
    warn_of_idle_rules(seating.rules)

    from golfstat.cli.play_table.terminal_game import TerminalGame

    TerminalGame(seating, tutor).play()
