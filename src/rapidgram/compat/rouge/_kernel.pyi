from collections.abc import Iterable, Sequence
from typing import Any, final

from rapidgram._kernels.reading.reader import Sentences
from rapidgram._kernels.running.driver import Kernel

def figures(hyp: float, ref: float, overlap: float) -> tuple[float, float, float]: ...

@final
class PairCounter(Kernel[list[float]]):
    def __init__(
        self, measures: tuple[int | str, ...], exclusive: bool, takes_text: bool
    ) -> None: ...
    def scores(
        self,
        hyp: list[str] | Sentences,
        ref: list[str] | Sentences,
        names: Sequence[str],
        stats: Iterable[str],
    ) -> dict[str, dict[str, Any]]: ...
