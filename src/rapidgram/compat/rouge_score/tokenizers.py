"""Tokenizers for ``RougeScorer``. Any object with a ``tokenize`` method serves as one."""

from __future__ import annotations

from abc import ABC, abstractmethod

from rapidgram._typing import TYPE_CHECKING
from rapidgram.compat.rouge_score import tokenize

if TYPE_CHECKING:
    from typing import Any


class Tokenizer(ABC):
    @abstractmethod
    def tokenize(self, text: Any) -> Any:
        """Return the text's tokens."""
        raise NotImplementedError(f"{type(self).__name__} must define tokenize()")


class DefaultTokenizer(Tokenizer):
    """Lower-cased runs of a-z and 0-9, with Porter's stemmer on request."""

    def __init__(self, use_stemmer: bool = False) -> None:
        self._stemmer = tokenize._Porter() if use_stemmer else None

    def tokenize(self, text: str | bytes) -> list[str]:
        return tokenize.tokenize(text, self._stemmer)
