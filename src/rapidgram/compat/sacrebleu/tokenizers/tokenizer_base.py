"""What a sacreBLEU tokenizer is: a named callable that puts spaces between tokens."""

from functools import cache

from rapidgram._kernels.reading.reader import Reader
from rapidgram._kernels.showing.tokens import split_text
from rapidgram._kernels.words.tokenizer import named_tokenizer
from rapidgram._rules.inputs import MAX_CHARACTERS


class BaseTokenizer:
    def signature(self) -> str:
        """Return the name that a metric's signature shows."""
        raise NotImplementedError

    def __call__(self, line: str) -> str:
        raise NotImplementedError


class KernelTokenizer(BaseTokenizer):
    """One of the core's named tokenizers."""

    _name: str

    def signature(self) -> str:
        return self._name

    def __call__(self, line: str) -> str:
        return " ".join(split_text(unstripped_reader(self._name), line))


@cache
def unstripped_reader(name: str, lowercase: bool = False) -> Reader:
    """Stripping a line's end is the metric's doing, not the tokenizer's."""
    return Reader(named_tokenizer(name, lowercase, rstrip=False), MAX_CHARACTERS)
