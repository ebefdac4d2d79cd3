from typing import Any

from rapidgram._kernels.rouge import RougeKernel

def kept_rows(kernel: RougeKernel, rows: Any, threshold: float) -> list[int]: ...
