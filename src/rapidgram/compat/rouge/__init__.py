"""A drop-in for rouge 1.0.1 (pltrdy): the same numbers, bit for bit, in the same types.

    from rapidgram.compat.rouge import FilesRouge, Rouge

Its quirks are kept: text is cut at every full stop, n-grams are sets unless ``exclusive=False``,
a piece of whitespace alone is one token, and a perfect match has an F of 0.999999995.
``rouge_score`` has ``rouge_n``, ``rouge_l_summary_level``, ``multi_rouge_n`` and
``f_r_p_rouge_n``.

docs/migration.md lists what is not covered, and each deliberate difference.
"""

from rapidgram.compat.rouge.rouge import FilesRouge, Rouge

__all__ = ["FilesRouge", "Rouge"]
__version__ = "1.0.1"
