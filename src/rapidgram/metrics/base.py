"""The verbs that every metric has, and what a metric says about itself to get them."""

from __future__ import annotations

import marshal

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.running import driver
from rapidgram._rules import checks
from rapidgram._rules.options import Options, TokenOptions
from rapidgram._typing import TYPE_CHECKING, Generic, TypeVar
from rapidgram.results import Result, Total

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, ClassVar

    from numpy import float64
    from numpy.typing import NDArray

    from rapidgram._kernels.grids.grid import Grid
    from rapidgram._kernels.running.driver import Kernel

    # One score and what went into it, by name.
    Figures = tuple[float, dict[str, Any]]

Batch = TypeVar("Batch")
Matrix = TypeVar("Matrix")

# Checking the options would take longer than scoring a sentence.
_RECENT_METRICS: dict[tuple[type, bytes], Metric[Any, Any, Any]] = {}
_MOST_RECENT_METRICS = 64


# An index numbers every n-gram of every order, while a pair stops when no more of them match.
MOST_INDEXED_ORDER = 10


class Metric(Options, Generic[Result, Batch, Matrix]):
    """An immutable metric: picklable, and safe to share between threads.

    ``references[i]`` is the reference, or the sequence of references, for ``predictions[i]``.
    ``workers`` is the most threads that a call may use (-1: every core), and never changes a
    result.
    """

    _kernel: Kernel[Result]

    if TYPE_CHECKING:

        def score(self, prediction: Any, references: Any) -> Result: ...

    else:
        score = driver.score

    def batch(self, predictions: Any, references: Any, workers: int = 1) -> Batch:
        """Score each row on its own, into float64 arrays."""
        return self._arrange_outputs(self._kernel.batch(predictions, references, workers))

    def columns(
        self, predictions: Any, references: Any, workers: int = 1
    ) -> dict[str, NDArray[float64]]:
        """Return ``batch`` as flat, named columns, for a data frame or ``Dataset.map``."""
        outputs = self._kernel.batch(predictions, references, workers)
        return dict(zip(self._column_names(), outputs, strict=True))

    def corpus(self, predictions: Any, references: Any, workers: int = 1) -> Result:
        """Score all the rows together."""
        rows, sums = self._kernel.sums(predictions, references, workers)
        return Total("", rows, sums, self._result_of).result()  # It needs no signature.

    def stats(self, predictions: Any, references: Any, workers: int = 1) -> Total[Result]:
        """Return a small total that adds to those of other rows; ``corpus`` is its result."""
        rows, sums = self._kernel.sums(predictions, references, workers)
        return Total(self.signature, rows, sums, self._portable_formula())

    def pairwise(self, predictions: Any, references: Any, workers: int = 1) -> Matrix:
        """Score every prediction (a row) against every single reference (a column)."""
        from rapidgram._kernels.grids.grid import score_all_pairs

        planes = score_all_pairs(self._kernel, self._grid(), predictions, references, workers)
        matrices: Matrix = self._arrange(list(planes))
        return matrices

    # A metric must define `_compile`. The defaults of the rest suit one score a row, which the
    # result has as its `score`. The kernel's `headlines` say which outputs are the scores.

    _higher_is_better: ClassVar[bool] = True
    _printed_scale: ClassVar[float] = 100
    _is_in_sacrebleu: ClassVar[bool] = False  # If so, the command's -b has sacreBLEU's intervals.

    def _compile(self) -> Kernel[Result]:
        raise NotImplementedError

    def _titles(self) -> list[str]:
        """Return what papers call each score."""
        return [self._name.upper()]

    def _arrange(self, outcomes: Sequence[Any]) -> Any:
        """Lay out one outcome for each score, as the verbs return them."""
        return outcomes[0]

    def _listed(self, arranged: Any) -> list[Any]:
        """Undo ``_arrange``."""
        return list(arranged.values()) if isinstance(arranged, dict) else [arranged]

    def _arrange_outputs(self, outputs: NDArray[float64]) -> Batch:
        """Lay out all the kernel's outputs, each an array with an item for each row."""
        batch: Batch = self._arrange(list(outputs))
        return batch

    def _figures(self, result: Any) -> list[Figures]:
        """Return a result's scores as they are printed."""
        return [(self._printed_scale * result.score, {})]

    def _grid(self) -> type[Grid]:
        """Return the quickest way to score all the pairs of two large collections."""
        from rapidgram._kernels.grids.grid import Grid

        return Grid

    def _portable_formula(self) -> Callable[[Sequence[int], int], Result]:
        """Return what rates sums as this metric does, and pickles whatever the metric was given."""
        if not self._fingerprint_callables():
            return self._result_of
        kind = next(each for each in type(self).__mro__ if "_compile" in vars(each))
        plain: Metric[Result, Any, Any] = kind(**self._options_without_callables())
        return plain._result_of

    def _prepare(self) -> None:
        self._kernel = self._compile()

    def _scores(self, predictions: Any, references: Any, workers: int) -> NDArray[float64]:
        """Return an array of shape (scores, rows)."""
        return self._kernel.batch(predictions, references, workers)[self._kernel.headlines]

    def _result_of(self, sums: Sequence[int], rows: int) -> Result:
        return self._kernel.result_of(self._kernel.pooled(sums, rows))


# A metric with one score a row.
ScalarMetric = Metric[Result, "NDArray[float64]", "NDArray[float64]"]


def reader_for(options: TokenOptions, **more: Any) -> Reader:
    """Return the reader for a metric's tokenizer, limit and padding."""
    reading = options._reading() | more
    return Reader(options.tokenizer, options.token_limit, skips_blanks=True, **reading)


def score_text(
    kind: type[Metric[Result, Any, Any]],
    predictions: Any,
    references: Any,
    workers: int,
    options: dict[str, Any],
) -> Result:
    """Do the work of a metric's one-call function: score one text (a ``str``), or a corpus."""
    try:
        # Unlike a tuple, this tells 1 from True, takes lists, and refuses a function.
        key = marshal.dumps(options, 2)
    except ValueError:
        key = b""
    metric: Metric[Result, Any, Any] | None = _RECENT_METRICS.get((kind, key))
    if metric is None:
        checks.text_only(kind, options)
        metric = kind(**options)
        if key and repr(marshal.loads(key)) == repr(options):  # An array comes back as bytes.
            if len(_RECENT_METRICS) >= _MOST_RECENT_METRICS:
                _RECENT_METRICS.clear()
            _RECENT_METRICS[kind, key] = metric
    if isinstance(predictions, str):
        if workers != 1 or type(workers) is not int:
            checks.worker_count(workers)
        return metric.score(predictions, references)
    return metric.corpus(predictions, references, workers)
