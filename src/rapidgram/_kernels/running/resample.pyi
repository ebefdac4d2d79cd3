from collections.abc import Callable

from numpy import int64, uint32
from numpy.random import BitGenerator
from numpy.typing import NDArray

def draw_below(bits: BitGenerator, limit: int, count: int) -> NDArray[uint32]: ...
def sum_resamples(
    table: NDArray[int64],
    draw: Callable[[int, int], NDArray[uint32]],
    samples: int,
    step: int,
    workers: int,
) -> NDArray[int64]: ...
