from collections.abc import Iterable
from typing import Any

from rapidgram._kernels.reading.reader import Sentences
from rapidgram.compat.rouge_score.scoring import Score

def score(self: Any, target: Any, prediction: Any) -> dict[str, Score]: ...
def score_tokens(
    rouge_types: Iterable[str], target: list[Any] | Sentences, prediction: list[Any] | Sentences
) -> dict[str, Score]: ...
def union_positions(target: list[Any], prediction: Sentences) -> list[int]: ...
