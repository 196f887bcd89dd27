"""The `guide` command."""

from typing import Annotated, Any

from golfstat.cli.options import Format, Text, option, rule_options, switch, with_options


@with_options(rule_options)
def guide(
    players: Annotated[Text, option("--players", "N", "The size of your table. Default: 4, or by game.")] = None,
    seed: Annotated[Text, option("--seed", "N", "The same seed gives the same result. Default: random.")] = None,
    out: Annotated[str, option("--out", "FILE", "The page, as .html or .pdf. Default: guide.html.")] = "guide.html",
    paper: Annotated[str, option("--paper", "NAME", "a4 (default) or letter.", words=("a4", "letter"))] = "a4",
    force: Annotated[bool, switch("--force", "Replace that file.")] = False,
    format: Format = "table",
    **options: Any,
) -> None:
    """Write a one-page guide to your table: tips, handicaps, and whether you can still win.

    ```
    golfstat guide --players 3 --ending final-round
    golfstat guide --game skyjo --out skyjo.pdf
    ```
    """
    from golfstat.cli.output import (
        console_for,
        print_data,
        print_records,
        read_format,
        tell,
        warn_of_surprises,
    )
    from golfstat.cli.progress import TerminalProgress
    from golfstat.common.files import typed_path
    from golfstat.common.json_output import as_json
    from golfstat.common.text import pick
    from golfstat.experiments.blank_sheet import PAPERS
    from golfstat.experiments.guide import guide as experiment
    from golfstat.report.guide.data import guide_fields, tip_records
    from golfstat.report.guide.page import Page
    from golfstat.report.guide.terminal import show_guide
    from golfstat.report.guide.writing import check_output, write_guide

    chosen, paper, path = read_format(format), pick(paper, PAPERS, "paper"), typed_path(out, "--out")
    check_output(path, force)
    progress, console = TerminalProgress(), console_for(chosen)
    page = Page(experiment(players=players, seed=seed, progress=progress, **options))
    with progress.busy("Drawing the page"):
        path = write_guide(page, path, paper, force)
    warn_of_surprises(page.guide.rules)
    if chosen == "table":
        show_guide(console, page)
    elif chosen == "json":
        print_data(as_json(guide_fields(page.guide)))
    else:
        print_records("tips", tip_records(page.guide), chosen)
    tell(console, "The page to print:", path)
    tell(console, "To check its cost:", page.duel)
