"""One-call scores of text."""

from typing import Any, TypeVar

from rapidgram._rules import checks
from rapidgram.reference._bleu import Bleu
from rapidgram.reference._chrf import Chrf
from rapidgram.reference._metric import Metric
from rapidgram.reference._rouge import Rouge
from rapidgram.results import BleuResult, ChrfResult, Score

Result = TypeVar("Result")


def bleu(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> BleuResult:
    """Return the BLEU of one text or of a corpus. The options are those of ``Bleu``."""
    return _score_text(Bleu(**options), predictions, references, workers)


def rouge(
    predictions: Any, references: Any, *, workers: int = 1, **options: Any
) -> dict[str, Score]:
    """Return the ROUGE of one text or of a corpus. The options are those of ``Rouge``."""
    return _score_text(Rouge(**options), predictions, references, workers)


def chrf(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> ChrfResult:
    """Return the chrF of one text or of a corpus. The options are those of ``Chrf``."""
    return _score_text(Chrf(**options), predictions, references, workers)


def _score_text(
    metric: Metric[Any, Result], predictions: Any, references: Any, workers: int
) -> Result:
    if isinstance(metric, (Bleu, Rouge)) and metric.tokenizer is None:
        raise TypeError(
            "this function takes text only: for tokens or ids, build Bleu or Rouge with "
            "tokenizer=None and call score() or corpus()"
        )
    checks.worker_count(workers)
    if isinstance(predictions, str):
        return metric.score(predictions, references)
    return metric.corpus(predictions, references)
