from typing import Any, final

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.running.driver import Kernel
from rapidgram._kernels.scoring.bleu import BleuCounter

def smoothed_ratio(part: float, whole: float) -> float: ...

@final
class BleuScores(BleuCounter):
    def __init__(self, reader: Reader, orders: int) -> None: ...

@final
class BestLcsShares(Kernel[Any]):
    def __init__(self, reader: Reader) -> None: ...
