"""Stand-ins for nltk's BLEU, GLEU and chrF. ``SmoothingFunction`` stays the original's."""

from types import MethodType
from typing import Any

from rapidgram.compat._stand_ins import built_on_demand
from rapidgram.compat._stand_ins._calls import (
    Function,
    WouldDiffer,
    falling_back,
    falling_back_with_iterators,
)
from rapidgram.compat.nltk.translate import bleu_score

__getattr__ = built_on_demand(__name__)

_COMPILED_METHODS = ("method0", "method1", "method2", "method3", "method4")
_DOUBLES = (float, int)
_UNIFORM = (0.25,) * 4


def build(ours: Any, theirs: Any) -> Any:
    if ours is bleu_score.Fraction:
        return ours
    if theirs.__module__.endswith("chrf_score") and "redos" not in theirs.__globals__:
        ours = _without_control_codes(ours)
    if not theirs.__module__.endswith("bleu_score"):
        return falling_back_with_iterators(ours, theirs)
    if ours is bleu_score.modified_precision:
        return falling_back(ours, theirs)
    return falling_back(_with_our_smoothing(ours, theirs), theirs)


def _without_control_codes(ours: Function) -> Function:
    """Older releases take four of them for whitespace."""

    def attempt(*args: Any, **kwargs: Any) -> Any:
        if "\\x1" in repr((args, kwargs)):
            raise WouldDiffer
        return ours(*args, **kwargs)

    return attempt


def _with_our_smoothing(ours: Function, theirs: Function) -> Function:
    """Swap nltk's smoothing methods for the compiled ones, if they work in double precision."""
    smoothing = theirs.__globals__["SmoothingFunction"]
    compiled = {
        getattr(smoothing, name): getattr(bleu_score.SmoothingFunction, name)
        for name in _COMPILED_METHODS
        if getattr(smoothing, name).__module__ == theirs.__module__
    }

    def swapped(method: Any) -> Any:
        if type(method) is MethodType and method.__func__ in compiled:
            options: Any = method.__self__
            if isinstance(options.epsilon, _DOUBLES) and isinstance(options.k, _DOUBLES):
                return MethodType(compiled[method.__func__], options)
        return method

    # Spelling the parameters out is faster than searching *args and **kwargs.
    def sentence(
        references: Any,
        hypothesis: Any,
        weights: Any = _UNIFORM,
        smoothing_function: Any = None,
        auto_reweigh: Any = False,
    ) -> Any:
        method = smoothing_function and swapped(smoothing_function)
        return ours(references, hypothesis, weights, method, auto_reweigh)

    def corpus(list_of_references: Any, hypotheses: Any, *args: Any, **kwargs: Any) -> Any:
        return sentence(list_of_references, hypotheses, *args, **kwargs)

    return sentence if ours is bleu_score.sentence_bleu else corpus
