from collections.abc import Sequence

from typing_extensions import disjoint_base

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.scoring.overlap import OverlapCounter

@disjoint_base
class ScriptCounter(OverlapCounter):
    def __init__(
        self,
        reader: Reader,
        types: Sequence[tuple[str, str, int | None]],
        exponent: float = 1.0,
        choice: str = "pooled",
        *,
        lines_apart: bool = False,
        sums_as_builtin: bool = False,
    ) -> None: ...
