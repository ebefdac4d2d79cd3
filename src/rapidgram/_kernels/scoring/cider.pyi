from collections.abc import Callable
from typing import Any

from typing_extensions import disjoint_base

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.running.driver import Kernel

def document_frequencies(reader: Reader, references: Any) -> Any: ...

@disjoint_base
class CiderCounter(Kernel[Any]):
    def __init__(
        self, reader: Reader, table: Any, sigma: float, log: Callable[[float], float] = ...
    ) -> None: ...

class CiderKernel(CiderCounter):
    def __init__(self, reader: Reader, table: Any, sigma: float) -> None: ...
