"""`guide`: how should we play our rules?"""

from pathlib import Path
from typing import Unpack

from golfstat.commands.answer import Answer, answer
from golfstat.commands.options import Typed, read_games, read_one_table, read_workers
from golfstat.common.errors import InputError
from golfstat.common.files import claim_file, typed_path, write_files
from golfstat.common.text import pick
from golfstat.guides import measure, pictures
from golfstat.guides.page import GuidePage, guide_fields
from golfstat.report.export import formats_of
from golfstat.report.parts import PAPERS, Pointer
from golfstat.report.templates import rendered
from golfstat.rules.effects import surprises_in
from golfstat.rules.options import RuleOptions, chosen_rules
from golfstat.runs.plan import read_seed
from golfstat.simulation.pool import usable_cores
from golfstat.simulation.progress import Progress


def guide(
    *,
    players: Typed = None,
    seed: Typed = None,
    games: Typed = None,
    workers: Typed = None,
    out: str | Path | None = None,
    paper: str = "a4",
    force: bool = False,
    progress: Progress | None = None,
    **keywords: Unpack[RuleOptions],
) -> Answer:
    """How should we play our rules? The page to print is written only if `out` names a file for it."""
    paper, path, progress = (
        pick(paper, PAPERS, "paper"),
        None if out is None else typed_path(out),
        progress or Progress(),
    )
    if path and path.suffix.lower() not in (".html", ".htm", ".pdf"):
        raise InputError(f"A guide's name ends in .html or .pdf, unlike {path}.")
    rules = chosen_rules(keywords)
    size, threads = read_one_table(players, rules.form.usual_players), read_workers(workers) or usable_cores()
    sample = measure.USUAL_GAMES if games is None else read_games(games, most=measure.MOST_GAMES)
    if path:
        claim_file(path, force)
    found = measure.measured_guide(rules, size, read_seed(seed), sample, threads, progress)
    page = GuidePage(found)
    if path:
        with progress.busy("Drawing the page"):
            write_guide(page, path, paper, force)
    progress.warn(*surprises_in(rules))
    tips = [{"tip": tip.heading, "text": tip.text, **tip.worth.fields} for tip in found.tips]
    pointers = [Pointer("The page to print:", path), Pointer("To check its cost:", page.duel)]
    return answer(guide_fields(found), page.parts, formats_of(tips), pointers=pointers)


def write_guide(page: GuidePage, path: Path, paper: str, force: bool) -> None:
    if path.suffix.lower() == ".pdf":
        from golfstat.guides.pdf import as_pdf  # its libraries are slow to load

        data = as_pdf(page, paper)
    else:
        data = rendered("guide.html.j2", page=page, paper=paper, pictures=pictures).encode()
    write_files({path: data}, replaceable=[path] if force else [])
