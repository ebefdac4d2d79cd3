from typing_extensions import disjoint_base

from rapidgram._kernels.running.driver import Kernel
from rapidgram.results import ChrfResult

@disjoint_base
class ChrfKernel(Kernel[ChrfResult]):
    def __init__(
        self,
        char_order: int,
        word_order: int,
        beta: float,
        *,
        lowercase: bool = False,
        normalize: bool = False,
        whitespace: bool = False,
        eps_smoothing: bool = False,
        skips_blanks: bool = False,
    ) -> None: ...
