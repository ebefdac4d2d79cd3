"""The international tokenizer of mteval-v14, which splits by Unicode category."""

from rapidgram.compat.sacrebleu.tokenizers.tokenizer_base import KernelTokenizer


class TokenizerV14International(KernelTokenizer):
    _name = "intl"
