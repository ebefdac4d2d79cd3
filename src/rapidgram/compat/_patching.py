"""Puts our functions and classes in place of the originals', as each original is imported."""

from __future__ import annotations

import os
import sys
from importlib import import_module

from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

MATCHED_VERSIONS = {
    "evaluate": "0.4",
    "nltk": "3.10",
    "rouge": "1.0.1",  # 1.0.0 gives other numbers.
    "rouge_chinese": "1.0",
    "rouge_metric": "1.0",
    "rouge_score": "0.1",
    "sacrebleu": "2.6",
}
# By the module that defines them. Ours have the same path under rapidgram.compat.
REPLACED = {
    "evaluate.loading": "load",
    "nltk.translate.bleu_score": (
        "sentence_bleu corpus_bleu modified_precision closest_ref_length brevity_penalty "
        "SmoothingFunction Fraction"
    ),
    "rouge.rouge": "Rouge FilesRouge",
    "rouge_chinese.rouge": "Rouge FilesRouge",
    "rouge_metric.py_rouge": "PyRouge",
    "rouge_score.io": "compute_scores_and_write_to_csv",
    "rouge_score.rouge_scorer": (
        "RougeScorer lcs_ind _create_ngrams _score_ngrams _score_lcs _summary_level_lcs _union_lcs"
    ),
    "rouge_score.scoring": "Score AggregateScore BaseScorer BootstrapAggregator",
    "rouge_score.tokenize": "tokenize",
    "rouge_score.tokenizers": "Tokenizer DefaultTokenizer",
    "sacrebleu.compat": "corpus_bleu raw_corpus_bleu sentence_bleu corpus_chrf sentence_chrf",
    "sacrebleu.metrics.bleu": "BLEU BLEUScore BLEUSignature",
    "sacrebleu.metrics.chrf": "CHRF CHRFScore CHRFSignature",
    "sacrebleu.tokenizers.tokenizer_13a": "Tokenizer13a",
    "sacrebleu.tokenizers.tokenizer_intl": "TokenizerV14International",
    "sacrebleu.tokenizers.tokenizer_zh": "TokenizerZh",
}
_STARTUP = os.path.join(os.path.dirname(__file__), "_startup")

_originals: dict[int, Any] = {}  # By the id of what stands in for each.
_is_matched: dict[str, bool] = {}


def patch() -> None:
    if _FINDER in sys.meta_path:
        return
    sys.meta_path.insert(0, _FINDER)
    if _STARTUP not in _python_path():
        _set_python_path([_STARTUP, *_python_path()])
    for name in REPLACED:
        if name in sys.modules:
            _replace_in(sys.modules[name])


def unpatch() -> None:
    if _FINDER not in sys.meta_path:
        return
    sys.meta_path.remove(_FINDER)
    _set_python_path([entry for entry in _python_path() if entry != _STARTUP])
    _rebind(_originals)
    _originals.clear()
    _is_matched.clear()


def unpatched(value: Any) -> Any:
    """Return what this value replaced, or else the value."""
    return _originals.get(id(value), value)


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
    if package == "rouge" and hasattr(getattr(module, "Rouge", None), "cut_sent"):
        return  # Installing rouge-chinese has overwritten this module with its own dialect.
    if package not in _is_matched:
        _is_matched[package] = _check_version(package)
    if not _is_matched[package]:
        return
    drop_in = import_module(f"rapidgram.compat.{module.__name__}")
    replacements = {}
    for name in REPLACED[module.__name__].split():
        theirs, ours = getattr(module, name), getattr(drop_in, name)
        replacements[id(theirs)] = ours
        _originals[id(ours)] = theirs
    _rebind(replacements)


def _rebind(replacements: dict[int, Any]) -> None:
    """Replace objects, by id, wherever the originals' modules hold or re-export them."""
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in MATCHED_VERSIONS:
            names = getattr(module, "__dict__", {})
            # sacrebleu's command finds its classes in a dict.
            registry = names.get("METRICS", {}) if name == "sacrebleu.metrics" else {}
            for table in (names, registry):
                for key, value in list(table.items()):
                    if id(value) in replacements:
                        table[key] = replacements[id(value)]


def _check_version(package: str) -> bool:
    """Other versions, and other packages with the same name, give other numbers."""
    import warnings
    from importlib import metadata

    matched = MATCHED_VERSIONS[package]
    try:
        installed = metadata.version(package)
    except metadata.PackageNotFoundError:
        installed = "of unknown origin"
    if f"{installed}.".startswith(f"{matched}."):
        return True
    warnings.warn(
        f"rapidgram matches {package} {matched}, so it leaves {package} {installed} unpatched",
        stacklevel=2,
    )
    return False


def _python_path() -> list[str]:
    value = os.environ.get("PYTHONPATH")
    return value.split(os.pathsep) if value else []


def _set_python_path(entries: list[str]) -> None:
    if entries:
        os.environ["PYTHONPATH"] = os.pathsep.join(entries)
    else:
        os.environ.pop("PYTHONPATH", None)
