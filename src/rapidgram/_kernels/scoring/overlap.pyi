from collections.abc import Sequence
from typing import Any

from typing_extensions import disjoint_base

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.running.driver import Kernel

@disjoint_base
class OverlapCounter(Kernel[Any]):
    def __init__(
        self, reader: Reader, types: Sequence[tuple[str, str, int | None]], exponent: float = 1.0
    ) -> None: ...
