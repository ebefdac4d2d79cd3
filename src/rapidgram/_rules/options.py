"""What all metrics' options have in common. A metric and its twin extend the same class of them."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable

from rapidgram import __version__
from rapidgram._rules import checks
from rapidgram._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing import Any, ClassVar

TOKENIZERS = (
    *("13a-unspaced", "words", "whitespace-unspaced"),
    *("13a", "intl", "zh", "char", "whitespace", "ascii"),
)

# The most tokens in one segment, by how the work grows with its length.
LINEAR_LIMIT = 10_000_000
BIT_PARALLEL_LIMIT = 1_000_000
QUADRATIC_LIMIT = 100_000

MAX_ORDER = 1_000
MAX_ID = 2**60 - 1

Tokenizer = str | Callable[[str], Iterable[Hashable]] | None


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
            for name, value in self._settings().items()
            if name == "tokenizer" or value not in (None, ())
        ]
        if fingerprints := self._fingerprint_callables():
            fields.append(f"fingerprint:{fingerprints}")
        if self._follows_unicode():
            from unicodedata import unidata_version

            fields.append(f"unicode:{unidata_version}")
        return "|".join([self._name, *fields, f"version:{__version__}"])

    def _column_names(self) -> list[str]:
        """Return a name for each of a row's figures."""
        return [self._name]

    def _settings(self) -> dict[str, Any]:
        """Return the options, and whatever else tells this metric from another of its class."""
        return self._options

    def _follows_unicode(self) -> bool:
        """Whether the number rests on the interpreter's tables of letters, case or composition."""
        option = self._options.get
        return bool(option("normalize") or option("lowercase") or option("tokenizer") == "words")

    def _fingerprint_callables(self) -> str:
        callables = list(filter(callable, self._options.values()))
        if callables and not self._fingerprints:
            from rapidgram._rules.fingerprint import fingerprint

            self._fingerprints = ",".join(map(fingerprint, callables))
        return self._fingerprints

    def _options_without_callables(self) -> dict[str, Any]:
        return {name: value for name, value in self._options.items() if not callable(value)}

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
        return type(other) is type(self) and other._settings() == self._settings()

    def __hash__(self) -> int:
        return hash(tuple(map(_describe, self._options.values())))

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self._settings().items())
        return f"{type(self).__name__}({options})"


class TokenOptions(Options):
    """The options of a metric that counts tokens, be they found in a text or ready-made."""

    tokenizer: Tokenizer
    normalize: bool
    end_id: int | tuple[int, ...] | None
    ignore_ids: tuple[int, ...] | None

    def _options_without_callables(self) -> dict[str, Any]:
        return {"tokenizer": None} | super()._options_without_callables()

    def _reading(self) -> dict[str, Any]:
        """Return these options as a reader takes them."""
        ends = (self.end_id,) if isinstance(self.end_id, int) else self.end_id or ()
        return {"normalize": self.normalize, "end_ids": ends, "ignore_ids": self.ignore_ids}


def token_options(
    tokenizer: Tokenizer, normalize: bool, end_id: Any, ignore_ids: Iterable[int] | None
) -> dict[str, object]:
    if tokenizer is not None and not callable(tokenizer):
        tokenizer = checks.choice("tokenizer, if not a callable or None,", tokenizer, TOKENIZERS)
    ends = () if end_id is None else _ids("end_id", end_id if _is_collection(end_id) else [end_id])
    if ignore_ids is not None and not _is_collection(ignore_ids):
        raise TypeError(f"ignore_ids must be a collection of integers, as in [{ignore_ids!r}]")
    ignored = None if ignore_ids is None else _ids("an ignored id", ignore_ids)
    if isinstance(tokenizer, str) and (ends or ignored):
        raise ValueError("end_id and ignore_ids apply to token ids: pass tokenizer=None as well")
    return {
        "tokenizer": tokenizer,
        "normalize": checks.flag("normalize", normalize),
        "end_id": ends[0] if len(ends) == 1 else ends or None,
        "ignore_ids": ignored,
    }


def _is_collection(value: object) -> bool:
    is_scalar = isinstance(value, (str, bytes)) or getattr(value, "ndim", 1) == 0
    return isinstance(value, Iterable) and not is_scalar


def _ids(name: str, ids: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({checks.integer(name, each, -MAX_ID, MAX_ID) for each in ids}))


def _describe(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(map(_describe, value))
    if callable(value):
        named = value if hasattr(value, "__qualname__") else type(value)
        return f"{named.__qualname__}()"
    return "none" if value is None else str(value).removesuffix(".0")
