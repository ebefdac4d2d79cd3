"""The scorers for texts and for files."""

import re
from typing import ClassVar

from rapidgram.compat.rouge import rouge as pltrdy
from rapidgram.compat.rouge_chinese.rouge_score import rouge_l_summary_level

_MARKS, _QUOTES = "。！？?", "”’"
# A sentence's end, and what may not follow it. A match takes that next character with it, so a
# run of marks is cut only at every other one.
_ENDS = [
    re.compile(f"({end})([^{unless}])")
    for end, unless in [
        (f"[{_MARKS}]", _QUOTES),
        (re.escape("......"), _QUOTES),
        ("……", _QUOTES),
        (f"[{_MARKS}][{_QUOTES}]", f"，{_MARKS}"),
    ]
]


class Rouge(pltrdy.Rouge):
    """Scores hypotheses against one reference each, both with spaces between their words."""

    DEFAULT_METRICS: ClassVar[list[str]] = list(pltrdy.Rouge.DEFAULT_METRICS)
    AVAILABLE_METRICS: ClassVar[dict[str, pltrdy.Metric]] = {
        **pltrdy._NGRAM_METRICS,
        "rouge-l": rouge_l_summary_level,
    }
    _MEASURES: ClassVar[dict[pltrdy.Metric, int | str]] = {
        **pltrdy.Rouge._MEASURES,
        rouge_l_summary_level: "whole",
    }

    def cut_sent(self, para: str) -> list[str]:
        """Cut a text after its sentence marks and at its newlines."""
        for end in _ENDS:
            para = end.sub(_break_line, para)
        return para.rstrip().split("\n")

    def _pieces(self, text: str) -> list[str]:
        return [piece.replace("\n", " ") for piece in self.cut_sent(text) if piece]


class FilesRouge(pltrdy.FilesRouge):
    """Scores two UTF-8 files, line against line. It takes the arguments of ``Rouge``."""

    _ROUGE = Rouge


def _break_line(end: re.Match[str]) -> str:
    return "\n".join(end.groups())
