"""The tokenizer of WMT's mteval-v13a script."""

from rapidgram.compat.sacrebleu.tokenizers.tokenizer_base import KernelTokenizer


class Tokenizer13a(KernelTokenizer):
    _name = "13a"
