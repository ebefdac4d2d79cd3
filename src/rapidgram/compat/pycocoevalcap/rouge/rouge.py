"""ROUGE-L, as captioning papers report it."""

from itertools import repeat
from typing import Any

import numpy
from numpy.typing import NDArray

from rapidgram._kernels.reading.reader import Reader
from rapidgram._rules.options import BIT_PARALLEL_LIMIT
from rapidgram.compat._originals import hand_over
from rapidgram.compat.pycocoevalcap._captions import Captions, rows_of
from rapidgram.compat.pycocoevalcap._kernel import BestLcsShares

_KERNEL = BestLcsShares(Reader("each-space", BIT_PARALLEL_LIMIT))

__getattr__ = hand_over(__name__)


class Rouge:
    """The F-measure of the best precision and the best recall. Each single space ends a token."""

    def __init__(self) -> None:
        self.beta = 1.2

    def calc_score(self, candidate: list[str], refs: list[str]) -> float:
        """Score one caption, in a list, against its references."""
        if len(candidate) != 1 or not len(refs):
            raise AssertionError("candidate must hold one caption, and refs at least one")
        precision, recall = _KERNEL.score(candidate[0], list(refs))
        return _f_measure(precision, recall, self.beta)

    def compute_score(self, gts: Captions, res: Captions) -> tuple[Any, NDArray[numpy.float64]]:
        """Return the mean score, and each image's."""
        precisions, recalls = _KERNEL.batch(*rows_of(gts, res)).tolist()
        scores = numpy.array(list(map(_f_measure, precisions, recalls, repeat(self.beta))))
        return numpy.mean(scores), scores

    def method(self) -> str:
        return "Rouge"


def _f_measure(precision: float, recall: float, beta: float) -> float:
    if not precision:
        return 0.0
    return (1 + beta**2) * precision * recall / float(recall + beta**2 * precision)
