"""BLEU, ROUGE, chrF, TER and CIDEr-D on Cython kernels.

The prediction comes first, ``references[i]`` belongs to ``predictions[i]``, and scores are not
percentages. Names are imported on first use, so a program pays only for the metrics that it calls.
"""

__version__ = "0.2.0"

TYPE_CHECKING = False

_HOMES = {
    "Alignment": "alignment",
    "Bleu": "metrics.bleu",
    "BleuResult": "results",
    "Chrf": "metrics.chrf",
    "ChrfResult": "results",
    "Cider": "metrics.cider",
    "CiderResult": "results",
    "Comparison": "significance",
    "DuplicateIndex": "duplicates",
    "Interval": "results",
    "Match": "duplicates",
    "Rouge": "metrics.rouge",
    "Score": "results",
    "Ter": "metrics.ter",
    "TerResult": "results",
    "Total": "results",
    "align": "alignment",
    "bleu": "metrics.bleu",
    "chrf": "metrics.chrf",
    "cider": "metrics.cider",
    "confidence_interval": "significance",
    "dedupe": "duplicates",
    "paired_test": "significance",
    "rouge": "metrics.rouge",
    "self_bleu": "diversity",
    "split_sentences": "tokenizing",
    "ter": "metrics.ter",
    "tokenize": "tokenizing",
}
__all__ = list(_HOMES)

if TYPE_CHECKING:
    from rapidgram.alignment import Alignment as Alignment
    from rapidgram.alignment import align as align
    from rapidgram.diversity import self_bleu as self_bleu
    from rapidgram.duplicates import DuplicateIndex as DuplicateIndex
    from rapidgram.duplicates import Match as Match
    from rapidgram.duplicates import dedupe as dedupe
    from rapidgram.metrics.bleu import Bleu as Bleu
    from rapidgram.metrics.bleu import bleu as bleu
    from rapidgram.metrics.chrf import Chrf as Chrf
    from rapidgram.metrics.chrf import chrf as chrf
    from rapidgram.metrics.cider import Cider as Cider
    from rapidgram.metrics.cider import cider as cider
    from rapidgram.metrics.rouge import Rouge as Rouge
    from rapidgram.metrics.rouge import rouge as rouge
    from rapidgram.metrics.ter import Ter as Ter
    from rapidgram.metrics.ter import ter as ter
    from rapidgram.results import BleuResult as BleuResult
    from rapidgram.results import ChrfResult as ChrfResult
    from rapidgram.results import CiderResult as CiderResult
    from rapidgram.results import Interval as Interval
    from rapidgram.results import Score as Score
    from rapidgram.results import TerResult as TerResult
    from rapidgram.results import Total as Total
    from rapidgram.significance import Comparison as Comparison
    from rapidgram.significance import confidence_interval as confidence_interval
    from rapidgram.significance import paired_test as paired_test
    from rapidgram.tokenizing import split_sentences as split_sentences
    from rapidgram.tokenizing import tokenize as tokenize
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        home = __import__(f"{__name__}.{_HOMES[name]}", fromlist=[name])
        value = globals()[name] = getattr(home, name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
