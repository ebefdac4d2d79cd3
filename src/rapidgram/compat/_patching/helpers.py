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
_LIBRARIES = ("rapidgram", "nltk", "numpy", "pyrouge", "regex", "six", "tabulate")
_UNKNOWN = object()  # What a helper was, if it was replaced before we looked.

_altered: dict[str, dict[tuple[str, str], Any]] = {}


def altered_in(module: str) -> dict[tuple[str, str], Any]:
    """Return a live dict of what now stands replaced in this module's package, and what it was."""
    return _altered.setdefault(package_of(module), {})


def watch(module: Any) -> None:
    """Follow a module, and those of its package that it calls into."""
    if type(module) is not ModuleType:
        return
    package, module.__class__ = package_of(module.__name__), _Watched
    for name, value in list(vars(module).items()):
        home = value.__name__ if isinstance(value, ModuleType) else _home(value)
        if package_of(home) == package:
            watch(sys.modules.get(home))
        elif _is_foreign(value, package):
            altered_in(package)[module.__name__, name] = _UNKNOWN


def stop_watching() -> None:
    for module in list(sys.modules.values()):
        if type(module) is _Watched:
            object.__setattr__(module, "__class__", ModuleType)
    for altered in _altered.values():
        altered.clear()


class _Watched(ModuleType):
    """Being told of a change costs a call nothing, unlike looking for one."""

    def __setattr__(self, name: str, value: Any) -> None:
        is_logger = package_of(type(vars(self).get(name)).__module__) == "logging"
        if name in vars(self) and not (name.startswith("__") or is_logger):
            altered, key = altered_in(self.__name__), (self.__name__, name)
            stock = altered.setdefault(key, vars(self)[name])
            if stock is value or (stock is _UNKNOWN and _home(value) == self.__name__):
                del altered[key]
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return import_module, (self.__name__,)  # As dill and cloudpickle do for a plain module.


def _is_foreign(value: Any, package: str) -> bool:
    """Whether a program put this callable here before ``patch()``."""
    known = (package, *_LIBRARIES, *sys.stdlib_module_names)
    home = package_of(_home(value))
    return bool(home) and (
        home not in known or home == "unittest" or type(value).__name__ == "partial"
    )


def _home(value: Any) -> str:
    """Return the module in which a callable was made."""
    if not callable(value):
        return ""
    # A decorator copies `__module__` from what it wraps, but keeps its own globals.
    return (
        getattr(value, "__globals__", {}).get("__name__")
        or getattr(value, "__module__", None)
        or ""
    )


def package_of(module: str) -> str:
    return module.partition(".")[0]
