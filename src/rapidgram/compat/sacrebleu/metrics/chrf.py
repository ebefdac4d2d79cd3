"""chrF as in sacreBLEU."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.showing.tokens import split_text
from rapidgram._rules.options import LINEAR_LIMIT
from rapidgram.compat.sacrebleu import _scoring
from rapidgram.compat.sacrebleu._references import Streams
from rapidgram.compat.sacrebleu.metrics.base import Metric, Score, Signature
from rapidgram.compat.sacrebleu.metrics.helpers import extract_all_char_ngrams, extract_word_ngrams


class CHRFSignature(Signature):
    def __init__(self, args: dict[str, Any]) -> None:
        super().__init__(args)
        self._add("case", "c", "lc" if args["lowercase"] else "mixed")
        self._add("eff", "e", "no" if args["eps_smoothing"] else "yes")
        self._add("nc", "nc", args["char_order"])
        self._add("nw", "nw", args["word_order"])
        self._add("space", "s", "yes" if args["whitespace"] else "no")


class CHRFScore(Score):
    """chrF from 0 to 100, named for its beta and word order: ``chrF2``, ``chrF2++``."""

    def __init__(self, score: float, char_order: int, word_order: int, beta: float) -> None:
        super().__init__(f"chrF{beta}{'+' * word_order}", score)
        self.char_order = char_order
        self.word_order = word_order
        self.beta = beta


class CHRF(Metric[CHRFScore]):
    """chrF with sacreBLEU's options.

    Args:
        char_order: The longest character n-gram counted.
        word_order: The longest word n-gram counted; 2 gives chrF++.
        beta: How many times more recall counts than precision.
        lowercase: Ignore case.
        whitespace: Count whitespace in character n-grams.
        eps_smoothing: Average F over all orders, rather than P and R over those present.
        references: Streams of references, for ``corpus_score(hypotheses, None)``.
    """

    CHAR_ORDER = 6
    WORD_ORDER = 0
    BETA = 2
    _SIGNATURE_TYPE = CHRFSignature

    def __init__(
        self,
        char_order: int = CHAR_ORDER,
        word_order: int = WORD_ORDER,
        beta: float = BETA,
        lowercase: bool = False,
        whitespace: bool = False,
        eps_smoothing: bool = False,
        references: Streams | None = None,
    ) -> None:
        super().__init__()
        self.beta = beta
        self.char_order = char_order
        self.word_order = word_order
        self.order = char_order + word_order
        self.lowercase = lowercase
        self.whitespace = whitespace
        self.eps_smoothing = eps_smoothing
        if references is not None:
            self._rows = self._read_streams(references)

    def _kernel(self) -> _scoring.ChrfCounts:
        return _counts(
            self.char_order,
            self.word_order,
            self.beta,
            self.lowercase,
            self.whitespace,
            self.eps_smoothing,
        )

    def _compute_f_score(self, statistics: Sequence[float]) -> float:
        return _scoring.chrf(statistics, self.order, self.beta**2, self.eps_smoothing)

    def _compute_score_from_stats(self, stats: Sequence[float]) -> CHRFScore:
        return CHRFScore(self._compute_f_score(stats), self.char_order, self.word_order, self.beta)

    # The rest serves callers that work on the n-grams themselves, as MBR decoders do.

    @staticmethod
    def _get_match_statistics(hyp_ngrams: Counter[str], ref_ngrams: Counter[str]) -> list[int]:
        # Counts may be fractions, which a loop and the built-in sum round differently.
        in_hypothesis = matches = 0
        for ngram, count in hyp_ngrams.items():
            in_hypothesis += count
            matches += min(count, ref_ngrams.get(ngram, 0))
        return [in_hypothesis if ref_ngrams else 0, sum(ref_ngrams.values()), matches]

    def _remove_punctuation(self, sent: str) -> list[str]:
        return split_text(_word_reader(), sent)

    def _preprocess_segment(self, sent: str) -> str:
        return sent.lower() if self.lowercase else sent

    def _extract_reference_info(self, refs: Sequence[str]) -> dict[str, Any]:
        return {"ref_ngrams": [self._ngrams(reference) for reference in refs]}

    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> list[int]:
        ours = self._ngrams(hypothesis)
        candidates = (
            [
                count
                for order in map(self._get_match_statistics, ours, theirs, strict=False)
                for count in order
            ]
            for theirs in ref_kwargs["ref_ngrams"]
        )
        return max(candidates, key=self._compute_f_score)

    def _ngrams(self, text: str) -> list[Counter[str]]:
        words = self._remove_punctuation(text) if self.word_order else []
        return [
            *extract_all_char_ngrams(text, self.char_order, self.whitespace),
            *(extract_word_ngrams(words, n) for n in range(1, self.word_order + 1)),
        ]


@lru_cache
def _counts(
    char_order: int,
    word_order: int,
    beta: float,
    lowercase: bool,
    whitespace: bool,
    eps_smoothing: bool,
) -> _scoring.ChrfCounts:
    return _scoring.ChrfCounts(
        char_order,
        word_order,
        beta,
        lowercase=lowercase,
        whitespace=whitespace,
        eps_smoothing=eps_smoothing,
    )


@cache
def _word_reader() -> Reader:
    return Reader("chrf-words", LINEAR_LIMIT)
