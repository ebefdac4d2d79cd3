"""What ``patch()`` tells its caller."""

import sys
from collections.abc import Iterator
from importlib.util import find_spec
from textwrap import fill
from types import ModuleType
from typing import NamedTuple

from rapidgram.compat import _patching
from rapidgram.compat._patching import versions
from rapidgram.compat._patching.helpers import package_of


class PatchReport(NamedTuple):
    """The state of the patch when ``patch()`` returned.

    Attributes:
        replaced: The full names of the functions and classes that are now ours.
        on_import: The installed modules whose names will be replaced when they are imported.
        skipped: Why each of these packages is left alone.
        bound_too_early: The globals that still hold an original, or an instance of one.
    """

    replaced: tuple[str, ...]
    on_import: tuple[str, ...]
    skipped: dict[str, str]
    bound_too_early: tuple[str, ...]

    def __repr__(self) -> str:
        names: dict[str, list[str]] = {}
        for path in self.replaced:
            names.setdefault(package_of(path), []).append(path.rpartition(".")[2])
        to_come = dict.fromkeys(map(package_of, self.on_import))
        sections = {
            "Replaced": [f"{package}: {', '.join(names[package])}" for package in names],
            "To be replaced on import": [", ".join(name for name in to_come if name not in names)],
            "Skipped": [f"{package}: {reason}" for package, reason in self.skipped.items()],
            "Bound before patch(), so still slow (import or build them again)": [
                ", ".join(self.bound_too_early)
            ],
        }
        lines = []
        for title, entries in sections.items():
            if any(entries):
                lines.append(f"{title}:")
                lines += [fill(f"  {entry}", 100, subsequent_indent="    ") for entry in entries]
        return "\n".join(lines)


def report() -> PatchReport:
    reasons = {package: _reason_to_skip(package) for package in map(package_of, _patching.REPLACED)}
    skipped = {package: reason for package, reason in reasons.items() if reason}
    on_import = [
        module
        for module in _patching.REPLACED
        if package_of(module) not in skipped and _is_still_to_come(module)
    ]
    replaced = sorted(_patching.replaced)
    return PatchReport(tuple(replaced), tuple(on_import), skipped, tuple(sorted(_early_names())))


def _reason_to_skip(package: str) -> str | None:
    if package in _patching.verdicts:
        return _patching.verdicts[package]
    if sys.modules.get(package) is None and find_spec(package) is None:
        return "not installed"
    if package == "rouge" and not versions.mismatch("py_rouge"):
        return None
    return versions.mismatch(package)


def _is_still_to_come(module: str) -> bool:
    if module == "rouge_score.tokenizers" and versions.installed("rouge_score") == "0.0.4":
        return False  # That release has no such module.
    return module not in sys.modules


def _early_names() -> Iterator[str]:
    originals = {id(theirs) for theirs, _ in _patching.replaced.values()}
    if not originals:
        return
    for name, module in list(sys.modules.items()):
        is_foreign = package_of(name) not in (*versions.MATCHED, "rapidgram", "__mp_main__")
        if is_foreign and issubclass(type(module), ModuleType):
            # Asking a lazy module for its names would load it.
            for key, value in list(object.__getattribute__(module, "__dict__").items()):
                if id(value) in originals or id(type(value)) in originals:
                    yield f"{name}.{key}"
