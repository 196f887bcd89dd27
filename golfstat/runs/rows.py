"""A run's files of rows: their names, writing them with a checksum, and finding the games that lack an intact one."""

import functools
import io
import re
import zlib
from pathlib import Path

import polars as pl

_LABEL = b"crc32:"
_BLANK = b"00000000"

# Written into a Parquet file's metadata, to be filled in by `with_checksum`.
BLANK_CHECKSUM = {"golfstat_checksum": (_LABEL + _BLANK).decode()}
HOLES = "holes"

ROWS_FILE = re.compile(r"table\d+-game(\d+)\.parquet")

_Schema = tuple[tuple[str, pl.DataType], ...]


def with_checksum(parquet: bytes) -> bytes:
    """A file with its checksum filled in. That is taken over the whole file, with the checksum still blank."""
    start = parquet.rindex(_LABEL) + len(_LABEL)
    before, after = parquet[:start], parquet[start + len(_BLANK) :]
    return before + b"%08x" % zlib.crc32(before + _BLANK + after) + after


def missing_games(folder: Path, table: int, games: int) -> list[range]:
    """The stretches of a table's games that have no intact file of rows."""
    missing, next_game = [], 1
    for first, path in rows_files(folder, table).items():
        if next_game <= first <= games and (last := _last_game(path)):
            missing.append(range(next_game, first))
            next_game = last + 1
    return [stretch for stretch in (*missing, range(next_game, games + 1)) if stretch]


def _last_game(path: Path) -> int | None:
    """The last game in a file, or None if it is damaged. One from before the checksums is checked by reading it all."""
    data = path.read_bytes()
    try:
        has_checksum = BLANK_CHECKSUM.keys() <= pl.read_parquet_metadata(io.BytesIO(data)).keys()
        if has_checksum and with_checksum(data) != data:
            return None
        games = pl.read_parquet(data, columns=["game"] if has_checksum else None)["game"]
        return int(games[-1]) if games[0] > 0 and games.is_sorted() else None
    except (Exception, pl.exceptions.PanicException):  # a damaged file can raise nearly anything
        return None


def rows_file(table: int, first_game: int) -> str:
    return f"{HOLES}/table{table + 1:03}-game{first_game:013}.parquet"


def rows_files(folder: Path, table: int) -> dict[int, Path]:
    """A table's files of rows, by their first games, in order."""
    paths = sorted((folder / HOLES).glob(f"table{table + 1:03}-*"))
    return {int(name[1]): path for path in paths if (name := ROWS_FILE.fullmatch(path.name))}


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
