from typing import Any, final

from rapidgram._kernels.running.driver import Kernel

@final
class CharacterScores(Kernel[Any]):
    def __init__(self, highest: int, beta_squared: float, whitespace: bool) -> None: ...

def f_measure(precision: float, recall: float, beta_squared: float) -> float: ...
