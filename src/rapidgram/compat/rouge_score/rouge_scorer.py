"""ROUGE-N, -L and -Lsum for one target and one prediction."""

from __future__ import annotations

from collections import Counter

from rapidgram._kernels.reading.reader import Sentences
from rapidgram._typing import TYPE_CHECKING
from rapidgram.compat._lost_rows import loses_rows
from rapidgram.compat._not_text import not_text
from rapidgram.compat.rouge_score import _kernel, scoring, tokenizers
from rapidgram.compat.rouge_score._kernel import score_tokens, union_positions

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence
    from typing import Any


class RougeScorer(scoring.BaseScorer):
    """Scores a prediction against a target. The target comes first.

    Args:
        rouge_types: Any of ``rouge1`` to ``rouge9``, ``rougeL`` and ``rougeLsum``.
        use_stemmer: Apply Porter's stemmer. It has no effect on a tokenizer of your own.
        split_summaries: For ``rougeLsum``, find sentences with nltk rather than at newlines.
        tokenizer: An object with a ``tokenize`` method.
    """

    # For subclasses whose own __init__ leaves it out.
    _split_summaries = False

    def __init__(
        self,
        rouge_types: Sequence[str],
        use_stemmer: bool = False,
        split_summaries: bool = False,
        tokenizer: Any = None,
    ) -> None:
        self.rouge_types = rouge_types
        self._tokenizer = tokenizer or tokenizers.DefaultTokenizer(use_stemmer)
        self._split_summaries = split_summaries

    score = _kernel.score

    def score_multi(self, targets: Iterable[Any], prediction: Any) -> dict[str, scoring.Score]:
        """Return, for each type, the Score of the first target with the highest F."""
        if isinstance(targets, (str, bytes)):
            raise loses_rows(
                TypeError("targets is one string: call score_multi([target], prediction)")
            )
        rows = [self.score(target, prediction) for target in targets]
        if not rows:
            raise ValueError("targets is empty: call score_multi([target, ...], prediction)")
        if len(rows) == 1:
            return rows[0]
        best = dict(rows[0])
        for row in rows[1:]:
            for name, score in row.items():
                if score.fmeasure > best[name].fmeasure:
                    best[name] = score
        return best

    def _score_by_tokenizer(self, target: Any, prediction: Any) -> dict[str, scoring.Score]:
        scores = {}
        whole_text_types = [name for name in self.rouge_types if name != "rougeLsum"]
        if whole_text_types:
            tokenize = self._tokenizer.tokenize
            scores = score_tokens(
                whole_text_types, list(tokenize(target)), list(tokenize(prediction))
            )
        if "rougeLsum" in self.rouge_types:
            scores["rougeLsum"] = _summary_level_lcs(
                self._tokenize_sentences(target), self._tokenize_sentences(prediction)
            )
        return {name: scores[name] for name in self.rouge_types}

    def _tokenize_sentences(self, text: Any) -> list[Any]:
        if isinstance(text, bytes):
            text = text.decode()
        elif not isinstance(text, str):
            raise not_text(text, "the text for rougeLsum")
        sentences = _punkt_sentences(text) if self._split_summaries else text.split("\n")
        return [self._tokenizer.tokenize(sentence) for sentence in sentences if sentence]


def _punkt_sentences(text: str) -> list[str]:
    from rapidgram.compat._originals import import_original

    nltk = import_original("nltk", "Punkt, which split_summaries=True needs")
    return list(nltk.sent_tokenize(text))


def _create_ngrams(tokens: Sequence[Any], n: int) -> Counter[tuple[Any, ...]]:
    return Counter([tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1)])


def _score_ngrams(
    target_ngrams: Mapping[Any, int], prediction_ngrams: Mapping[Any, int]
) -> scoring.Score:
    matched = sum(min(count, prediction_ngrams[gram]) for gram, count in target_ngrams.items())
    precision = matched / max(sum(prediction_ngrams.values()), 1)
    recall = matched / max(sum(target_ngrams.values()), 1)
    return scoring.Score(precision, recall, scoring.fmeasure(precision, recall))


def _score_lcs(target_tokens: Sequence[Any], prediction_tokens: Sequence[Any]) -> scoring.Score:
    target, prediction = list(target_tokens or ()), list(prediction_tokens or ())
    return score_tokens(("rougeL",), target, prediction)["rougeL"]


def _summary_level_lcs(
    ref_sent: Iterable[Sequence[Any]], can_sent: Iterable[Sequence[Any]]
) -> scoring.Score:
    return score_tokens(("rougeLsum",), _sentences(ref_sent), _sentences(can_sent))["rougeLsum"]


def _union_lcs(ref: Sequence[Any], c_list: Iterable[Sequence[Any]]) -> list[Any]:
    return [ref[position] for position in union_positions(list(ref), _sentences(c_list))]


def lcs_ind(ref: Sequence[Any], can: Sequence[Any]) -> list[int]:
    """Return the positions in ``ref`` of one longest common subsequence."""
    return union_positions(list(ref), _sentences([can]))


def _sentences(sentences: Iterable[Sequence[Any]]) -> Sentences:
    return Sentences(map(list, sentences))
