from collections.abc import Sequence
from typing import Any, final

from rapidgram._kernels.scoring.bleu import BleuCounter
from rapidgram._kernels.scoring.chrf import ChrfKernel

type _BleuFields = tuple[float, Any, Any, list[float], float, Any, Any]

SMOOTH_DEFAULTS: dict[str, float | None]

@final
class BleuCounts(BleuCounter):
    def sentence_bleu(
        self,
        hypothesis: str,
        references: Sequence[str | None],
        smooth_method: str,
        smooth_value: float | None,
    ) -> _BleuFields: ...

class ChrfCounts(ChrfKernel): ...

def bleu(
    matches: Any,
    totals: Any,
    length: float,
    reference_length: float,
    smooth_method: str,
    smooth_value: float | None,
    effective_order: bool,
    orders: int,
) -> _BleuFields: ...
def check_smoothing(method: str) -> None: ...
def chrf(
    statistics: Sequence[float], orders: int, beta_squared: float, eps_smoothing: bool
) -> float: ...
