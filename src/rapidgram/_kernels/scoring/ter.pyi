from typing import Any

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.running.driver import Kernel

class TerCounter(Kernel[Any]):
    def __init__(self, reader: Reader) -> None: ...

class TerKernel(TerCounter): ...
