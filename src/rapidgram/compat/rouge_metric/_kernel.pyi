from collections.abc import Sequence
from typing import final

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.scoring.overlap import OverlapCounter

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
