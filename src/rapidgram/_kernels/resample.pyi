from numpy import float64, uint32
from numpy.typing import NDArray

def sum_rows(table: NDArray[float64], picks: NDArray[uint32]) -> NDArray[float64]: ...
