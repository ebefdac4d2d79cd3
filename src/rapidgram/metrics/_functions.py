"""One-call forms of the metrics, for text."""

from __future__ import annotations

from rapidgram import _checks, _inputs
from rapidgram._kernels.reader import Reader
from rapidgram._options import LINEAR_LIMIT, TOKENIZERS
from rapidgram._typing import TYPE_CHECKING
from rapidgram.metrics._bleu import Bleu
from rapidgram.metrics._chrf import Chrf
from rapidgram.metrics._rouge import Rouge

if TYPE_CHECKING:
    from typing import Any

    from rapidgram.metrics._base import Metric
    from rapidgram.results import BleuResult, ChrfResult, Result, Score

# Checking the options would take longer than scoring a sentence.
_DEFAULT_METRICS: dict[type, Metric[Any, Any, Any]] = {}


def bleu(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> BleuResult:
    """Return the BLEU of one text (a ``str``) or of a corpus. The options are ``Bleu``'s."""
    return _score_text(Bleu, predictions, references, workers, options)


def rouge(
    predictions: Any, references: Any, *, workers: int = 1, **options: Any
) -> dict[str, Score]:
    """Return the ROUGE of one text (a ``str``) or of a corpus. The options are ``Rouge``'s."""
    return _score_text(Rouge, predictions, references, workers, options)


def chrf(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> ChrfResult:
    """Return the chrF of one text (a ``str``) or of a corpus. The options are ``Chrf``'s."""
    return _score_text(Chrf, predictions, references, workers, options)


def tokenize(
    text: str,
    tokenizer: str = "words",
    *,
    lowercase: bool = False,
    stem: bool = False,
    normalize: bool = True,
) -> list[str]:
    """Return the tokens that a metric with this named tokenizer counts."""
    from rapidgram._kernels.tokens import split_text

    reader = Reader(
        _checks.choice("tokenizer", tokenizer, TOKENIZERS),
        LINEAR_LIMIT,
        lowercase=_checks.flag("lowercase", lowercase),
        normalize=_checks.flag("normalize", normalize),
        stem=_checks.flag("stem", stem),
        collection_name="texts",
    )
    return split_text(reader, text)


def split_sentences(text: str, *, normalize: bool = True) -> list[str]:
    """Return the sentences that ROUGE-Lsum finds by default, without the whitespace around them."""
    from rapidgram._kernels.sentences import split_text

    text = _inputs.as_text(text, _inputs.Place("text"))
    return split_text(text, _checks.flag("normalize", normalize))


def _score_text(
    kind: type[Metric[Result, Any, Any]],
    predictions: Any,
    references: Any,
    workers: int,
    options: dict[str, Any],
) -> Result:
    if options.get("tokenizer", "") is None:
        raise TypeError(
            "this function takes text only: for tokens or ids, "
            f"call score() or corpus() on {kind.__name__}(tokenizer=None)"
        )
    if options:
        metric = kind(**options)
    else:
        metric = _DEFAULT_METRICS.get(kind) or _DEFAULT_METRICS.setdefault(kind, kind())
    if isinstance(predictions, str):
        if workers != 1:
            _checks.worker_count(workers)
        return metric.score(predictions, references)
    return metric.corpus(predictions, references, workers)
