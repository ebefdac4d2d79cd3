"""TER as in sacreBLEU."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.scoring.ter import TerCounter
from rapidgram._kernels.showing.tokens import split_text
from rapidgram._rules.inputs import MAX_CHARACTERS
from rapidgram._rules.ter import TerOptions
from rapidgram.compat._originals import hand_over
from rapidgram.compat.sacrebleu._references import Rows, Streams
from rapidgram.compat.sacrebleu.metrics.base import Metric, Score, Signature, add_up
from rapidgram.compat.sacrebleu.tokenizers.tokenizer_ter import TercomTokenizer

_LIMIT = TerOptions.token_limit

__getattr__ = hand_over(__name__)


class TERSignature(Signature):
    def __init__(self, args: dict[str, Any]) -> None:
        super().__init__(args)
        self._add("case", "c", "mixed" if args["case_sensitive"] else "lc")
        self._add("tok", "t", args["tokenizer_signature"])
        self._add("norm", "nr", args["normalized"])
        self._add("punct", "pn", not args["no_punct"])
        self._add("asian", "as", args["asian_support"])


class TERScore(Score):
    """TER in percent, which can pass 100, with the edits and the reference length behind it."""

    def __init__(self, score: float, num_edits: float, ref_length: float) -> None:
        super().__init__("TER", score)
        self.num_edits = int(num_edits)
        self.ref_length = ref_length


class TER(Metric[TERScore]):
    """Translation edit rate with sacreBLEU's options.

    Args:
        normalized: Split punctuation from words, as Tercom does.
        no_punct: Delete punctuation.
        asian_support: Let those two options reach Han characters and CJK punctuation.
        case_sensitive: Keep case.
        references: Streams of references, for ``corpus_score(hypotheses, None)``.
    """

    _SIGNATURE_TYPE = TERSignature

    def __init__(
        self,
        normalized: bool = False,
        no_punct: bool = False,
        asian_support: bool = False,
        case_sensitive: bool = False,
        references: Streams | None = None,
    ) -> None:
        super().__init__()
        self.no_punct = no_punct
        self.normalized = normalized
        self.asian_support = asian_support
        self.case_sensitive = case_sensitive
        self.tokenizer = TercomTokenizer(normalized, no_punct, asian_support, case_sensitive)
        self.tokenizer_signature = self.tokenizer.signature()
        if references is not None:
            self._rows = self._read_streams(references)

    def _kernel(self) -> TerCounter:
        if type(self.tokenizer) is TercomTokenizer:
            return _native_kernel(*self.tokenizer._rules())
        prepare = self._preprocess_segment
        reader = Reader(lambda text: prepare(text).split(), _LIMIT, rewrite_reference=prepare)
        return TerCounter(reader)

    def _totals(self, hypotheses: Sequence[str], rows: Rows) -> list[float]:
        # Mean lengths are rounded at each addition, so their order matters.
        return add_up(map(self._kernel().score, hypotheses, rows, strict=False))

    def _compute_score_from_stats(self, stats: Sequence[float]) -> TERScore:
        edits, length = stats[0], stats[1]
        return TERScore(100 * (edits / length if length > 0 else float(edits > 0)), edits, length)

    # The rest serves callers that work on the words themselves, as MBR decoders do.

    def _preprocess_segment(self, sent: str) -> str:
        return self.tokenizer(sent.rstrip())

    def _extract_reference_info(self, refs: Sequence[str]) -> dict[str, Any]:
        return {"ref_words": [self._preprocess_segment(reference).split() for reference in refs]}

    def _compute_segment_statistics(self, hypothesis: str, ref_kwargs: dict[str, Any]) -> Any:
        return _token_kernel().score(hypothesis.split(), ref_kwargs["ref_words"])


def tercom_reader(name: str, lowercase: bool, **options: Any) -> Reader:
    """sacreBLEU tokenizes references twice, which shows once punctuation is split from words."""
    reader = partial(Reader, name, lowercase=lowercase)
    if not name.startswith("tercom"):
        return reader(_LIMIT, **options)
    first = reader(MAX_CHARACTERS, normalize=options.get("normalize", False))
    return reader(
        _LIMIT, rewrite_reference=lambda text: " ".join(split_text(first, text)), **options
    )


@cache
def _native_kernel(name: str, lowercase: bool) -> TerCounter:
    return TerCounter(tercom_reader(name, lowercase))


@cache
def _token_kernel() -> TerCounter:
    return TerCounter(Reader(None, _LIMIT))
