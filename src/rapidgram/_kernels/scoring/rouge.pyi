from collections.abc import Sequence

from typing_extensions import disjoint_base

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.scoring.overlap import OverlapCounter

@disjoint_base
class RougeKernel(OverlapCounter):
    def __init__(
        self,
        reader: Reader,
        types: Sequence[tuple[str, str, int | None]],
        exponent: float = 1.0,
        beta: float = 1.0,
        multi_ref: str = "best",
    ) -> None: ...
