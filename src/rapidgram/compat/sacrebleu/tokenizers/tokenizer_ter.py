"""The tokenizer of the Tercom tool."""

from rapidgram._kernels.showing.tokens import split_text
from rapidgram.compat.sacrebleu.tokenizers.tokenizer_base import BaseTokenizer, unstripped_reader


class TercomTokenizer(BaseTokenizer):
    """Splits at whitespace. The options are ``TER``'s."""

    def __init__(
        self,
        normalized: bool = False,
        no_punct: bool = False,
        asian_support: bool = False,
        case_sensitive: bool = False,
    ) -> None:
        self._normalized = normalized
        self._no_punct = no_punct
        self._asian_support = asian_support
        self._case_sensitive = case_sensitive

    def signature(self) -> str:
        return "tercom"

    def __call__(self, sent: str) -> str:
        return " ".join(split_text(unstripped_reader(*self._rules()), sent)) if sent else ""

    def _rules(self) -> tuple[str, bool]:
        """Return the name of the core's tokenizer, and whether it folds case."""
        name = "tercom" if self._normalized else "whitespace"
        if self._asian_support and (self._normalized or self._no_punct):
            name += "-asian"
        return f"{name}-unmarked" if self._no_punct else name, not self._case_sensitive
