"""The checksum in each file of rows, and finding the games whose rows are missing or damaged."""

import io
import zlib
from pathlib import Path

import polars as pl

from golfstat.runs.store import rows_files

_LABEL = b"crc32:"
_BLANK = b"00000000"

# Written into a Parquet file's metadata, to be filled in by `with_checksum`.
BLANK_CHECKSUM = {"golfstat_checksum": (_LABEL + _BLANK).decode()}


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
