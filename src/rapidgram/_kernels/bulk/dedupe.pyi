from typing import Any

from rapidgram._kernels.scoring.rouge import RougeKernel

def kept_rows(kernel: RougeKernel, rows: Any, threshold: float, workers: int) -> list[int]: ...
