"""For text that is already tokenized."""

from rapidgram.compat.sacrebleu.tokenizers.tokenizer_base import BaseTokenizer


class NoneTokenizer(BaseTokenizer):
    def signature(self) -> str:
        return "none"

    def __call__(self, line: str) -> str:
        return line
