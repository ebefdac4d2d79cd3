from typing import final

from rapidgram._kernels.driver import Kernel

@final
class PairCounter(Kernel[list[tuple[int, int, int]]]):
    def __init__(
        self, measures: tuple[int | str, ...], exclusive: bool, takes_text: bool
    ) -> None: ...
