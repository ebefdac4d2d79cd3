from typing import Any

from rapidgram._kernels.scoring.rouge import RougeKernel

def find_matches(
    kernel: RougeKernel, prediction: Any, references: Any
) -> tuple[int, list[int], list[int], list[list[tuple[int, int]]]]: ...
