"""Write a blank sheet as whatever its file's name says."""

import importlib
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.files import write_files
from golfstat.common.text import listed
from golfstat.experiments.blank_sheet import Blank

_WRITERS = {".pdf": "as_pdf", ".html": "as_html", ".xlsx": "as_xlsx", ".csv": "as_csv"}


def write_blank(blank: Blank, path: Path, force: bool = False) -> None:
    suffix = {".htm": ".html"}.get(path.suffix.lower(), path.suffix.lower())
    if suffix not in _WRITERS:
        raise InputError(f"A blank sheet's name ends in {listed(_WRITERS, 'or')}, unlike {path}.")
    writer = importlib.import_module(f"{__package__}.{_WRITERS[suffix]}")  # each needs a library of its own
    write_files({path: writer.written(blank)}, replaceable=[path] if force else [])
