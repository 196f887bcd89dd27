"""`Run`: a plan, its folder and its sums."""

import hashlib
import io
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import polars as pl

import golfstat
from golfstat.common.errors import InputError
from golfstat.common.files import reason, write_own_file
from golfstat.runs import sums as sums_format
from golfstat.runs.folder import REPLACEMENT, SAVED_FILES, SUMS, claim_folder, put_in_place, remove_run, uncounted_files
from golfstat.runs.manifest import BACKUP, FORMAT_VERSION, MANIFEST, Manifest, code_digest, damaged, read_manifest
from golfstat.runs.plan import Plan
from golfstat.runs.rows import HOLES, missing_games, rows_file, rows_files
from golfstat.runs.strategy_copies import copies, save_copies


@dataclass
class Run:
    folder: Path
    manifest: Manifest
    sums: pl.DataFrame  # in the compact types
    was_played_here: bool = False  # whether this process has run its strategies, and so trusts them

    @property
    def plan(self) -> Plan:
        return self.manifest.plan

    @classmethod
    def create(cls, plan: Plan, out: Path, force: bool, facts: dict[str, object] | None = None) -> "Run":
        folder = claim_folder(out, force)
        run = cls(folder, Manifest(plan=plan, code=code_digest(), facts=facts or {}), sums_format.merged([]))
        try:
            run.manifest.save(folder)
            save_copies(plan, folder)
        except OSError:
            remove_run(folder)
            raise
        return run

    @classmethod
    def open(cls, folder: Path) -> "Run":
        """Read a run from its folder. It may still be playing, and so replace its sums between two reads."""
        while True:
            manifest = read_manifest(folder)
            try:
                return cls(folder, manifest, _read_sums(folder, manifest))
            except InputError:
                if read_manifest(folder).model_dump() == manifest.model_dump():
                    raise

    @property
    def games(self) -> int:
        """Games counted at each table."""
        table = self.plan.tables[0]
        counted = self.sums.filter(metric="holes_per_game").filter(sums_format.at_table(table))
        return int(counted["denominator"].sum()) // table.rotations

    def missing_rows(self) -> list[tuple[int, range]]:
        """The counted games whose rows are missing or damaged, with the index of their table."""
        tables = range(len(self.plan.tables))
        return [(table, games) for table in tables for games in missing_games(self.folder, table, self.games)]

    def replace_rows(self, table: int, games: range, files: dict[int, bytes]) -> None:
        """Save the rows of some games, by each file's first game, and then remove any others that began among them."""
        for first_game, parquet in files.items():
            self.save_rows(table, first_game, parquet)
        for first_game, path in rows_files(self.folder, table).items():
            if first_game in games and first_game not in files:
                path.unlink()

    def replan(self, **changes: object) -> None:
        """Change how far the run goes, or what it keeps."""
        self.manifest.plan = Plan.model_validate(dict(self.plan) | changes)
        self.manifest.format_version, self.manifest.complete = FORMAT_VERSION, False
        self.manifest.golfstat_version = golfstat.__version__
        self.manifest.save(self.folder)

    @property
    def is_a_replacement(self) -> bool:
        return self.folder.name == REPLACEMENT

    def replace_the_old_run(self) -> None:
        """Let a finished replacement take the place of the run that it lies in."""
        put_in_place(self.folder)
        self.folder = self.folder.parent

    def drop_uncounted(self) -> None:
        for path in uncounted_files(self.folder, self.games):
            path.unlink(missing_ok=True)

    def holds(self, path: Path) -> bool:
        """Whether writing to `path` would harm the run."""
        folder, target = self.folder.resolve(), path.resolve()
        own_files = map(folder.joinpath, (*SAVED_FILES, *copies(self.plan)))
        return target in own_files or target.is_relative_to(folder / HOLES)

    def save_rows(self, table: int, first_game: int, parquet: bytes) -> None:
        (self.folder / HOLES).mkdir(exist_ok=True)
        write_own_file(self.folder / rows_file(table, first_game), parquet, flush=False)  # they can be played again

    def save_sums(self, sums: pl.DataFrame, complete: bool) -> None:
        """Save the sums, in such a way that the manifest matches those on disk even if this is cut off."""
        if sums.is_empty():
            return
        sums, parquet = sums_format.in_order(sums_format.compact(sums)), io.BytesIO()
        sums.lazy().cast(sums_format.SCHEMA).sink_parquet(
            parquet, statistics=False, metadata={"plan": self.plan.model_dump_json(exclude={"experts"})}
        )
        digest = _digest(parquet.getvalue())
        self.manifest.sums_sha256.append(digest)
        self.manifest.save(self.folder)
        for name in (SUMS + BACKUP, SUMS):
            write_own_file(self.folder / name, parquet.getvalue())
        self.sums = sums
        self.manifest.sums_sha256, self.manifest.complete, self.manifest.damaged_files = [digest], complete, []
        self.manifest.save(self.folder)


def damage_to(folder: Path, manifest: Manifest) -> list[str]:
    """What is wrong with a run's manifest and sums, in words. Its rows are not read."""
    try:
        _sums_file(folder, manifest)
    except InputError as error:
        return [str(error)]
    return manifest.damage_warnings(folder)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _sums_file(folder: Path, manifest: Manifest) -> bytes | None:
    """The saved sums, from their backup if need be. A run that has only just begun has none."""
    try:
        data = (folder / SUMS).read_bytes()
    except FileNotFoundError:
        data = None
    except OSError as error:
        raise InputError(f"Cannot read {folder / SUMS}: {reason(error)}.") from error
    if data is not None and _digest(data) in manifest.sums_sha256:
        return data
    with suppress(OSError):
        if _digest(backup := (folder / (SUMS + BACKUP)).read_bytes()) in manifest.sums_sha256:
            manifest.damaged_files.append(SUMS)
            return backup
    if data is None and not manifest.complete:
        return None
    fault = "missing" if data is None else "cut short or changed"
    raise damaged(folder, f"{SUMS} is {fault}, and has no intact backup", manifest.plan)


def _read_sums(folder: Path, manifest: Manifest) -> pl.DataFrame:
    if (data := _sums_file(folder, manifest)) is None:
        return sums_format.merged([])
    played = Plan.model_validate_json(pl.read_parquet_metadata(data)["plan"])
    if _what_is_played(played) != _what_is_played(manifest.plan):
        raise damaged(folder, f"the plan in {MANIFEST} is not the one that was played")
    stored = pl.concat([pl.LazyFrame(schema=sums_format.SCHEMA), pl.scan_parquet(data)], how="diagonal")
    return sums_format.compact(stored).collect(engine="streaming")


def _what_is_played(plan: Plan) -> object:
    arms = [(arm.name, arm.rules, arm.players, [spec.label for spec in arm.strategies]) for arm in plan.arms]
    return plan.command, plan.seed, plan.seating, arms, [(kind.name, kind.strategy.label) for kind in plan.among]
