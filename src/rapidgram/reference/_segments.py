"""From a segment, be it text, tokens or ids, to the list of tokens that is counted."""

import operator
import unicodedata
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from rapidgram import _checks, _inputs
from rapidgram._inputs import Place
from rapidgram._options import TOKENIZERS, Tokenizer
from rapidgram.reference import _tokenizers
from rapidgram.reference._porter import porter_stem

Tokens = Sequence[Hashable]


def tokenize(
    text: str,
    tokenizer: str = "words",
    *,
    lowercase: bool = False,
    stem: bool = False,
    normalize: bool = True,
) -> list[str]:
    """Return the tokens that a metric with these options counts."""
    reader = Reader(
        _checks.choice("tokenizer", tokenizer, TOKENIZERS),
        lowercase=_checks.flag("lowercase", lowercase),
        stem=_checks.flag("stem", stem),
        normalize=_checks.flag("normalize", normalize),
    )
    return reader.tokens(text, Place("text"))


@dataclass(frozen=True)
class Reader:
    """The options that decide what a segment's tokens are."""

    tokenizer: Tokenizer
    normalize: bool
    lowercase: bool = False
    stem: bool = False
    end_id: int | None = None
    ignore_ids: tuple[int, ...] = ()

    def tokens(self, segment: Any, place: Place) -> list[Any]:
        if self.tokenizer is None:
            given = self._trim(_inputs.as_tokens(segment, place), place)
            tokens = [self.fold(token) if isinstance(token, str) else token for token in given]
        else:
            text = self.fold(_inputs.as_text(segment, place))
            if isinstance(self.tokenizer, str):
                tokens = _tokenizers.BY_NAME[self.tokenizer](text)
            else:
                tokens = self._trim(_inputs.tokenizer_output(self.tokenizer(text), place), place)
        if self.stem:
            return [porter_stem(token) if isinstance(token, str) else token for token in tokens]
        return tokens

    def references(self, references: Any, place: Place) -> list[tuple[Any, Place]]:
        """Return each of a row's references with its place."""
        split = _inputs.token_references if self.tokenizer is None else _inputs.text_references
        several = split(references, place)
        placed = [
            (reference, Place(place.name, place.row, index) if len(several) > 1 else place)
            for index, reference in enumerate(several)
        ]
        if _inputs.is_id_array(several):
            placed = [(ids, where) for ids, where in placed if self._trim(ids, where)]
        if not placed:
            raise _inputs.no_reference(place)
        return placed

    def fold(self, text: str) -> str:
        if self.normalize:
            text = unicodedata.normalize("NFC", text)
        if self.lowercase or self.tokenizer in _tokenizers.ALWAYS_LOWERCASE:
            text = text.lower()
        return text

    def _trim(self, tokens: Any, place: Place) -> list[Any]:
        """Cut before the first end id, then remove the ignored ids."""
        kept = []
        for given in tokens:
            token = _by_value(given, place)
            if self.end_id is not None and token == self.end_id:
                break
            if token not in self.ignore_ids:
                kept.append(token)
        return kept


def _by_value(token: Any, place: Place) -> Any:
    with suppress(TypeError):
        return operator.index(token)
    try:
        hash(token)
    except TypeError:
        raise _inputs.unhashable(token, place) from None
    return token
