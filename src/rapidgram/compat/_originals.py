"""Hands what a drop-in does not cover to the package that it mirrors."""

import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

_PREFIX = "rapidgram.compat."
_handing_over: set[str] = set()


def import_original(module: str, wanted: str) -> ModuleType:
    """Import an original's module, or say which package `wanted` needs."""
    _require(module, wanted)
    return import_module(module)


def hand_over(drop_in: str) -> Callable[[str], Any]:
    """Return a ``__getattr__`` for this module that finds its missing names in the original.

    The submodules that it lacks become importable too.
    """
    module = drop_in.removeprefix(_PREFIX)
    if not _handing_over:
        sys.meta_path.append(_UncoveredModules())
    _handing_over.add(drop_in)

    def from_original(name: str) -> Any:
        if name.startswith("__") and name != "__version__":  # Tools probe for these.
            raise AttributeError(f"module {drop_in!r} has no attribute {name!r}")
        try:
            original = import_original(module, f"{module}.{name}")
        except ModuleNotFoundError as error:
            raise AttributeError(str(error)) from error
        return getattr(original, name)

    return from_original


class _UncoveredModules:
    """The last finder asked, so it sees only the modules that we have no file for."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.rpartition(".")[0] not in _handing_over:
            return None
        module = name.removeprefix(_PREFIX)
        _require(module, module)
        original = find_spec(module)
        if original is None:
            return None
        is_package = original.submodule_search_locations is not None
        return ModuleSpec(name, self, is_package=is_package)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = hand_over(module.__name__)


def _require(module: str, wanted: str) -> None:
    package = module.partition(".")[0]
    if find_spec(package) is None:
        raise ModuleNotFoundError(
            f"rapidgram does not cover {wanted}: install {package} to use it", name=package
        )
