"""ROUGE's types and options."""

from collections import namedtuple
from collections.abc import Callable, Iterable

from rapidgram._rules import checks
from rapidgram._rules.options import (
    BIT_PARALLEL_LIMIT,
    LINEAR_LIMIT,
    QUADRATIC_LIMIT,
    Tokenizer,
    TokenOptions,
    token_options,
)

MULTI_REF_RULES = ("best", "pooled", "jackknife")
SENTENCE_RULES = ("auto", "lines")
MAX_W_EXPONENT = 50  # QUADRATIC_LIMIT ** 50 is still a finite float.

SentenceRule = str | Callable[[str], Iterable[str]]


class RougeType(namedtuple("RougeType", "name family size")):
    """A parsed ROUGE type, such as ``RougeType("rougeSU4", "SU", 4)``."""

    __slots__ = ()
    name: str
    family: str  # N, L, Lsum, W, S or SU
    size: int | None  # N's order, or the gap of S and SU (None: any)

    @classmethod
    def parse(cls, name: object) -> RougeType:
        if isinstance(name, str) and name.startswith("rouge"):
            family = name.removeprefix("rouge").rstrip("0123456789")
            digits = name.removeprefix("rouge" + family)
            size = int(digits) if digits else None
            if not family and size:
                return cls(str(name), "N", size)
            if family in ("S", "SU") or (family in ("L", "Lsum", "W") and size is None):
                return cls(str(name), family, size)
        raise ValueError(
            f"unknown ROUGE type {name!r}: use rouge1, rouge2, ..., rougeL, rougeLsum, rougeW, "
            "rougeS or rougeSU, the last two with or without a gap as in rougeSU4"
        )

    @property
    def token_limit(self) -> int:
        if self.family == "N":
            return LINEAR_LIMIT
        if self.family in ("L", "Lsum") or self.size is not None:
            return BIT_PARALLEL_LIMIT
        return QUADRATIC_LIMIT


class RougeOptions(TokenOptions):
    _name = "rouge"
    types: tuple[str, ...]
    stem: bool
    beta: float
    w_exponent: float
    multi_ref: str
    sentences: SentenceRule

    def __init__(
        self,
        types: Iterable[str] = ("rouge1", "rouge2", "rougeL"),
        stem: bool = False,
        beta: float = 1.0,
        w_exponent: float = 1.2,
        multi_ref: str = "best",
        tokenizer: Tokenizer = "words",
        *,
        sentences: SentenceRule = "auto",
        normalize: bool = True,
        end_id: int | Iterable[int] | None = None,
        ignore_ids: Iterable[int] | None = None,
    ) -> None:
        names = types if isinstance(types, Iterable) and not isinstance(types, str) else [types]
        self._parsed_types = tuple(dict.fromkeys(map(RougeType.parse, names)))
        if not self._parsed_types:
            raise ValueError("types is empty: name at least one, such as 'rougeL'")
        self.token_limit = min(kind.token_limit for kind in self._parsed_types)
        self._freeze(
            types=tuple(kind.name for kind in self._parsed_types),
            stem=checks.flag("stem", stem),
            beta=checks.real("beta", beta, 0),
            w_exponent=checks.real("w_exponent", w_exponent, 1, MAX_W_EXPONENT),
            multi_ref=checks.choice("multi_ref", multi_ref, MULTI_REF_RULES),
            sentences=_sentence_rule(sentences, tokenizer),
            **token_options(tokenizer, normalize, end_id, ignore_ids),
        )

    def _column_names(self) -> list[str]:
        parts = ("precision", "recall", "fmeasure")
        return [f"{name}_{part}" for name in self.types for part in parts]

    def _follows_unicode(self) -> bool:
        return super()._follows_unicode() or self._sentence_rule() == "auto"

    def _sentence_rule(self) -> SentenceRule | None:
        """Return ``sentences``, if there is a text to divide and a type that needs it."""
        needed = "rougeLsum" in self.types and self.tokenizer is not None
        return self.sentences if needed else None


def _sentence_rule(sentences: SentenceRule, tokenizer: Tokenizer) -> SentenceRule:
    if not callable(sentences):
        return checks.choice("sentences, if not a callable,", sentences, SENTENCE_RULES)
    if tokenizer is None:
        raise ValueError("a function for sentences divides text, but tokenizer=None takes tokens")
    return sentences
