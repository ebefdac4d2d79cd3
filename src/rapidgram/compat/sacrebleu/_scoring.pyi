from collections.abc import Sequence
from typing import Any, final

from rapidgram._kernels.bleu import BleuCounter
from rapidgram._kernels.chrf import ChrfKernel

SMOOTH_DEFAULTS: dict[str, float | None]

@final
class BleuCounts(BleuCounter): ...

class ChrfCounts(ChrfKernel): ...

@final
class SmoothedChrfCounts(ChrfCounts): ...

def bleu(
    matches: Any,
    totals: Any,
    length: float,
    reference_length: float,
    smooth_method: str,
    smooth_value: float | None,
    effective_order: bool,
    orders: int,
) -> tuple[float, Any, Any, list[float], float, Any, Any]: ...
def check_smoothing(method: str) -> None: ...
def chrf(
    statistics: Sequence[float], orders: int, beta_squared: float, eps_smoothing: bool
) -> float: ...
