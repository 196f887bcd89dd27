"""The `report` command."""

from typing import Annotated

from golfstat.cli.options import Format, RunFolder, Text, option, switch
from golfstat.common.errors import InputError


def report(
    run: RunFolder = None,
    out: Annotated[Text, option("--out", "FILE", "Where to write. Default: report.html in the run.")] = None,
    show: Annotated[bool, switch("--open", "Show the report in your browser.")] = False,
    charts: Annotated[
        Text, option("--charts", "DIR", "Also save each chart here, with its caption and its data.")
    ] = None,
    chart_format: Annotated[
        Text, option("--chart-format", "NAME", "svg (default), png or pdf.", words=("svg", "png", "pdf"))
    ] = None,
    force: Annotated[bool, switch("--force", "Replace files that are in the way.")] = False,
    format: Format = "table",
) -> None:
    """Write a saved run's report: one HTML file with findings, charts and tables.

    It also prints the run's figures again. Nothing is played.

    ```
    golfstat report --open
    golfstat report --out endings.html
    golfstat report --charts figures --chart-format png
    ```
    """
    from golfstat.cli import present
    from golfstat.cli.browser import open_in_a_browser
    from golfstat.cli.output import console_for, read_format, tell
    from golfstat.experiments.run_experiment import load

    if chart_format and charts is None:
        raise InputError("--chart-format needs --charts DIR, to say where the charts go.")
    chosen, result = read_format(format), load(run)
    page = present.write_with_spinner(result, out=out, charts=charts, chart_format=chart_format or "svg", force=force)
    present.show(result, chosen)
    console = console_for(chosen)
    tell(console, "Report:", page)
    if charts is not None:
        tell(console, "Charts:", charts)
    if show and not open_in_a_browser(page):
        tell(console, "No browser answered. Open", page.resolve().as_uri())
