"""rouge-metric's wrapper of the ROUGE-1.5.5 script, without the script."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from rapidgram.compat._lost_rows import loses_rows
from rapidgram.compat.rouge155._script.options import parse_for_wrapper
from rapidgram.compat.rouge155._script.rows import Row, Summary, read_summary, score_rows
from rapidgram.compat.rouge_metric._listing import Folder, listed_order, paired_files

Scores = dict[str, dict[str, Any]]
_FORMULAS = {"average": "A", "best": "B", None: None}


class PerlRouge:
    """The script's averages and intervals, by lower-cased label, for texts with a sentence a line.

    Like the original, it stems without WordNet's exceptions, and takes the rows in the order in
    which the file system of ``temp_dir`` lists them. With ``temp_dir=None`` they keep their own
    order, and the figures are the same on every machine. No text is written, so ``clean_up`` has
    no effect.
    """

    _data_folder: str | None = None

    def __init__(
        self,
        rouge_n_max: int | None = 2,
        rouge_l: bool = True,
        rouge_w: bool = False,
        rouge_w_weight: float = 1.2,
        rouge_s: bool = False,
        rouge_su: bool = False,
        skip_gap: int | None = None,
        multi_ref_mode: str = "average",
        alpha: float = 0.5,
        stemming: bool = False,
        remove_stopwords: bool = False,
        word_limit: int | None = None,
        byte_limit: int | None = None,
        confidence: int = 95,
        resampling: int = 1000,
        temp_dir: Folder | None = "./.rouge_metric/",
        clean_up: bool = True,
    ) -> None:
        self.rouge_n_max, self.rouge_l = rouge_n_max, rouge_l
        self.rouge_w, self.rouge_w_weight = rouge_w, rouge_w_weight
        self.rouge_s, self.rouge_su, self.skip_gap = rouge_s, rouge_su, skip_gap
        self.multi_ref_mode, self.alpha = multi_ref_mode, alpha
        self.stemming, self.remove_stopwords = stemming, remove_stopwords
        self.word_limit, self.byte_limit = word_limit, byte_limit
        self.confidence, self.resampling = confidence, resampling
        self.temp_root, self.clean_up = temp_dir, clean_up

    def evaluate(
        self, hypotheses: Sequence[str], multi_references: Sequence[Iterable[str]]
    ) -> Scores:
        """Score each hypothesis against its list of references."""
        if len(hypotheses) != len(multi_references):
            raise ValueError(
                f"there are {len(hypotheses)} hypotheses, "
                f"but {len(multi_references)} lists of references"
            )
        if len(hypotheses) == 0:
            raise ValueError("there are no hypotheses to score")
        # By the names of the files that the original writes.
        predictions = {
            f"{row}.txt": summary for row, summary in enumerate(_texts(hypotheses, "hypotheses"))
        }
        references = {
            f"{row}.{index}.txt": summary
            for row, texts in enumerate(multi_references)
            for index, summary in enumerate(_texts(texts, f"multi_references[{row}]"))
        }
        has_several = len(references) > len(predictions)
        grouped: dict[str, list[Summary]] = {name: [] for name in predictions}
        for name in listed_order(list(references), self.temp_root if has_several else None):
            grouped[f"{name.partition('.')[0]}.txt"].append(references[name])

        rows = []
        for number, name in enumerate(listed_order(list(predictions), self.temp_root), 1):
            if not grouped[name]:
                raise RuntimeError(f"{predictions[name].source} has no reference")
            rows.append(Row(str(number), predictions[name], grouped[name]))
        return self._scores(rows)

    def evaluate_from_files(self, hypothesis_dir: Folder, reference_dir: Folder) -> Scores:
        """Score each file, such as ``7.txt``, against the references named ``7.*``."""
        rows = [
            Row(str(number), read_summary(hypothesis), list(map(read_summary, references)))
            for number, (hypothesis, *references) in paired_files(hypothesis_dir, reference_dir)
        ]
        if not rows:
            problem = "has no files" if os.path.isdir(hypothesis_dir) else "is not a folder"
            raise ValueError(f"{hypothesis_dir} {problem}")
        return self._scores(rows)

    def _scores(self, rows: list[Row]) -> Scores:
        options = parse_for_wrapper(self._flags(), exceptions=False, data_folder=self._data_folder)
        scores: Scores = {}
        for label, score in score_rows(rows, options, "A").items():
            figures = scores[label.lower()] = {}
            intervals = {"r": score.recall, "p": score.precision, "f": score.fmeasure}
            for key, interval in intervals.items():
                figures[key] = interval.score
                figures[f"{key}_conf_int"] = interval.low, interval.high
        return scores

    def _flags(self) -> list[str]:
        if self.multi_ref_mode not in _FORMULAS:
            raise ValueError(f"multi_ref_mode is 'average' or 'best', not {self.multi_ref_mode!r}")
        if self.rouge_w and not self.rouge_w_weight >= 1:
            raise ValueError(f"rouge_w_weight must be at least 1, not {self.rouge_w_weight}")
        gap = -1 if self.skip_gap is None else self.skip_gap
        values = {
            "-n": self.rouge_n_max,
            "-w": self.rouge_w_weight if self.rouge_w else None,
            "-2": gap if self.rouge_s or self.rouge_su else None,
            "-f": _FORMULAS[self.multi_ref_mode],
            "-p": self.alpha,
            "-l": self.word_limit,
            "-b": self.byte_limit,
            "-c": self.confidence,
            "-r": self.resampling,
        }
        switches = {
            "-x": not self.rouge_l,
            "-U" if self.rouge_s else "-u": self.rouge_su,
            "-m": self.stemming,
            "-s": self.remove_stopwords,
        }
        words = [flag for flag, is_on in switches.items() if is_on]
        for flag, value in values.items():
            if value is not None:
                words += [flag, str(value)]
        return words


def _texts(texts: Iterable[str], argument: str) -> list[Summary]:
    if isinstance(texts, str):
        raise loses_rows(
            TypeError(f"{argument} is a string, which is read as one text for each character")
        )
    summaries = []
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"{argument}[{index}] must be a string, not {type(text).__name__}")
        summaries.append(Summary(f"{argument}[{index}]", text.encode()))
    return summaries
