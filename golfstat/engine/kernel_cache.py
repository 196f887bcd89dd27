"""Where compiled kernels are kept.

numba notices an edit only to a kernel's own file, not to what it calls. So each state of the
kernel sources gets a folder of its own.
"""

import atexit
import functools
import hashlib
import os
import shutil
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import platformdirs

from golfstat.common.errors import InputError
from golfstat.common.files import make_writable_folder

CACHE_VARIABLE = "GOLFSTAT_CACHE_DIR"

_PACKAGE = Path(__file__).parent.parent
_KERNEL_SOURCES = ("rules", "engine", "strategies")


@functools.cache
def kernel_folder() -> Path:
    """The user's cache, or a temporary one if that cannot be written."""
    root = Path(os.environ.get(CACHE_VARIABLE) or platformdirs.user_cache_dir("golfstat"))
    try:
        return make_writable_folder(root / _fingerprint())
    except InputError:
        temporary = tempfile.mkdtemp(prefix="golfstat-")
        atexit.register(shutil.rmtree, temporary, ignore_errors=True)
        return make_writable_folder(Path(temporary) / _fingerprint())


def is_compiled(name: str) -> bool:
    return _marker(name).exists()


def mark_compiled(name: str) -> None:
    _marker(name).touch()


def _marker(name: str) -> Path:
    return kernel_folder() / f"{name}.compiled"


def _fingerprint() -> str:
    setting = (sys.version, metadata.version("numba"), os.environ.get("NUMBA_BOUNDSCHECK"), _PACKAGE)
    digest = hashlib.sha256(repr(setting).encode())
    for source in sorted(path for name in _KERNEL_SOURCES for path in (_PACKAGE / name).rglob("*.py")):
        # The modification time counts too, because numba may compile again when only that has changed.
        digest.update(source.read_bytes() + str(source.stat().st_mtime).encode())
    return digest.hexdigest()[:16]
