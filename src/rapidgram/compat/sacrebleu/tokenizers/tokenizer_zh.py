"""WMT's tokenizer for Chinese: one token a character, and 13a's rules for the rest."""

from rapidgram.compat.sacrebleu.tokenizers.tokenizer_base import KernelTokenizer


class TokenizerZh(KernelTokenizer):
    _name = "zh"

    @staticmethod
    def _is_chinese_char(uchar: str) -> bool:
        # The tokenizer's ranges start here. Below, it splits only at spaces and ASCII marks.
        return uchar >= "\u2001" and " " in TokenizerZh()(f"a{uchar}a")
