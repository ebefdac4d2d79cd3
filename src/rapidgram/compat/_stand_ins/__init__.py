"""What ``patch()`` installs: functions and classes that try a drop-in, then its original.

Each package has a module here, whose ``build(ours, theirs)`` returns the stand-in for one name.
Pickle finds a stand-in in that module, so it also loads in a process that is not patched.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from rapidgram.compat._patching import REPLACED, drop_in_for, unpatched

_built: dict[Any, Any] = {}  # By original. They outlive unpatch(), as their instances do.


def stand_in(module: str, name: str) -> Any:
    """Return what takes the place of this name in an original's module."""
    original = import_module(module)
    theirs = unpatched(getattr(original, name))
    if theirs not in _built:
        ours = getattr(import_module(f"rapidgram.compat.{drop_in_for(original)}"), name)
        _built[theirs] = import_module(home(module)).build(ours, theirs)
    return _built[theirs]


def home(module: str) -> str:
    """Return the module here that serves this module of an original."""
    return f"{__name__}.{module.partition('.')[0]}"


def built_on_demand(here: str) -> Callable[[str], Any]:
    """Return the ``__getattr__`` for a package's module."""

    def find(name: str) -> Any:
        for module, names in REPLACED.items():
            if home(module) == here and name in names.split():
                return stand_in(module, name)
        raise AttributeError(f"module {here!r} has no attribute {name!r}")

    return find
