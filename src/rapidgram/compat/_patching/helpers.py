"""Notices when a program replaces a helper or a constant in an original's module.

Our kernels would pass the replacement by, so while one is in place that package runs as it is.
"""

from __future__ import annotations

import sys
from importlib import import_module
from types import ModuleType

from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any

# Besides the standard library, the originals take their helpers from these.
_LIBRARIES = ("rapidgram", "nltk", "numpy", "pyrouge", "six")

_altered: dict[str, dict[tuple[str, str], Any]] = {}


def altered_in(module: str) -> dict[tuple[str, str], Any]:
    """Return a live dict of what now stands replaced in this module's package, and what it was."""
    return _altered.setdefault(_package(module), {})


def watch(module: ModuleType) -> None:
    """Follow a module, and those of its package that it calls into."""
    package = _package(module.__name__)
    for each in (module, *vars(module).values()):
        if type(each) is ModuleType and _package(each.__name__) == package:
            each.__class__ = _Watched
            for name, value in vars(each).items():
                if _is_foreign(value, package):
                    altered_in(package)[each.__name__, name] = None


def stop_watching() -> None:
    for module in list(sys.modules.values()):
        if type(module) is _Watched:
            object.__setattr__(module, "__class__", ModuleType)
    for altered in _altered.values():
        altered.clear()


class _Watched(ModuleType):
    """Being told of a change costs a call nothing, unlike looking for one."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self) and not name.startswith("__"):
            altered, key = altered_in(self.__name__), (self.__name__, name)
            if altered.setdefault(key, vars(self)[name]) is value:
                del altered[key]
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (self.__name__,)  # As dill and cloudpickle do for a plain module.


def _is_foreign(value: Any, package: str) -> bool:
    """Whether a program put this callable here before ``patch()``."""
    if not callable(value):
        return False
    # A decorator copies `__module__` from what it wraps, but keeps its own globals.
    home = getattr(value, "__globals__", {}).get("__name__") or getattr(value, "__module__", None)
    return _package(home or package) not in (package, *_LIBRARIES, *sys.stdlib_module_names)


def _package(module: str) -> str:
    return module.partition(".")[0]
