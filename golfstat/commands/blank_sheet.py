"""`sheet` with no file: a blank sheet for the next game night."""

from pathlib import Path
from typing import Unpack

from golfstat.commands.options import Typed, read_one_table
from golfstat.common.errors import InputError
from golfstat.common.files import typed_path, write_files
from golfstat.common.text import counted, pick
from golfstat.report.parts import PAPERS, Output, Pointer
from golfstat.rules.options import RuleOptions, chosen_rules
from golfstat.sheets.blank import MAX_HOLES, Blank, blank_csv, blank_html, read_names


def blank_sheet(
    *,
    names: str | None = None,
    players: Typed = None,
    paper: str = "a4",
    out: str = "sheet.pdf",
    force: bool = False,
    **options: Unpack[RuleOptions],
) -> Output:
    """Write a blank sheet as whatever its file's name says."""
    path, rules, named = typed_path(out), chosen_rules(options), read_names(names)
    size = read_one_table(players, len(named) or rules.form.usual_players)
    if size < len(named):
        raise InputError(f"{counted(len(named), 'name')} were given for {size} players.")
    rules.packs_for(size)
    blank = Blank(rules, named + [""] * (size - len(named)), pick(paper, PAPERS, "paper"))
    if len(blank.holes) > MAX_HOLES:
        raise InputError(f"One page has room for {MAX_HOLES} holes, not {len(blank.holes)}.")
    write_files({path: _written(blank, path)}, replaceable=[path] if force else [])
    return Output(list, pointers=[Pointer("Blank sheet:", path)])


def _written(blank: Blank, path: Path) -> bytes:
    """The libraries for a PDF and for a workbook are slow to load."""
    match path.suffix.lower():
        case ".pdf":
            from golfstat.sheets.blank_pdf import blank_pdf

            return blank_pdf(blank)
        case ".xlsx":
            from golfstat.sheets.blank_xlsx import blank_xlsx

            return blank_xlsx(blank)
        case ".html" | ".htm":
            return blank_html(blank)
        case ".csv":
            return blank_csv(blank)
    raise InputError(f"A blank sheet's name ends in .pdf, .html, .xlsx or .csv, unlike {path}.")
