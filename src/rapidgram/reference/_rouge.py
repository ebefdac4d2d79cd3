"""ROUGE-N, -L, -Lsum, -W, -S and -SU (Lin, 2004)."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from rapidgram._rules.errors import Place
from rapidgram._rules.kinds import FIXED_POINT_BITS
from rapidgram._rules.rouge import RougeOptions, RougeType
from rapidgram.reference._counting import Grams, add_up, f_measure, mean, ngrams, skip_bigrams
from rapidgram.reference._metric import Metric, float_array
from rapidgram.reference._segments import Reader, Tokens
from rapidgram.reference._subsequences import lcs_table, union_lcs, weighted_lcs
from rapidgram.results import Score

Scores = dict[str, Score]


class Summary(NamedTuple):
    """A segment read whole and, for ROUGE-Lsum, sentence by sentence."""

    tokens: Tokens
    sentences: list[Tokens]


class Overlap(NamedTuple):
    """How much two summaries share, and how much each holds, in one ROUGE type's units."""

    hits: float
    predicted: float
    wanted: float


class Rouge(RougeOptions, Metric[Summary, Scores]):
    """Precision, recall and F for each of the ROUGE types asked for."""

    def _prepare(self) -> None:
        self._reader = Reader(self.tokenizer, stem=self.stem, **self._reading())

    def _tokens(self, segment: Summary) -> Tokens:
        return segment.tokens

    def _read(self, segment: Any, place: Place) -> Summary:
        tokens = self._reader.tokens(segment, place)
        sentences: list[Tokens] = [tokens]
        if (rule := self._sentence_rule()) is not None:
            texts = self._reader.sentences(segment, rule, place)
            sentences = [self._reader.tokens(text, place) for text in texts]
        self._check_length(max(len(tokens), _length(sentences)), place)
        return Summary(tokens, sentences)

    def _score(self, prediction: Summary, references: Sequence[Summary]) -> Scores:
        return {
            kind.name: self._combine(kind, [self._overlap(kind, prediction, r) for r in references])
            for kind in self._parsed_types
        }

    def _overlap(self, kind: RougeType, prediction: Summary, reference: Summary) -> Overlap:
        predicted, wanted = prediction.tokens, reference.tokens
        if kind.family == "L":
            return Overlap(lcs_table(wanted, predicted)[-1][-1], len(predicted), len(wanted))
        if kind.family == "Lsum":
            hits = union_lcs(reference.sentences, prediction.sentences)
            return Overlap(hits, _length(prediction.sentences), _length(reference.sentences))
        if kind.family == "W":
            w = self.w_exponent
            worth = weighted_lcs(wanted, predicted, w)
            return Overlap(worth, len(predicted) ** w, len(wanted) ** w)
        ours, theirs = _grams(kind, predicted), _grams(kind, wanted)
        return Overlap((ours & theirs).total(), ours.total(), theirs.total())

    def _combine(self, kind: RougeType, overlaps: Sequence[Overlap]) -> Score:
        """Make one score of the overlaps with each reference."""
        if self.multi_ref == "pooled":
            return self._measure(kind, Overlap(*map(add_up, zip(*overlaps, strict=True))))
        scores = [self._measure(kind, overlap) for overlap in overlaps]
        if self.multi_ref == "best" or len(scores) == 1:
            return _best(scores)
        bests = [
            _best(scores[:left_out] + scores[left_out + 1 :]) for left_out in range(len(scores))
        ]
        return Score(*map(mean, zip(*bests, strict=True)))

    def _measure(self, kind: RougeType, overlap: Overlap) -> Score:
        precision = overlap.hits / overlap.predicted if overlap.predicted else 0.0
        recall = overlap.hits / overlap.wanted if overlap.wanted else 0.0
        if kind.family == "W":
            root = 1 / self.w_exponent
            precision, recall = min(1.0, precision) ** root, min(1.0, recall) ** root
        return Score(precision, recall, f_measure(precision, recall, self.beta))

    def _width(self) -> int:
        return 3 * len(self.types)

    def _count(self, prediction: Summary, references: Sequence[Summary]) -> list[int]:
        scores = self._score(prediction, references).values()
        return [int(math.ldexp(value, FIXED_POINT_BITS)) for score in scores for value in score]

    def _formula(self, sums: Sequence[int], rows: int) -> Scores:
        means = [total / (rows << FIXED_POINT_BITS) for total in sums]
        return {name: Score(*means[3 * i : 3 * i + 3]) for i, name in enumerate(self.types)}

    def _columns(self, results: Sequence[Scores]) -> Scores:
        return {
            name: Score(*(float_array([row[name][field] for row in results]) for field in range(3)))
            for name in self.types
        }

    def _matrix(self, results: Sequence[Scores], shape: tuple[int, int]) -> dict[str, Any]:
        columns = self._columns(results)
        return {name: score.fmeasure.reshape(shape) for name, score in columns.items()}


def _grams(kind: RougeType, tokens: Tokens) -> Grams:
    if kind.family == "S":
        return skip_bigrams(tokens, kind.size)
    if kind.family == "SU":
        return skip_bigrams(tokens, kind.size) + ngrams(tokens, 1)
    assert kind.size is not None
    return ngrams(tokens, kind.size)


def _length(sentences: Iterable[Tokens]) -> int:
    return sum(map(len, sentences))


def _best(scores: Iterable[Score]) -> Score:
    """Return the score with the highest F, the first on a tie."""
    return max(scores, key=lambda score: score.fmeasure)
