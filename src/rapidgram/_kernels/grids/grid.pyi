from typing import Any, final

from numpy import float64
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from rapidgram._kernels.running.driver import Kernel

@disjoint_base
class Grid: ...

def score_all_pairs(
    kernel: Kernel[Any], indexed: type[Grid], predictions: Any, references: Any, workers: int
) -> NDArray[float64]: ...

@final
class Lines: ...
