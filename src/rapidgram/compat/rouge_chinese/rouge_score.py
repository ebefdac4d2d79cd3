"""Single measures on lists of sentences, whose words lie between single spaces."""

from collections.abc import Sequence
from typing import Any

from rapidgram.compat._originals import hand_over
from rapidgram.compat.rouge.rouge_score import _measure, f_r_p_rouge_n, multi_rouge_n, rouge_n

__all__ = ["f_r_p_rouge_n", "multi_rouge_n", "rouge_l_summary_level", "rouge_n"]
__getattr__ = hand_over(__name__)


def rouge_l_summary_level(
    evaluated_sentences: Sequence[str],
    reference_sentences: Sequence[str],
    raw_results: bool = False,
    exclusive: bool | None = None,
    **_: Any,
) -> dict[str, Any]:
    """Return ROUGE-L of the two whole texts, on which ``exclusive`` has no effect."""
    return _measure("whole", evaluated_sentences, reference_sentences, raw_results, False)
