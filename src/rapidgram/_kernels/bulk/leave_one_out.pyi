from typing import Any

from numpy import float64
from numpy.typing import NDArray

from rapidgram._kernels.scoring.bleu import BleuKernel

def leave_one_out_scores(kernel: BleuKernel, rows: Any, workers: int) -> NDArray[float64]: ...
