"""Self-BLEU: how much the texts of one collection resemble each other."""

from typing import Any

from numpy import float64
from numpy.typing import NDArray

from rapidgram._kernels.bulk.leave_one_out import leave_one_out_scores
from rapidgram._rules import checks, inputs
from rapidgram._rules.errors import InputError
from rapidgram.metrics.bleu import Bleu


def self_bleu(texts: Any, *, workers: int = 1, **options: Any) -> NDArray[float64]:
    """Return each text's BLEU with all the others as its references. The options are ``Bleu``'s.

    The time is linear in the total length.
    """
    workers = checks.worker_count(workers)
    kernel = Bleu(**options)._kernel
    rows = inputs.as_rows(texts, "texts")
    if len(rows) == 1:
        raise ValueError("texts has one row, which leaves it no reference: Self-BLEU needs two")
    try:
        return leave_one_out_scores(kernel, rows, workers)
    except InputError as error:
        error.rename("texts")
        raise
