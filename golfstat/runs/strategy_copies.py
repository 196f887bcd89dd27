"""The user's strategy files in a run. The plan holds their text, and a copy of each lies beside it to be read."""

import re
from contextlib import suppress
from pathlib import Path

from golfstat.common.errors import InputError, option
from golfstat.common.files import write_own_file
from golfstat.common.text import listed
from golfstat.runs.plan import Plan

COPY = re.compile(r"strategy\d+-\w*\.py")


def copies(plan: Plan) -> dict[str, bytes]:
    """The contents of the user's strategy files, by their names in the run's folder."""
    sources = (spec.source for spec in plan.strategies if spec.source and not spec.is_a_class)
    files = dict.fromkeys((re.sub(r"\W", "_", Path(each.path).stem)[:40], each.text) for each in sources)
    return {f"strategy{number}-{stem}.py": text.encode() for number, (stem, text) in enumerate(files, start=1)}


def save_copies(plan: Plan, folder: Path) -> None:
    for name, data in copies(plan).items():
        write_own_file(folder / name, data)


def cannot_be_replayed(plan: Plan) -> str:
    return (
        f"The code of {listed(plan.class_names)} was given as a class, and is not stored. So the saved run has "
        "its figures and rows, but cannot be replayed or resumed. For that, name the strategy as file.py:Class."
    )


def refuse_unless_trusted(plan: Plan, folder: Path, trust: bool) -> None:
    """Refuse to run a saved run's Python without `trust`, or if it differs from the copy that lies beside it."""
    if any(spec.is_a_class and not spec.live for spec in plan.strategies):
        raise InputError(cannot_be_replayed(plan))
    files = {folder / name: data for name, data in copies(plan).items()}
    if files and not trust:
        raise InputError(
            f"This run was played by Python code, which would be run again with your permissions. "
            f"Read {listed(files)}, and add {option('trust', True)} if you trust it."
        )
    for path, data in files.items():
        with suppress(FileNotFoundError):
            if path.read_bytes().replace(b"\r\n", b"\n") != data.replace(b"\r\n", b"\n"):
                raise InputError(
                    f"{path} is not the code that the run holds. To try a changed strategy, start a new run. "
                    "If this copy is damaged, delete it: run.json has the code."
                )
