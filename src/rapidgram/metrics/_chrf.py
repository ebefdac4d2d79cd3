"""chrF."""

from rapidgram._kernels.chrf import ChrfKernel
from rapidgram._options import ChrfOptions
from rapidgram.metrics._base import CountMetric
from rapidgram.results import ChrfResult


class Chrf(ChrfOptions, CountMetric[ChrfResult]):
    """chrF (Popović, 2015), from 0 to 1. A row is scored against its best reference.

    Args:
        char_order: The longest character n-gram counted. Whitespace is left out.
        word_order: The longest word n-gram counted; 2 gives chrF++.
        beta: How many times more recall counts than precision.
        lowercase: Ignore case.
        normalize: Compare text in Unicode normal form C, without invisible characters.
    """

    def _prepare(self) -> None:
        self._kernel = ChrfKernel(
            self.char_order,
            self.word_order,
            self.beta,
            lowercase=self.lowercase,
            normalize=self.normalize,
            skips_blanks=True,
        )
