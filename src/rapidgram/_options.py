"""Each metric's options, checked once. The compiled and the reference metrics both extend these."""

from __future__ import annotations

import sys
from collections import namedtuple
from collections.abc import Callable, Hashable, Iterable, Mapping, Set

from rapidgram import __version__, _checks
from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, ClassVar

TOKENIZERS = ("13a-unspaced", "words", "13a", "intl", "zh", "char", "whitespace", "ascii")
SMOOTHINGS = ("none", "floor", "add-k", "exp")
MULTI_REF_RULES = ("best", "pooled", "jackknife")
SENTENCE_RULES = ("auto", "lines")

# The most tokens in one segment, by how the work grows with its length.
LINEAR_LIMIT = 10_000_000
BIT_PARALLEL_LIMIT = 1_000_000
QUADRATIC_LIMIT = 100_000

MAX_ORDER = 1_000
MAX_W_EXPONENT = 50  # QUADRATIC_LIMIT ** 50 is still a finite float.
MAX_WEIGHT = 1e100  # Likewise keeps sums of weighted logarithms finite.
MIN_WEIGHT = 1e-100  # Unless 0. Far smaller ones lose their digits in a product or a quotient.
MAX_ID = 2**60 - 1

Tokenizer = str | Callable[[str], Iterable[Hashable]] | None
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


class Options:
    """An immutable set of options, each readable as an attribute."""

    _name: ClassVar[str]
    _options: dict[str, Any]
    _fingerprints = ""
    token_limit = LINEAR_LIMIT

    def _freeze(self, **options: object) -> None:
        vars(self).update(options, _options=options)
        self._prepare()

    def _prepare(self) -> None:
        """Let a metric build what it needs from the options."""

    @property
    def signature(self) -> str:
        """Every option that changes the number, and the versions that may."""
        fields = [
            f"{name}:{_describe(value)}"
            for name, value in self._options.items()
            if name == "tokenizer" or value not in (None, ())
        ]
        if fingerprints := self._fingerprint_callables():
            fields.append(f"fingerprint:{fingerprints}")
        if self._follows_unicode():
            from unicodedata import unidata_version

            fields.append(f"unicode:{unidata_version}")
        return "|".join([self._name, *fields, f"version:{__version__}"])

    def _follows_unicode(self) -> bool:
        """Whether the number rests on the interpreter's tables of letters, case or composition."""
        option = self._options.get
        return bool(option("normalize") or option("lowercase") or option("tokenizer") == "words")

    def _fingerprint_callables(self) -> str:
        callables = list(filter(callable, self._options.values()))
        if callables and not self._fingerprints:
            from rapidgram._fingerprint import fingerprint

            self._fingerprints = ",".join(map(fingerprint, callables))
        return self._fingerprints

    def __setattr__(self, name: str, value: object) -> None:
        self._refuse_change(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse_change(name)
        super().__delattr__(name)

    def _refuse_change(self, name: str) -> None:
        # A subclass may keep attributes of its own, but no option changes under the kernels.
        if name in vars(self).get("_options", ()):
            raise AttributeError(f"metrics are immutable: build another one to change {name}")

    def __getstate__(self) -> dict[str, Any]:
        self._fingerprint_callables()  # A copy of a callable may not look the same.
        return {name: value for name, value in vars(self).items() if name != "_kernel"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._prepare()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Options):
            return NotImplemented
        return type(other) is type(self) and other._options == self._options

    def __hash__(self) -> int:
        return hash(tuple(map(_describe, self._options.values())))

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._options.items())
        return f"{type(self).__name__}({options})"


class TokenOptions(Options):
    """The options of a metric that counts tokens, be they found in a text or ready-made."""

    tokenizer: Tokenizer
    normalize: bool
    end_id: int | tuple[int, ...] | None
    ignore_ids: tuple[int, ...] | None

    def _reading(self) -> dict[str, Any]:
        """Return these options as a reader takes them."""
        ends = (self.end_id,) if isinstance(self.end_id, int) else self.end_id or ()
        return {"normalize": self.normalize, "end_ids": ends, "ignore_ids": self.ignore_ids}


class BleuOptions(TokenOptions):
    _name = "bleu"
    max_order: int
    weights: tuple[float, ...] | None
    smoothing: str
    smoothing_value: float | None
    lowercase: bool

    def __init__(
        self,
        max_order: int = 4,
        weights: Iterable[float] | None = None,
        smoothing: str = "exp",
        smoothing_value: float | None = None,
        lowercase: bool = False,
        tokenizer: Tokenizer = "13a-unspaced",
        *,
        normalize: bool = True,
        end_id: int | Iterable[int] | None = None,
        ignore_ids: Iterable[int] | None = None,
    ) -> None:
        max_order = _checks.integer("max_order", max_order, 1, MAX_ORDER)
        if weights is not None:
            weights = _weights(weights)
            if max_order not in (4, len(weights)):
                raise ValueError(f"max_order is {max_order}, but there are {len(weights)} weights")
            max_order = len(weights)
        self._freeze(
            max_order=max_order,
            weights=weights,
            smoothing=_checks.choice("smoothing", smoothing, SMOOTHINGS),
            smoothing_value=_smoothing_value(smoothing, smoothing_value),
            lowercase=_checks.flag("lowercase", lowercase),
            **_token_options(tokenizer, normalize, end_id, ignore_ids),
        )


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
            stem=_checks.flag("stem", stem),
            beta=_checks.real("beta", beta, 0),
            w_exponent=_checks.real("w_exponent", w_exponent, 1, MAX_W_EXPONENT),
            multi_ref=_checks.choice("multi_ref", multi_ref, MULTI_REF_RULES),
            sentences=_sentence_rule(sentences, tokenizer),
            **_token_options(tokenizer, normalize, end_id, ignore_ids),
        )

    def _follows_unicode(self) -> bool:
        return super()._follows_unicode() or self._sentence_rule() == "auto"

    def _sentence_rule(self) -> SentenceRule | None:
        """Return ``sentences``, if there is a text to divide and a type that needs it."""
        needed = "rougeLsum" in self.types and self.tokenizer is not None
        return self.sentences if needed else None


class ChrfOptions(Options):
    _name = "chrf"
    char_order: int
    word_order: int
    beta: float
    lowercase: bool
    normalize: bool

    def __init__(
        self,
        char_order: int = 6,
        word_order: int = 0,
        beta: float = 2,
        lowercase: bool = False,
        *,
        normalize: bool = True,
    ) -> None:
        if char_order == 0 and word_order == 0:
            raise ValueError("char_order and word_order are both 0: there is nothing to count")
        self._freeze(
            char_order=_checks.integer("char_order", char_order, 0, MAX_ORDER),
            word_order=_checks.integer("word_order", word_order, 0, MAX_ORDER),
            beta=_checks.real("beta", beta, 0),
            lowercase=_checks.flag("lowercase", lowercase),
            normalize=_checks.flag("normalize", normalize),
        )


def _weights(weights: Iterable[float]) -> tuple[float, ...]:
    if not isinstance(weights, Iterable) or isinstance(weights, (Mapping, Set, bytes)):
        raise TypeError(f"weights must be a sequence of numbers, one an order, not {weights!r}")
    checked = tuple(_weight("a weight", weight, MAX_WEIGHT) for weight in weights)
    _checks.integer("the number of weights", len(checked), 1, MAX_ORDER)
    if not any(checked):
        raise ValueError("at least one weight must be above 0")
    return checked


def _weight(name: str, value: float, largest: float) -> float:
    weight = _checks.real(name, value, 0, largest)
    if 0 < weight < MIN_WEIGHT:
        raise ValueError(f"{name} must be 0 or at least {MIN_WEIGHT}, not {weight}")
    return weight


def _smoothing_value(smoothing: str, value: float | None) -> float | None:
    if smoothing == "floor":
        return 0.1 if value is None else _weight("floor's smoothing_value", value, 1)
    if smoothing == "add-k":
        largest = sys.float_info.max
        return 1.0 if value is None else _weight("add-k's smoothing_value", value, largest)
    if value is not None:
        raise ValueError(f"smoothing_value is for 'floor' and 'add-k', not for {smoothing!r}")
    return None


def _sentence_rule(sentences: SentenceRule, tokenizer: Tokenizer) -> SentenceRule:
    if not callable(sentences):
        return _checks.choice("sentences, if not a callable,", sentences, SENTENCE_RULES)
    if tokenizer is None:
        raise ValueError("a function for sentences divides text, but tokenizer=None takes tokens")
    return sentences


def _token_options(
    tokenizer: Tokenizer, normalize: bool, end_id: Any, ignore_ids: Iterable[int] | None
) -> dict[str, object]:
    if tokenizer is not None and not callable(tokenizer):
        tokenizer = _checks.choice("tokenizer, if not a callable or None,", tokenizer, TOKENIZERS)
    ends = () if end_id is None else _ids("end_id", end_id if _is_collection(end_id) else [end_id])
    if ignore_ids is not None and not _is_collection(ignore_ids):
        raise TypeError(f"ignore_ids must be a collection of integers, as in [{ignore_ids!r}]")
    ignored = None if ignore_ids is None else _ids("an ignored id", ignore_ids)
    if isinstance(tokenizer, str) and (ends or ignored):
        raise ValueError("end_id and ignore_ids apply to token ids: pass tokenizer=None as well")
    return {
        "tokenizer": tokenizer,
        "normalize": _checks.flag("normalize", normalize),
        "end_id": ends[0] if len(ends) == 1 else ends or None,
        "ignore_ids": ignored,
    }


def _is_collection(value: object) -> bool:
    is_scalar = isinstance(value, (str, bytes)) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar


def _ids(name: str, ids: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({_checks.integer(name, each, -MAX_ID, MAX_ID) for each in ids}))


def _describe(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(map(_describe, value))
    if callable(value):
        named = value if hasattr(value, "__qualname__") else type(value)
        return f"{named.__qualname__}()"
    return "none" if value is None else str(value).removesuffix(".0")
