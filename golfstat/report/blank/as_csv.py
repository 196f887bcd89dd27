"""A blank sheet as CSV."""

import polars as pl

from golfstat.experiments.blank_sheet import Blank
from golfstat.report.export import as_csv


def written(blank: Blank) -> bytes:
    """The sheet as CSV. It has a byte-order mark, without which Excel misreads any name that is not ASCII."""
    labels = [*map(str, blank.holes), "Total", None, *blank.foot_lines]
    rows = [["Hole", *blank.typed_names], *([label, *[None] * len(blank.names)] for label in labels)]
    return as_csv(pl.DataFrame(rows, orient="row", infer_schema_length=None), header=False).encode("utf-8-sig")
