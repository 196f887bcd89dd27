"""The `replay` command."""

from typing import Annotated

from golfstat.cli.options import JsonFormat, RunFolder, Text, Trust, option


def replay(
    run: RunFolder = None,
    game_number: Annotated[Text, option("--game-number", "N", "Which games, as 3 or 1-50. Default: 1.")] = None,
    hole: Annotated[Text, option("--hole", "N", "Only these holes.")] = None,
    arm: Annotated[Text, option("--arm", "NAME", "Only this arm.")] = None,
    among: Annotated[Text, option("--among", "SPEC", "Only this kind of player.")] = None,
    players: Annotated[Text, option("--players", "N", "Only these table sizes.")] = None,
    rotation: Annotated[Text, option("--rotation", "N", "Only this rotation of a duel.")] = None,
    format: JsonFormat = "table",
    trust: Trust = False,
) -> None:
    """Play a saved run's games again, move by move.

    ```
    golfstat replay --game-number 3 --hole 1
    golfstat replay --game-number 1-50 --format json
    ```
    """
    from golfstat.cli.output import console_for, print_data, read_format
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.json_output import as_json
    from golfstat.experiments.replay import replay as experiment
    from golfstat.report.replay import account, heading, replay_fields
    from golfstat.report.terminal import show_text

    chosen = read_format(format, ("table", "json"))
    found = experiment(
        run,
        game_number=game_number,
        hole=hole,
        arm=arm,
        among=among,
        players=players,
        rotation=rotation,
        trust=trust,
        progress=TerminalProgress(),
    )
    if chosen == "json":
        return print_data(as_json(replay_fields(found)))
    console = console_for(chosen)
    for each in found.holes:
        show_text(console, heading(each, len(found.plan.arms) > 1), "bold")
        print(*account(each), "", sep="\n")
    return show_text(console, "? is a face-down card, and · an empty slot. Slots count row by row from 1.", "dim")
