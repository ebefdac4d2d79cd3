"""What py-rouge does to a text before it counts: sentences, the length limit, and contractions."""

import re
import warnings
from collections.abc import Callable
from functools import cache
from importlib import import_module

from rapidgram._kernels.words.stemmer import Stemmer
from rapidgram.compat._caller import level_of_caller
from rapidgram.compat.rouge155._lexicon import replacements
from rapidgram.tokenizing import split_sentences

# nltk's word tokenizer splits these after their third letter.
_CONTRACTIONS = ("gimme", "gonna", "gotta", "lemme", "wanna")
_WORD = re.compile("[a-z0-9]+")


@cache
def stemmer(compatible: bool) -> Stemmer:
    if compatible:
        return Stemmer("paper", replacements("exceptions") | replacements("py_rouge_stems"))
    return Stemmer("extended", replacements("exceptions"))


@cache
def sentence_splitter() -> Callable[[str], list[str]]:
    """Return Punkt, which the original uses, if nltk and its data are installed."""
    try:
        punkt: Callable[[str], list[str]] = import_module("nltk").sent_tokenize
        punkt("")
    except ImportError, LookupError:
        warnings.warn(
            "nltk's Punkt data is not installed, so rapidgram.split_sentences finds the sentences "
            "for ensure_compatibility=False. Scores may differ from py-rouge's with Punkt.",
            stacklevel=level_of_caller(),
        )
        return split_sentences
    return punkt


def first_words(sentences: list[str], limit: int) -> list[str]:
    kept = []
    for sentence in sentences:
        words = sentence.split()
        kept.append(" ".join(words[:limit]))
        limit -= len(words)
        if limit <= 0:
            break
    return kept


def first_characters(sentences: list[str], limit: int) -> list[str]:
    kept = []
    for sentence in map(str.strip, sentences):
        kept.append(sentence[:limit])
        limit -= len(sentence)
        if limit <= 0:
            break
    return kept


def split_contractions(text: str, compatible: bool) -> str:
    """Return the text in lower case, with a space inside each contraction."""
    text = text.lower()
    words = _CONTRACTIONS if compatible else (*_CONTRACTIONS, "cannot")
    if not any(map(text.__contains__, words)):
        return text
    return _WORD.sub(lambda w: f"{w[0][:3]} {w[0][3:]}" if w[0] in words else w[0], text)
