"""Where compiled kernels are kept.

numba notices an edit only to a kernel's own file, not to what it calls. So each state of the
kernel sources gets a folder of its own. So does each kind of processor, since machines may share a cache.
"""

import atexit
import functools
import hashlib
import os
import platform
import shutil
import sys
import tempfile
from importlib import metadata
from pathlib import Path

import platformdirs

from golfstat.common.errors import InputError
from golfstat.common.files import digest_of, make_writable_folder

CACHE_VARIABLE = "GOLFSTAT_CACHE_DIR"

_COMPILER_VARIABLES = ("NUMBA_BOUNDSCHECK", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")
_PROCESSOR_FIELDS = ("model name", "flags", "Features", "CPU part")  # of /proc/cpuinfo, on x86 and on ARM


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


def _processor() -> list[str]:
    try:
        first_core = Path("/proc/cpuinfo").read_text().partition("\n\n")[0]
    except OSError:
        return [platform.machine(), platform.processor()]
    return [platform.machine(), *(line for line in first_core.splitlines() if line.startswith(_PROCESSOR_FIELDS))]


def _fingerprint() -> str:
    variables = [os.environ.get(name) for name in _COMPILER_VARIABLES]
    setting = (sys.version, metadata.version("numba"), variables, _processor(), source_digest())
    return hashlib.sha256(repr(setting).encode()).hexdigest()[:16]


@functools.cache
def source_digest() -> str:
    return digest_of(("rules", "engine", "strategies"))
