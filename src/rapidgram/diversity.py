"""Self-BLEU: how much the texts of one collection resemble each other."""

from typing import Any

from numpy import float64
from numpy.typing import NDArray

from rapidgram import _checks, _inputs
from rapidgram._kernels.leave_one_out import leave_one_out_statistics
from rapidgram.metrics import Bleu


def self_bleu(texts: Any, *, workers: int = 1, **options: Any) -> NDArray[float64]:
    """Return each text's BLEU with all the others as its references. The options are ``Bleu``'s.

    The time is linear in the total length. Nearly all of it goes into one shared index, so
    ``workers`` is accepted like everywhere else but does not shorten it.
    """
    _checks.worker_count(workers)
    kernel = Bleu(**options)._compile("texts")
    rows = _inputs.as_rows(texts, "texts")
    if len(rows) == 1:
        raise ValueError("texts has one row, which leaves it no reference: Self-BLEU needs two")
    return kernel.scores_of(leave_one_out_statistics(kernel, rows)).reshape(len(rows))
