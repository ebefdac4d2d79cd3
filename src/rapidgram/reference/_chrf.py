"""chrF (Popović, 2015) and chrF++ (Popović, 2017), as sacreBLEU counts them."""

from collections.abc import Sequence
from typing import Any

from rapidgram._rules import inputs
from rapidgram._rules.chrf import ChrfOptions
from rapidgram._rules.errors import Place
from rapidgram.reference._counting import Grams, f_measure, mean, ngrams
from rapidgram.reference._metric import Metric
from rapidgram.reference._segments import Reader
from rapidgram.reference._tokenizers import characters, chrf_words
from rapidgram.results import ChrfResult

# A segment's n-grams, order by order: those of characters, then those of words.
Orders = list[Grams]


class Chrf(ChrfOptions, Metric[Orders, ChrfResult]):
    """The F-measure of n-gram precision and recall, each averaged over the orders."""

    def _prepare(self) -> None:
        self._reader = Reader("char", self.normalize, lowercase=self.lowercase)

    def _read(self, segment: Any, place: Place) -> Orders:
        text = self._reader.fold(inputs.as_text(segment, place))
        letters = characters(text)
        self._check_length(len(letters), place)
        words = chrf_words(text)
        return [
            *(ngrams(letters, n) for n in range(1, self.char_order + 1)),
            *(ngrams(words, n) for n in range(1, self.word_order + 1)),
        ]

    def _width(self) -> int:
        return 3 * (self.char_order + self.word_order)

    def _count(self, prediction: Orders, references: Sequence[Orders]) -> list[int]:
        # Percentages decide, as in sacreBLEU: scaling can round two near scores into a tie.
        candidates = [_count_pair(prediction, reference) for reference in references]
        return max(candidates, key=lambda counts: 100 * self._formula(counts, 1).score)

    def _formula(self, sums: Sequence[int], rows: int) -> ChrfResult:
        precisions, recalls = [], []
        for start in range(0, len(sums), 3):
            matches, predicted, wanted = sums[start : start + 3]
            if predicted and wanted:
                precisions.append(matches / predicted)
                recalls.append(matches / wanted)
        precision, recall = mean(precisions), mean(recalls)
        return ChrfResult(f_measure(precision, recall, self.beta), precision, recall)


def _count_pair(prediction: Orders, reference: Orders) -> list[int]:
    counts: list[int] = []
    for predicted, wanted in zip(prediction, reference, strict=True):
        # An order that a real reference is too short for is not held against the prediction.
        is_excused = any(reference) and not wanted
        matches = (predicted & wanted).total()
        counts += matches, 0 if is_excused else predicted.total(), wanted.total()
    return counts
