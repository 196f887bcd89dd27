"""Import paths of earlier releases. Each still works, and gives a `DeprecationWarning` that names the new one."""

import importlib
import sys
import warnings
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# Old path → new path, both below `golfstat`. A path is `module` or `module:name`. A name that is not listed has moved
# with its module.
MOVED = {
    "analysis.figures:Key": "analysis.figures:FigureKey",
    "analysis.result": "analysis.run_analysis",
    "analysis.result:Result": "analysis.run_analysis:RunAnalysis",
}

_PACKAGE = "golfstat."
_OLD_MODULES = {old.partition(":")[0] for old in MOVED}


class _ModuleWithOldNames(ModuleType):
    """A module that looks up in MOVED whatever it no longer holds."""

    def __getattr__(self, name: str) -> Any:
        module = self.__name__.removeprefix(_PACKAGE)
        new = MOVED.get(f"{module}:{name}") or (module in MOVED and f"{MOVED[module]}:{name}")
        if new and not name.startswith("__"):
            new_module, _, new_name = new.partition(":")
            home = importlib.import_module(_PACKAGE + new_module)
            if hasattr(home, new_name):
                _warn(f"{module}:{name}", new)
                return getattr(home, new_name)
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")


class _SourceLoader(SourceFileLoader):
    """Loads a module that still exists, but has lost some names."""

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ModuleWithOldNames(spec.name)


class _OldPathImporter:
    """Finds the modules that MOVED mentions, and stands in for those that no longer exist."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        module = name.removeprefix(_PACKAGE)
        if not name.startswith(_PACKAGE) or module not in _OLD_MODULES:
            return None
        if module in MOVED:
            is_package = any(other.startswith(f"{module}.") for other in _OLD_MODULES)
            return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _SourceLoader(name, spec.loader.path)
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _ModuleWithOldNames(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix(_PACKAGE)
        _warn(old, MOVED[old])


def _warn(old: str, new: str) -> None:
    message = f"{_PACKAGE}{old} has moved to {_PACKAGE}{new}".replace(":", ".")
    warnings.warn(f"{message}. Only the names that golfstat exports are its API.", DeprecationWarning, stacklevel=3)


def install() -> None:
    sys.meta_path.insert(0, _OldPathImporter())
