"""The verbs that every metric has."""

from __future__ import annotations

from rapidgram._options import Options
from rapidgram._typing import TYPE_CHECKING, Generic, TypeVar
from rapidgram.results import Result, Total

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from numpy import float64
    from numpy.typing import NDArray

    from rapidgram._kernels.driver import Kernel

Batch = TypeVar("Batch")
Matrix = TypeVar("Matrix")


class Metric(Options, Generic[Result, Batch, Matrix]):
    """An immutable metric: picklable, and safe to share between threads.

    ``references[i]`` is the reference, or the sequence of references, for ``predictions[i]``.
    ``workers`` is the most threads that a call may use (-1: every core), and never changes a
    result.
    """

    _kernel: Kernel[Result]

    def score(self, prediction: Any, references: Any) -> Result:
        """Score one prediction against its reference or references."""
        return self._kernel.score(prediction, references)

    def batch(self, predictions: Any, references: Any, workers: int = 1) -> Batch:
        """Score each row on its own, into float64 arrays."""
        return self._arrange_batch(self._kernel.batch(predictions, references, workers))

    def corpus(self, predictions: Any, references: Any, workers: int = 1) -> Result:
        """Score all the rows together."""
        rows, sums = self._kernel.sums(predictions, references, workers)
        return Total("", rows, sums, self._corpus_formula()).result()  # It needs no signature.

    def stats(self, predictions: Any, references: Any, workers: int = 1) -> Total[Result]:
        """Return a small total that adds to those of other rows; ``corpus`` is its result."""
        rows, sums = self._kernel.sums(predictions, references, workers)
        return Total(self.signature, rows, sums, self._corpus_formula())

    def pairwise(self, predictions: Any, references: Any, workers: int = 1) -> Matrix:
        """Score every prediction (a row) against every single reference (a column)."""
        from rapidgram._kernels.pairwise import score_all_pairs

        return self._arrange_matrices(
            score_all_pairs(self._kernel, predictions, references, workers)
        )

    def _arrange_batch(self, scores: NDArray[float64]) -> Batch:
        raise NotImplementedError

    def _arrange_matrices(self, matrices: NDArray[float64]) -> Matrix:
        raise NotImplementedError

    def _corpus_formula(self) -> Callable[[tuple[int, ...], int], Result]:
        """Return a function of a total's sums and rows that pickles without the tokenizer."""
        raise NotImplementedError


class CountMetric(Metric[Result, "NDArray[float64]", "NDArray[float64]"]):
    """A metric with one score a row, whose corpus score is its formula on the summed counts."""

    def _arrange_batch(self, scores: NDArray[float64]) -> NDArray[float64]:
        return scores.reshape(scores.shape[1:])

    def _arrange_matrices(self, matrices: NDArray[float64]) -> NDArray[float64]:
        return self._arrange_batch(matrices)

    def _result_of(self, sums: tuple[int, ...], rows: int) -> Result:
        return self._kernel.result_of(sums)

    def _corpus_formula(self) -> Callable[[tuple[int, ...], int], Result]:
        return self._result_of
