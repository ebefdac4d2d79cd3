"""One-call scores of text."""

from typing import Any

from rapidgram._rules import checks
from rapidgram._rules.cider import one_call_rows
from rapidgram.reference._bleu import Bleu
from rapidgram.reference._chrf import Chrf
from rapidgram.reference._cider import Cider
from rapidgram.reference._metric import Metric
from rapidgram.reference._rouge import Rouge
from rapidgram.reference._ter import Ter
from rapidgram.results import BleuResult, ChrfResult, CiderResult, Score, TerResult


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


def ter(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> TerResult:
    """Return the TER of one text or of a corpus. The options are those of ``Ter``."""
    return _score_text(Ter(**options), predictions, references, workers)


def cider(predictions: Any, references: Any, *, workers: int = 1, **options: Any) -> CiderResult:
    """Return the CIDEr-D of a corpus. The options are those of ``Cider``."""
    checks.text_only(Cider, options)
    predictions, references = one_call_rows(predictions, references)
    metric = Cider(references, **options)
    return metric.corpus(predictions, metric._documents, workers)


def _score_text[Result](
    metric: Metric[Any, Result], predictions: Any, references: Any, workers: int
) -> Result:
    checks.text_only(type(metric), metric._options)
    checks.worker_count(workers)
    if isinstance(predictions, str):
        return metric.score(predictions, references)
    return metric.corpus(predictions, references)
