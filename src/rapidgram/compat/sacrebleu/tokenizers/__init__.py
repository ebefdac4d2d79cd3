"""The tokenizers. Those for MeCab and SentencePiece are the installed sacrebleu's."""

from rapidgram.compat._originals import hand_over
from rapidgram.compat.sacrebleu.tokenizers import (
    tokenizer_13a,
    tokenizer_char,
    tokenizer_intl,
    tokenizer_none,
    tokenizer_ter,
    tokenizer_zh,
)
from rapidgram.compat.sacrebleu.tokenizers.tokenizer_base import BaseTokenizer

__all__ = [
    "BaseTokenizer",
    "tokenizer_13a",
    "tokenizer_char",
    "tokenizer_intl",
    "tokenizer_none",
    "tokenizer_ter",
    "tokenizer_zh",
]
__getattr__ = hand_over(__name__)
