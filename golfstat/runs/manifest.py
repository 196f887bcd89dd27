"""`run.json`: what a run is, and which golfstat played it."""

import functools
import json
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

import golfstat
from golfstat import engine
from golfstat.common.errors import InputError
from golfstat.common.files import digest_of, reason, write_own_file
from golfstat.common.text import command_line
from golfstat.runs.plan import Plan

MANIFEST = "run.json"
BACKUP = ".bak"  # added to the name of the manifest and of the sums, for a second copy of each
FORMAT = "golfstat-run"
FORMAT_VERSION = 5  # docs/formats.md says what each one added

_MAX_BYTES = 2_000_000_000  # room for all the experts that a run may carry
_PLAYED_BY = ("common", "rules", "engine", "strategies", "game", "runs", "analysis", "simulation")


@functools.cache
def code_digest() -> str:
    """A hash of all the code and weights that play and tally a game."""
    return digest_of(_PLAYED_BY, ("*.py", "*.npz"))


class Manifest(BaseModel):
    format: str = FORMAT
    format_version: int = FORMAT_VERSION
    golfstat_version: str = golfstat.__version__
    engine_version: int = engine.VERSION
    code: str = ""  # the `code_digest` of the golfstat that began it
    created: AwareDatetime = Field(default_factory=lambda: datetime.now(UTC))
    complete: bool = False
    plan: Plan
    facts: dict[str, Any] = {}  # what the report needs that comes from no game
    # The checksums of the sums file. While it is being replaced, both the old and the new are listed.
    sums_sha256: list[str] = []
    damaged_files: list[str] = Field(default=[], exclude=True)  # those for which the backup was read

    @property
    def release(self) -> str:
        """The release that plays this run as it was played.

        A run of format 3 or 4 may say 0.1.0, which cannot open those formats.
        """
        return "0.2.0" if self.format_version in (3, 4) else self.golfstat_version

    @property
    def is_of_this_code(self) -> bool:
        return self.code == code_digest()

    def refuse_if_outdated(self, folder: Path) -> None:
        """Refuse to play a run's games again if the engine or a strategy is known to play differently."""
        changed = ["the engine"] if self.engine_version != engine.VERSION else []
        changed += [f"the strategy {spec.name}" for spec in self.plan.strategies if not spec.is_current]
        if changed:
            raise self.plays_differently(folder, f"{changed[0]} has changed")

    def plays_differently(self, folder: Path, evidence: str) -> InputError:
        which = (
            "the copy of golfstat that played it"
            if self.release == golfstat.__version__
            else f"golfstat {self.release}"
        )
        return InputError(
            f"This golfstat would play the run in {folder} differently: {evidence}. To replay or resume it, use "
            f"{which}. Its figures, its saved rows and 'golfstat report' still work here."
        )

    def save(self, folder: Path) -> None:
        for name in (MANIFEST, MANIFEST + BACKUP):
            write_own_file(folder / name, self.model_dump_json(indent=1).encode() + b"\n")

    def damage_warnings(self, folder: Path) -> list[str]:
        mend = command_line(["resume", folder])
        return [
            f"{folder / name} is damaged, so its backup was read. To mend it, run: {mend}"
            for name in self.damaged_files
        ]


def damaged(folder: Path, cause: str, plan: Plan | None = None) -> InputError:
    again = f" with: {plan.command_line(None if plan.precision else plan.games)}" if plan else "."
    return InputError(f"The run in {folder} is damaged: {cause}. Restore it from a copy, or play it again{again}")


def read_manifest(folder: Path) -> Manifest:
    fields = _read_fields(folder)
    version = fields.get("format_version")
    if not isinstance(version, int) or version < 1:
        raise damaged(folder, f"{MANIFEST} has no format version")
    if version > FORMAT_VERSION:
        raise _too_new(folder, f"has the newer format {version}, and this golfstat reads up to {FORMAT_VERSION}")
    try:
        manifest = Manifest.model_validate(fields)
        for table in manifest.plan.tables:
            table.arm.rules.packs_for(table.players)
    except (ValidationError, InputError) as error:
        if _release(fields.get("golfstat_version")) > _release(golfstat.__version__):
            raise _too_new(folder, "uses features of a newer golfstat") from error
        if isinstance(error, InputError):
            raise damaged(folder, f"{MANIFEST} holds impossible rules ({str(error).rstrip('.')})") from error
        raise damaged(folder, f"{MANIFEST} has no valid {'.'.join(map(str, error.errors()[0]['loc']))}") from error
    return manifest


def _too_new(folder: Path, how: str) -> InputError:
    return InputError(f"The run in {folder} {how}. Upgrade golfstat to open it.")


def _release(version: object) -> list[int]:
    return [int(part) for part in re.findall(r"\d{1,9}", str(version))]


def _read_json(path: Path) -> Any:
    with path.open("rb") as file:
        return json.loads(file.read(min(os.fstat(file.fileno()).st_size, _MAX_BYTES)))


def _read_either_copy(folder: Path) -> Any:
    """The manifest's fields, from its backup if it is missing or is not JSON. Failing that, the first error stands."""
    try:
        return _read_json(folder / MANIFEST)
    except (FileNotFoundError, ValueError, RecursionError):
        with suppress(OSError, ValueError, RecursionError, TypeError):
            return _read_json(folder / (MANIFEST + BACKUP)) | {"damaged_files": [MANIFEST]}
        raise


def _read_fields(folder: Path) -> dict[str, Any]:
    try:
        fields = _read_either_copy(folder)
    except FileNotFoundError as error:
        lack = f"it has no {MANIFEST}" if folder.exists() else "there is no such folder"
        raise InputError(f"{folder} is not a run: {lack}. 'golfstat runs' lists the saved ones.") from error
    except NotADirectoryError as error:
        raise InputError(f"{folder} is a file, and a run is a folder. 'golfstat runs' lists them.") from error
    except OSError as error:
        raise InputError(f"Cannot read the run in {folder}: {reason(error)}.") from error
    except (ValueError, RecursionError) as error:
        raise damaged(folder, f"{MANIFEST} is cut short or is not JSON") from error
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise InputError(f"{folder} is not a run: its {MANIFEST} is not one of golfstat's.")
    return fields
