"""The `sheet` command."""

from typing import Annotated, Any

import typer

from golfstat.cli.options import Text, Texts, option, rule_options, switch, with_options
from golfstat.common.errors import InputError
from golfstat.common.files import typed_path
from golfstat.strategies.catalog import STRATEGIES

_BLANK, _FILLED, _UNCLEAR = "A blank sheet", "Filled sheets", "If a filled sheet is unclear"


@with_options(rule_options)
def sheet(
    files: Annotated[
        Texts, typer.Argument(metavar="FILE", help="Filled sheets: CSV, TSV, XLSX, XLS or ODS.", show_default=False)
    ] = None,
    out: Annotated[
        Text, option("--out", "FILE", "The blank sheet, as .pdf, .html, .xlsx or .csv; with FILEs, the report.")
    ] = None,
    force: Annotated[bool, switch("--force", "Replace a file that is in the way.")] = False,
    names: Annotated[Text, option("--names", "A,B,C", "The players. With FILEs, read only these.")] = None,
    players: Annotated[Text, option("--players", "N", "Columns. Default: one for each name, or 4.", _BLANK)] = None,
    paper: Annotated[Text, option("--paper", "NAME", "a4 (default) or letter.", _BLANK, ("a4", "letter"))] = None,
    running: Annotated[
        bool | None, switch("--running/--no-running", "The cells are totals so far, or they are not.", _FILLED)
    ] = None,
    tab: Annotated[Texts, option("--tab", "NAME", "Read only this worksheet. Repeatable.", _FILLED)] = None,
    encoding: Annotated[
        Text, option("--encoding", "NAME", "Of a text file that is not Unicode, such as cp1251.", _UNCLEAR)
    ] = None,
    each: Annotated[
        Text, option("--each", "WHAT", "hole or game: what an unnumbered row is.", _UNCLEAR, ("hole", "game"))
    ] = None,
    handicap: Annotated[
        Text, option("--handicap", "HOW", "add or subtract handicaps and bonuses.", _UNCLEAR, ("add", "subtract"))
    ] = None,
    column: Annotated[
        Texts,
        option(
            "--column",
            "HEADING=ROLE",
            "What a column holds: game, date, hole, player, score, sum, adjustment or other. Repeatable.",
            _UNCLEAR,
        ),
    ] = None,
    strategy: Annotated[
        Text, option("--strategy", "SPEC", "Who plays the simulated games. Default: ordinary.", _FILLED, STRATEGIES)
    ] = None,
    games: Annotated[Text, option("--games", "N", "Simulated games for each. Default: 10,000.", _FILLED)] = None,
    seed: Annotated[Text, option("--seed", "N", "For those games. Default: random.", _FILLED)] = None,
    report: Annotated[bool, switch("--report", "Also write an HTML report, beside the first FILE.", _FILLED)] = False,
    format: Annotated[Text, option("--format", "NAME", "table (default), json, csv or markdown.", _FILLED)] = None,
    **rules: Any,
) -> None:
    """Write a blank score sheet, or read filled ones: totals, winners, standings, and whether it was luck.

    ```
    golfstat sheet --names "Ann,Bob,Cy" --out sheet.pdf
    golfstat sheet --holes 18 --names "Ann,Bob,Cy" --out friday.xlsx
    golfstat sheet friday.xlsx --report
    ```
    """
    from golfstat.cli.output import console_for, tell

    for_a_blank: dict[str, Any] = {"players": players, "paper": paper}
    for_filled: dict[str, Any] = {"running": running, "strategy": strategy, "games": games, "seed": seed}
    for_filled |= {"encoding": encoding, "each": each, "handicap": handicap, "column": column, "tab": tab}
    if files:
        _refuse(for_a_blank, "writing a blank sheet, with no FILE")
        from golfstat.cli.present_season import read_and_show

        read_and_show(files, format or "table", report, out, force, for_filled | rules | {"names": names})
    else:
        _refuse(for_filled | {"report": report, "format": format}, "reading filled sheets. Name a FILE")
        from golfstat.experiments.blank_sheet import blank_sheet
        from golfstat.report.blank.writing import write_blank

        path = typed_path("sheet.pdf" if out is None else out, "--out")
        write_blank(blank_sheet(names=names, **for_a_blank, **rules), path, force)
        tell(console_for("table"), "Blank sheet:", path)


def _refuse(options: dict[str, Any], their_use: str) -> None:
    for name in (name for name, value in options.items() if value):
        raise InputError(f"--{name} is for {their_use}.")
