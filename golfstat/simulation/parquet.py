"""A batch's rows as a Parquet file."""

import functools
import io

import polars as pl

from golfstat.runs.row_files import BLANK_CHECKSUM, with_checksum

_Schema = tuple[tuple[str, pl.DataType], ...]


def as_parquet(rows: pl.DataFrame, arm_name: str, among: str | None = None) -> bytes:
    """Rows as the bytes of a Parquet file.

    Numbers are 64-bit throughout, which costs no space and keeps a user's own sums from wrapping.
    """
    labels, schema = {"arm": arm_name} | ({"among": among} if among else {}), tuple(rows.schema.items())
    first_columns = (pl.lit(text, pl.Enum([text])).alias(name) for name, text in labels.items())
    metadata = _enums_as_text(tuple(labels), schema) | BLANK_CHECKSUM
    return with_checksum(_written(rows.lazy().select(*first_columns, *_widened(schema)), metadata))


@functools.cache
def _widened(schema: _Schema) -> list[pl.Expr]:
    columns = sorted(schema, key=lambda column: column[0] != "players")
    return [pl.col(name).cast(pl.Int64) if dtype.is_integer() else pl.col(name) for name, dtype in columns]


@functools.cache
def _enums_as_text(labels: tuple[str, ...], schema: _Schema) -> dict[str, str]:
    """Make readers take a file's enum columns for text.

    Parquet stores an enum just as it does text, and a fifth sooner. Only this metadata tells readers which it is.
    """
    empty = pl.LazyFrame(schema=schema).select(*(pl.lit("").alias(name) for name in labels), *_widened(schema))
    return pl.read_parquet_metadata(_written(empty.cast({pl.selectors.enum(): pl.String})))


def _written(rows: pl.LazyFrame, metadata: dict[str, str] | None = None) -> bytes:
    file = io.BytesIO()
    rows.sink_parquet(file, compression="lz4", statistics=False, metadata=metadata)
    return file.getvalue()
