"""Write a guide as whatever its file's name says."""

import importlib
from pathlib import Path

from golfstat.common.errors import InputError
from golfstat.common.files import claim_file, write_files
from golfstat.report.guide.page import Page

_WRITERS = {".html": "as_html", ".htm": "as_html", ".pdf": "as_pdf"}


def check_output(path: Path, force: bool) -> None:
    """Refuse a file that could not be written, before any time is spent on the guide."""
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"A guide's name ends in .html or .pdf, unlike {path}.")
    claim_file(path, force)


def write_guide(page: Page, path: Path, paper: str, force: bool) -> Path:
    writer = importlib.import_module(f"{__package__}.{_WRITERS[path.suffix.lower()]}")  # matplotlib is slow to load
    write_files({path: writer.written(page, paper)}, replaceable=[path] if force else [])
    return path
