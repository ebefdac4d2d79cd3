"""Shows the tokens and the sentences that the metrics find in a text."""

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.showing.tokens import split_text
from rapidgram._kernels.words import sentences
from rapidgram._rules import checks, inputs
from rapidgram._rules.errors import InputError, Place
from rapidgram._rules.options import LINEAR_LIMIT, TOKENIZERS


def tokenize(
    text: str,
    tokenizer: str = "words",
    *,
    lowercase: bool = False,
    stem: bool = False,
    normalize: bool = True,
) -> list[str]:
    """Return the tokens that a metric with this named tokenizer counts."""
    reader = Reader(
        checks.choice("tokenizer", tokenizer, TOKENIZERS),
        LINEAR_LIMIT,
        lowercase=checks.flag("lowercase", lowercase),
        normalize=checks.flag("normalize", normalize),
        stem=checks.flag("stem", stem),
    )
    try:
        return split_text(reader, text)
    except InputError as error:
        error.rename("texts", "text")
        raise


def split_sentences(text: str, *, normalize: bool = True) -> list[str]:
    """Return the sentences that ROUGE-Lsum finds by default, without the whitespace around them."""
    text = inputs.as_text(text, Place("text"))
    return sentences.sentences_in(text, checks.flag("normalize", normalize))
