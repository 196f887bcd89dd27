"""The `runs` command."""

from golfstat.cli.options import Format
from golfstat.common.text import counted, listed, printable


def runs(format: Format = "table") -> None:
    """List the runs saved in ./golfstat-runs and in this folder, latest last.

    ```
    golfstat runs
    golfstat runs --format json
    ```
    """
    from golfstat.cli.output import console_for, print_records, read_format, tell, warn
    from golfstat.common.errors import InputError
    from golfstat.report.terminal import show_text
    from golfstat.runs.run import damage_to
    from golfstat.runs.store import saved_runs

    chosen, saved = read_format(format), saved_runs()
    console = console_for(chosen)
    records: list[dict[str, object]] = []
    for folder, manifest in saved.items():
        for fault in [manifest] if isinstance(manifest, InputError) else damage_to(folder, manifest):
            warn(printable(str(fault)))
        if isinstance(manifest, InputError):
            continue
        plan = manifest.plan
        records.append(
            {
                "run": str(folder),
                "created": manifest.created.isoformat(timespec="seconds"),
                "command": plan.command,
                "arms": [arm.name for arm in plan.arms],
                "players": plan.players,
                "games": plan.games,
                "precision": plan.precision,
                "seed": plan.seed,
                "complete": manifest.complete,
                "among": [kind.name for kind in plan.among],
            }
        )
        if chosen == "table":
            tell(console, f"{manifest.created.astimezone():%Y-%m-%d %H:%M} ", folder)
            goal = f"to a precision of {plan.precision:g}" if plan.is_open_ended else counted(plan.games, "game")
            among = f"among {listed(plan.kinds)}; " if plan.among else ""
            state = f"{among}{goal}, seed {plan.seed}{'' if manifest.complete else ', cut short'}"
            show_text(
                console,
                printable(f"  {plan.command} {_in_brief([arm.name for arm in plan.arms], plan.players)}; {state}"),
            )
    if chosen != "table":
        print_records("runs", records, chosen)
    elif not records:
        show_text(console, "No run is saved here yet. Make one with 'golfstat compare'.")


def _in_brief(arms: list[str], players: list[int]) -> str:
    named = " ".join(arms if len(arms) <= 3 else [arms[0], "…", arms[-1]])
    return f"{named} at {listed(players)} players"
