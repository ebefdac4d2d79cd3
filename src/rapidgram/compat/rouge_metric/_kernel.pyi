from collections.abc import Sequence
from typing import final

from rapidgram._kernels.overlap import OverlapCounter
from rapidgram._kernels.reader import Reader

@final
class PerlKernel(OverlapCounter):
    def __init__(
        self,
        reader: Reader,
        types: Sequence[tuple[str, str, int | None]],
        last_is_su: bool,
        weight: float | None,
        best: bool,
    ) -> None: ...
