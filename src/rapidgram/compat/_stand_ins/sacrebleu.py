"""Stand-ins for sacreBLEU. Signatures, and the steps for one segment, stay the original's."""

import inspect
from operator import attrgetter
from typing import Any

from rapidgram.compat._patching import versions
from rapidgram.compat._patching.helpers import altered_in
from rapidgram.compat._stand_ins import built_on_demand, stand_in
from rapidgram.compat._stand_ins._calls import (
    Function,
    WouldDiffer,
    dressed_as,
    falling_back,
    falling_back_with_iterators,
    shortcut,
    shortcut_with_iterators,
)
from rapidgram.compat._stand_ins._classes import Guard, stand_in_class
from rapidgram.compat.sacrebleu import _references
from rapidgram.compat.sacrebleu.metrics import base, bleu
from rapidgram.compat.sacrebleu.tokenizers import BaseTokenizer

__getattr__ = built_on_demand(__name__)

_RELEASE = versions.release(versions.installed("sacrebleu"))
# Before 2.2, an empty reference is an absent one, and trg_lang does not choose the tokenizer.
_IS_OLD = _RELEASE < (2, 2)
_GUARDS: dict[str, Guard] = {
    "__init__": shortcut_with_iterators,
    "sentence_score": shortcut,
    "corpus_score": shortcut_with_iterators,
    "_check_corpus_score_args": falling_back,
    "_extract_corpus_statistics": falling_back_with_iterators,
    "_cache_references": falling_back_with_iterators,
}
# These refuse nothing that the original takes.
_ALWAYS_OURS = (
    "SMOOTH_DEFAULTS",
    "_check_sentence_score_args",
    "_compute_f_score",
    "_compute_score_from_stats",
)


def build(ours: Any, theirs: Any) -> Any:
    if not isinstance(ours, type):
        return _function(ours, theirs)
    if issubclass(ours, base.Score):
        return ours
    if issubclass(ours, BaseTokenizer):
        return stand_in_class(ours, theirs, {"__call__": shortcut})
    return _metric(ours, theirs)


def _function(ours: Function, theirs: Function) -> Function:
    name = ours.__name__.rpartition("_")[2].upper()
    metric = stand_in(f"sacrebleu.metrics.{name.lower()}", name)
    guard = shortcut if ours.__name__.startswith("sentence") else shortcut_with_iterators
    return guard(_without_empty_references(ours) if _IS_OLD else ours, theirs, metric)


def _metric(ours: Any, theirs: Any) -> type:
    attempts: dict[str, Function] = {
        "_check_corpus_score_args": lambda self, *args: _references.check_corpus(*args)
    }
    attributes = {
        name: inspect.getattr_static(ours, name) for name in _ALWAYS_OURS if hasattr(ours, name)
    }
    if _IS_OLD:
        attempts["sentence_score"] = _without_empty_references(ours.sentence_score)
        attributes["_read_streams"] = _read_streams_without_empty_references
        if ours is bleu.BLEU:
            attempts["__init__"] = _init_with_13a
    if ours is bleu.BLEU:
        attributes["compute_bleu"] = _compute_bleu(theirs)
    if _RELEASE < (2, 1):  # Its BLEU averages four orders, however many it has counted.
        del attributes["_compute_score_from_stats"]

    # The original prepares the constructor's references at once, with the options of that moment.
    options = ("lowercase", "tokenizer", "max_ngram_order", "whitespace")
    watchers = dict.fromkeys(options, _has_references)
    watchers |= dict.fromkeys(("char_order", "word_order", "order"), _is_set_again)
    return stand_in_class(
        ours,
        theirs,
        _GUARDS,
        attempts=attempts,
        attributes=attributes,
        watchers=watchers,
        before_own_steps=attrgetter("_ref_cache"),
    )


def _compute_bleu(theirs: Any) -> Any:
    """Callers' lists may be changed in place, so a call that has begun is not repeated."""
    altered = altered_in(theirs.__module__)

    def compute(*args: Any, **kwargs: Any) -> Any:
        return (theirs if altered else bleu.BLEU).compute_bleu(*args, **kwargs)

    return staticmethod(dressed_as(theirs.compute_bleu, compute))


def _has_references(metric: Any, name: str) -> bool:
    return metric._rows is not None


def _is_set_again(metric: Any, name: str) -> bool:
    """The original does not keep chrF's three orders in step with each other."""
    return name in vars(metric)


def _init_with_13a(
    self: Any,
    lowercase: bool = False,
    force: bool = False,
    tokenize: str | None = "13a",
    *args: Any,
    **kwargs: Any,
) -> None:
    bleu.BLEU.__init__(self, lowercase, force, tokenize, *args, **kwargs)


def _read_streams_without_empty_references(self: Any, references: Any) -> _references.Rows:
    rows = base.Metric._read_streams(self, references)
    if not all(map(all, rows)):
        raise WouldDiffer
    return rows


def _without_empty_references(function: Function) -> Function:
    position = list(inspect.signature(function).parameters).index("references")

    def attempt(*args: Any, **kwargs: Any) -> Any:
        references = args[position] if len(args) > position else kwargs["references"]
        for entry in references:
            texts = [entry] if isinstance(entry, str) else entry
            if not isinstance(texts, (list, tuple)) or "" in texts:
                raise WouldDiffer
        return function(*args, **kwargs)

    return attempt
