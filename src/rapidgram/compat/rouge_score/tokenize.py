"""The default tokenizer as a function."""

from __future__ import annotations

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.words.stemmer import USUAL_STEMMER
from rapidgram._rules.inputs import MAX_CHARACTERS
from rapidgram._typing import TYPE_CHECKING
from rapidgram.compat import _dropped_text
from rapidgram.compat._not_text import not_text

if TYPE_CHECKING:
    from typing import Any

_LONGEST_UNSTEMMED = 3


class _Porter:
    """The stemmer that the kernels apply themselves."""

    def stem(self, word: str) -> str:
        return USUAL_STEMMER.stem_word(word.lower())


def tokenize(text: str | bytes, stemmer: Any) -> list[str]:
    """Return the lower-cased runs of a-z and 0-9.

    ``stemmer`` is None, or has a ``stem`` method for tokens of more than three characters.
    """
    if isinstance(text, bytes):
        # Only ASCII is lower-cased in bytes, so not even the Kelvin sign is a letter here.
        text = text.decode().encode("ascii", "replace").decode()
    elif not isinstance(text, str):
        raise not_text(text, "the text")

    import rapidgram._kernels.showing.tokens as splitting  # Scoring alone never loads it.

    built_in = type(stemmer) is _Porter
    tokens = splitting.split_text(Reader("ascii", MAX_CHARACTERS, stem=built_in), text)
    if not tokens:
        _dropped_text.warn_once(text)
    if built_in or not stemmer:
        return tokens
    stems = (stemmer.stem(word) if len(word) > _LONGEST_UNSTEMMED else word for word in tokens)
    return [stem for stem in stems if stem.isascii() and stem.isalnum() and stem == stem.lower()]
