"""CIDEr-D, with the document frequencies of each call's own references."""

from typing import Any

import numpy
from numpy.typing import NDArray

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.scoring.cider import CiderCounter, document_frequencies
from rapidgram._rules.cider import CiderOptions
from rapidgram.compat._originals import hand_over
from rapidgram.compat.pycocoevalcap._captions import Captions, rows_of

_ORDERS = 4
_READER = Reader("whitespace", CiderOptions.token_limit)

__getattr__ = hand_over(__name__)


class Cider:
    """Scores tokenized captions from 0 to 10. Each order from 5 to `n` counts as 0."""

    def __init__(
        self, test: Any = None, refs: Any = None, n: int = _ORDERS, sigma: float = 6.0
    ) -> None:
        self._n = n
        self._sigma = sigma

    def compute_score(self, gts: Captions, res: Captions) -> tuple[Any, NDArray[numpy.float64]]:
        """Return the mean score, and each image's. An only image scores 0."""
        if self._n < _ORDERS:
            raise IndexError(f"n must be at least {_ORDERS}, not {self._n}")
        if not isinstance(self._sigma, (int, float)) or not (self._sigma**2):
            raise ValueError(f"sigma must be a float other than 0, not {self._sigma!r}")
        predictions, references = rows_of(gts, res)
        if not predictions:
            raise ValueError("there are no captions to score")
        table = document_frequencies(_READER, references)
        kernel = CiderCounter(_READER, table, self._sigma, numpy.log)  # Its last bit is its own.
        by_order = numpy.zeros((len(predictions), self._n))
        by_order[:, :_ORDERS] = kernel.statistics(predictions, references)
        scores = by_order.mean(axis=1) / list(map(len, references)) * 10.0
        return numpy.mean(scores), scores

    def method(self) -> str:
        return "CIDEr"
