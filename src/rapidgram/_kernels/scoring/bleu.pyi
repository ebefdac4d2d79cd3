from collections.abc import Sequence
from typing import Any

from typing_extensions import disjoint_base

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.running.driver import Kernel

@disjoint_base
class BleuCounter(Kernel[Any]):
    def __init__(
        self,
        reader: Reader,
        orders: int,
        *,
        shortest_reference: bool = False,
        fewest_ngrams: int = 0,
    ) -> None: ...

@disjoint_base
class BleuKernel(BleuCounter):
    def __init__(
        self, reader: Reader, weights: Sequence[float], smoothing: str, smoothing_value: float
    ) -> None: ...
