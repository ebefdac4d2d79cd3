from collections.abc import Callable

from numpy import float64, uint32
from numpy.typing import NDArray

def sum_resamples(
    table: NDArray[float64],
    draw: Callable[[int, int], NDArray[uint32]],
    samples: int,
    step: int,
    workers: int,
) -> NDArray[float64]: ...
