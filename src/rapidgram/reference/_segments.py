"""From a segment, be it text, tokens or ids, to the list of tokens that is counted."""

import operator
import unicodedata
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile, takewhile
from typing import Any

from rapidgram._rules import checks, errors, inputs
from rapidgram._rules.errors import Place
from rapidgram._rules.options import TOKENIZERS, Tokenizer
from rapidgram._rules.rouge import SentenceRule
from rapidgram._unicode import scripts
from rapidgram.reference import _tokenizers
from rapidgram.reference._porter import porter_stem
from rapidgram.reference._sentences import find_sentences

Tokens = Sequence[Hashable]

_WITHOUT_MEANINGLESS = dict.fromkeys(scripts.code_points(scripts.MEANINGLESS))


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
        checks.choice("tokenizer", tokenizer, TOKENIZERS),
        lowercase=checks.flag("lowercase", lowercase),
        stem=checks.flag("stem", stem),
        normalize=checks.flag("normalize", normalize),
    )
    return reader.tokens(text, Place("text"))


def split_sentences(text: str, *, normalize: bool = True) -> list[str]:
    """Return the sentences that ROUGE-Lsum finds by default, without the whitespace around them."""
    reader = Reader("whitespace", checks.flag("normalize", normalize))
    return reader.sentences(text, "auto", Place("text"))


@dataclass(frozen=True)
class Reader:
    """The options that decide what a segment's tokens are."""

    tokenizer: Tokenizer
    normalize: bool
    lowercase: bool = False
    stem: bool = False
    end_ids: tuple[int, ...] = ()
    ignore_ids: tuple[int, ...] | None = None

    def tokens(self, segment: Any, place: Place) -> list[Any]:
        if self.tokenizer is None:
            given = inputs.as_tokens(segment, place)
            if not inputs.is_id_array(given):
                given = self._fold_tokens(given)
            tokens = self._unpadded(given, place)
        else:
            text = self.fold(inputs.as_text(segment, place))
            if isinstance(self.tokenizer, str):
                tokens = _tokenizers.BY_NAME[self.tokenizer](text)
            elif _is_blank(text):
                tokens = []
            else:
                given = inputs.tokenizer_output(self.tokenizer(text), place)
                tokens = self._unpadded(given, place)
        if self.stem:
            return [porter_stem(token) if isinstance(token, str) else token for token in tokens]
        return tokens

    def sentences(self, segment: Any, rule: SentenceRule, place: Place) -> list[str]:
        text = self._normal(inputs.as_text(segment, place))
        if not callable(rule):
            return find_sentences(text) if rule == "auto" else text.split("\n")
        found = [] if _is_blank(text) else inputs.splitter_output(rule(text), place)
        # To a named tokenizer, a sentence is one line.
        return found if callable(self.tokenizer) else [each.replace("\n", " ") for each in found]

    def references(self, references: Any, place: Place) -> list[tuple[Any, Place]]:
        """Return each of a row's references with its place. None stands for a blank one."""
        split = inputs.token_references if self.tokenizer is None else inputs.text_references
        several = split(references, place)
        self.check_rows(several, place)
        if not len(several):
            raise errors.no_reference(place)
        blank = () if self.tokenizer is None else ""
        return [
            (
                blank if reference is None else reference,
                Place(place.argument, place.row, index) if len(several) > 1 else place,
            )
            for index, reference in enumerate(several)
        ]

    def check_rows(self, rows: Any, place: Place) -> None:
        is_stated = self.end_ids or self.ignore_ids is not None
        if self.tokenizer is None and inputs.is_id_array(rows) and not is_stated:
            raise errors.unstated_padding(place, rows.ndim)

    def is_blank(self, segment: Any, tokens: Tokens) -> bool:
        """Text that a named tokenizer makes nothing of, such as punctuation, is not blank."""
        return _is_blank(self.fold(segment)) if isinstance(self.tokenizer, str) else not tokens

    def fold(self, text: str) -> str:
        text = self._normal(text)
        if self.lowercase or self.tokenizer in _tokenizers.ALWAYS_LOWERCASE:
            text = text.lower()
        return text

    def _normal(self, text: str) -> str:
        if self.normalize:
            return unicodedata.normalize("NFC", text.translate(_WITHOUT_MEANINGLESS))
        return text

    def _fold_tokens(self, tokens: Any) -> list[Any]:
        """A token of invisible characters alone goes with them."""
        return [
            self.fold(token) if isinstance(token, str) else token
            for token in tokens
            if not (isinstance(token, str) and token and not self.fold(token))
        ]

    def _unpadded(self, given: Any, place: Place) -> list[Any]:
        tokens = [_by_value(token, place) for token in given]
        if all(isinstance(token, str) and _is_blank(token) for token in tokens):
            return []
        if not (self.end_ids or self.ignore_ids or inputs.is_id_array(given)):
            return tokens
        ignored = (inputs.LABEL_PADDING, *(self.ignore_ids or ()))
        started = dropwhile(lambda token: token in ignored or token in self.end_ids, tokens)
        ended = takewhile(lambda token: token not in self.end_ids, started)
        return [token for token in ended if token not in ignored]


def _is_blank(text: str) -> bool:
    return not text.strip()


def _by_value(token: Any, place: Place) -> Any:
    with suppress(TypeError):
        return operator.index(token)
    try:
        hash(token)
    except TypeError:
        raise errors.unhashable(token, place) from None
    return token
