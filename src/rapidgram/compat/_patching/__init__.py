"""Puts stand-ins in place of the originals' functions and classes, as each original is imported."""

from __future__ import annotations

import os
import sys

from rapidgram._typing import TYPE_CHECKING
from rapidgram.compat._patching import helpers, versions

if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

# By the module that defines them. Ours have the same path under rapidgram.compat. What only calls
# these, such as rouge's FilesRouge, gains as much by staying the original's.
REPLACED = {
    "evaluate.loading": "load",
    "files2rouge.files2rouge": "run",
    "nltk.translate.bleu_score": "sentence_bleu corpus_bleu modified_precision Fraction",
    "nltk.translate.chrf_score": "sentence_chrf corpus_chrf",
    "nltk.translate.gleu_score": "sentence_gleu corpus_gleu",
    "pycocoevalcap.bleu.bleu": "Bleu",
    "pycocoevalcap.cider.cider": "Cider",
    "pycocoevalcap.rouge.rouge": "Rouge",
    "pyrouge.Rouge155": "Rouge155",
    "rouge.rouge": "Rouge",
    "rouge_chinese.rouge": "Rouge",
    "rouge_metric.perl_rouge": "PerlRouge",
    "rouge_metric.py_rouge": "PyRouge",
    "rouge_score.rouge_scorer": "RougeScorer lcs_ind _score_lcs _summary_level_lcs _union_lcs",
    "rouge_score.scoring": "Score AggregateScore BootstrapAggregator",
    "rouge_score.tokenize": "tokenize",
    "rouge_score.tokenizers": "DefaultTokenizer",
    "sacrebleu.compat": (
        "corpus_bleu raw_corpus_bleu sentence_bleu corpus_chrf sentence_chrf "
        "corpus_ter sentence_ter"
    ),
    "sacrebleu.metrics.bleu": "BLEU BLEUScore",
    "sacrebleu.metrics.chrf": "CHRF CHRFScore",
    "sacrebleu.metrics.ter": "TER TERScore",
    "sacrebleu.tokenizers.tokenizer_13a": "Tokenizer13a",
    "sacrebleu.tokenizers.tokenizer_intl": "TokenizerV14International",
    "sacrebleu.tokenizers.tokenizer_ter": "TercomTokenizer",
    "sacrebleu.tokenizers.tokenizer_zh": "TokenizerZh",
}
_STARTUP = os.path.join(os.path.dirname(os.path.dirname(__file__)), "_startup")
_SHELF = "_unpatched_"  # Starts the name under which an original stays in its module.

replaced: dict[str, tuple[Any, Any]] = {}  # The original and its stand-in, by full name.
verdicts: dict[str, str | None] = {}  # For each package seen, why it was left alone, if it was.


def patch() -> None:
    if _FINDER in sys.meta_path:
        return
    sys.meta_path.insert(0, _FINDER)
    if _STARTUP not in _python_path():
        _set_python_path([_STARTUP, *_python_path()])
    for name in REPLACED:
        if sys.modules.get(name) is not None:
            _replace_in(sys.modules[name])


def unpatch() -> None:
    if _FINDER not in sys.meta_path:
        return
    sys.meta_path.remove(_FINDER)
    _set_python_path([entry for entry in _python_path() if entry != _STARTUP])
    _rebind({id(ours): theirs for theirs, ours in replaced.values()})
    helpers.stop_watching()
    for theirs, _ in replaced.values():
        theirs.__qualname__ = theirs.__name__
    replaced.clear()
    verdicts.clear()


def unpatched(value: Any) -> Any:
    """Return what this value replaced, or else the value."""
    return next((theirs for theirs, ours in replaced.values() if ours is value), value)


def drop_in_for(module: ModuleType) -> str:
    """Return the path of our version of a module under ``rapidgram.compat``."""
    is_py_rouge = module.__name__ == "rouge.rouge" and _has(module, "DEFAULT_N")
    return "py_rouge.rouge" if is_py_rouge else module.__name__


class _Finder:
    """Lets the other finders find a module, and steps in once it has run."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in REPLACED:
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            spec = finder.find_spec(name, path, target) if hasattr(finder, "find_spec") else None
            if spec is not None:
                if spec.loader is not None:
                    spec.loader = _Loader(spec.loader)  # type: ignore[assignment]
                return spec
        return None


class _Loader:
    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        _replace_in(module)


_FINDER = _Finder()


def _replace_in(module: ModuleType) -> None:
    package = module.__name__.partition(".")[0]
    if package not in verdicts:
        verdicts[package] = _reason_to_skip(package, module)
    if verdicts[package]:
        return

    from rapidgram.compat._stand_ins import stand_in

    replacements = {}
    for name in REPLACED[module.__name__].split():
        theirs = getattr(module, name, None)
        # A release may lack the name, or import it; or the program may have put its own there.
        if theirs is not None and getattr(theirs, "__module__", None) == module.__name__:
            ours = replacements[id(theirs)] = stand_in(module.__name__, name)
            replaced[f"{module.__name__}.{name}"] = theirs, ours
            # Pickle goes by this name, and callers may hold the original or an instance of it.
            theirs.__qualname__ = _SHELF + name
            vars(module)[_SHELF + name] = theirs
    _rebind(replacements)
    helpers.watch(module)


def _reason_to_skip(package: str, module: ModuleType) -> str | None:
    if package == "rouge" and _has(module, "cut_sent"):
        return "rouge-chinese has overwritten it with its own dialect"
    reason = versions.mismatch(drop_in_for(module).partition(".")[0])
    if reason:
        import warnings

        warnings.warn(reason, stacklevel=2)
    return reason


def _has(module: ModuleType, name: str) -> bool:
    """Three packages install a ``rouge.rouge``, and their classes' attributes tell them apart."""
    return hasattr(getattr(module, "Rouge", None), name)


def _rebind(replacements: dict[int, Any]) -> None:
    """Replace objects, by id, wherever the originals' modules hold or re-export them."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in versions.MATCHED:
            names = getattr(module, "__dict__", {})
            # sacrebleu's command finds its classes in a dict.
            registry = names.get("METRICS", {}) if name == "sacrebleu.metrics" else {}
            for table in (names, registry):
                for key, value in list(table.items()):
                    if id(value) in replacements and not key.startswith(_SHELF):
                        table[key] = replacements[id(value)]


def _python_path() -> list[str]:
    value = os.environ.get("PYTHONPATH")
    return value.split(os.pathsep) if value else []


def _set_python_path(entries: list[str]) -> None:
    if entries:
        os.environ["PYTHONPATH"] = os.pathsep.join(entries)
    else:
        os.environ.pop("PYTHONPATH", None)
