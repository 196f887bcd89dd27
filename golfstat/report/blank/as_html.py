"""A blank sheet as a web page that prints on one side."""

from golfstat.experiments.blank_sheet import Blank
from golfstat.report.templates import rendered


def written(blank: Blank) -> bytes:
    return rendered("blank.html.j2", blank=blank).encode()
