"""Stand-ins for rouge-score."""

import sys
from typing import Any

from rapidgram.compat._patching.helpers import altered_in
from rapidgram.compat._stand_ins import built_on_demand, stand_in
from rapidgram.compat._stand_ins._calls import (
    Function,
    WouldDiffer,
    dressed_as,
    falling_back,
    falling_back_with_iterators,
    shortcut,
)
from rapidgram.compat._stand_ins._classes import stand_in_class
from rapidgram.compat.rouge_score import rouge_scorer, scoring, tokenize, tokenizers

__getattr__ = built_on_demand(__name__)

_PATTERNS = {"NON_ALPHANUM_RE": "[^a-z0-9]+", "SPACES_RE": r"\s+", "VALID_TOKEN_RE": "^[a-z0-9]+$"}


def build(ours: Any, theirs: Any) -> Any:
    if ours in (scoring.Score, scoring.AggregateScore):
        return ours
    if ours is scoring.BootstrapAggregator:
        return stand_in_class(
            ours, theirs, {"aggregate": shortcut, "_bootstrap_resample": shortcut}
        )
    if ours is tokenizers.DefaultTokenizer:
        attempts = {"__init__": _if_tokenizer_is_stock(ours.__init__)}
        return stand_in_class(ours, theirs, {"__init__": falling_back}, attempts=attempts)
    if ours is tokenize.tokenize:
        return falling_back(_if_tokenizer_is_stock(ours), theirs)
    if ours is rouge_scorer.RougeScorer:
        return _scorer(ours, theirs)
    return falling_back(ours, theirs)


def _scorer(ours: Any, theirs: Any) -> type:
    def init_with_stemmer(self: Any, rouge_types: Any, use_stemmer: bool = False) -> None:
        ours.__init__(self, rouge_types, use_stemmer)
        vars(self)["_stemmer"] = self._tokenizer._stemmer

    def guard_score(attempt: Function, original: Function) -> Function:
        def with_their_tokenizer(self: Any, *args: Any, **kwargs: Any) -> Any:
            tokenizer = getattr(self, "_tokenizer", None)
            if altered_in(theirs.__module__) and type(tokenizer) is tokenizers.DefaultTokenizer:
                tokenizer.__class__ = stand_in("rouge_score.tokenizers", "DefaultTokenizer")
            return original(self, *args, **kwargs)

        return shortcut(attempt, original if is_old else dressed_as(original, with_their_tokenizer))

    # 0.0.4 has neither score_multi nor tokenizer objects: its scorer holds the stemmer itself.
    is_old = not hasattr(theirs, "score_multi")
    return stand_in_class(
        ours,
        theirs,
        {"__init__": shortcut, "score": guard_score, "score_multi": falling_back_with_iterators},
        attempts={
            "__init__": _if_tokenizer_is_stock(init_with_stemmer if is_old else ours.__init__)
        },
        more_steps=["_stemmer"] if is_old else [],
    )


def _if_tokenizer_is_stock(function: Function) -> Function:
    """To score other scripts, programs overwrite these patterns, perhaps before ``patch()``."""
    names = vars(sys.modules["rouge_score.tokenize"])
    patterns = [(name, pattern) for name, pattern in _PATTERNS.items() if name in names]

    def attempt(*args: Any, **kwargs: Any) -> Any:
        for name, pattern in patterns:
            if names[name].pattern != pattern:
                raise WouldDiffer
        return function(*args, **kwargs)

    return attempt
