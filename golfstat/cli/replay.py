"""The `replay` command."""

from typing import Annotated, Any

from golfstat.cli.options import JsonFormat, RunFolder, Text, Trust, option, switch
from golfstat.common.errors import InputError


def replay(
    run: RunFolder = None,
    game_number: Annotated[
        Text, option("--game-number", "N", "Which games, as 3 or 1-50. Default: the first, or with --out, all.")
    ] = None,
    hole: Annotated[Text, option("--hole", "N", "Only these holes.")] = None,
    arm: Annotated[Text, option("--arm", "NAME", "Only this arm.")] = None,
    among: Annotated[Text, option("--among", "SPEC", "Only this kind of player.")] = None,
    players: Annotated[Text, option("--players", "N", "Only these table sizes.")] = None,
    rotation: Annotated[Text, option("--rotation", "N", "Only this rotation of a duel.")] = None,
    format: JsonFormat = "table",
    trust: Trust = False,
    out: Annotated[Text, option("--out", "FILE", "Write a row for each turn, as .parquet or .csv.")] = None,
    force: Annotated[bool, switch("--force", "Replace that file.")] = False,
) -> None:
    """Play a saved run's games again, move by move, or write all its moves as a table.

    ```
    golfstat replay --game-number 3 --hole 1
    golfstat replay --game-number 1-50 --format json
    golfstat replay --out moves.parquet
    ```
    """
    from golfstat.cli.output import console_for, print_data, read_format
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.json_output import as_large_json
    from golfstat.experiments.replay import replay as experiment
    from golfstat.report.replay import account, heading, replay_fields
    from golfstat.report.terminal import show_text

    chosen = read_format(format, ("table", "json"))
    if out is not None:
        for flag, value in (
            ("--hole", hole),
            ("--rotation", rotation),
            ("--format", None if chosen == "table" else chosen),
        ):
            if value is not None:
                raise InputError(f"{flag} does not go with --out, which writes whole games as a table.")
        return _export(
            run, out, game_number=game_number, arm=arm, among=among, players=players, force=force, trust=trust
        )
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
        return print_data(as_large_json(replay_fields(found)))
    console = console_for(chosen)
    for each in found.holes:
        show_text(console, heading(each, len(found.plan.arms) > 1), "bold")
        print(*account(each), "", sep="\n")
    return show_text(console, "? is a face-down card, and · an empty slot. Slots count row by row from 1.", "dim")


def _export(run: str | None, out: str, **options: Any) -> None:
    from golfstat.cli.output import console_for, tell
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.files import typed_path
    from golfstat.common.text import counted
    from golfstat.experiments.replay import export_moves
    from golfstat.runs.run import Run
    from golfstat.runs.store import find_run

    written = export_moves(Run.open(find_run(run)), typed_path(out, "--out"), progress=TerminalProgress(), **options)
    tell(console_for("table"), f"Wrote {counted(written.moves, 'move')} to", written.path)
