from typing import Any

from numpy import float64
from numpy.typing import NDArray

from rapidgram._kernels.driver import Kernel

def score_all_pairs(
    kernel: Kernel[Any], predictions: Any, references: Any, workers: int = 1
) -> NDArray[float64]: ...
