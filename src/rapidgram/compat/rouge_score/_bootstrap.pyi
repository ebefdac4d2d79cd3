from typing import Any

from numpy import float64
from numpy.typing import NDArray

def resampled_means(matrix: NDArray[Any], samples: int) -> NDArray[float64]: ...
