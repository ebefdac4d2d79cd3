"""A drop-in for rouge 1.0.1 (pltrdy): the same numbers, bit for bit, in the same types.

    from rapidgram.compat.rouge import FilesRouge, Rouge

Its quirks are kept: text is cut at every full stop, n-grams are sets unless ``exclusive=False``,
a piece of whitespace alone is one token, and a perfect match has an F of 0.999999995.
``rouge_score`` has ``rouge_n``, ``rouge_l_summary_level``, ``multi_rouge_n`` and
``f_r_p_rouge_n``.

Not covered:

- The ``rouge`` command.
- ``rouge_score.Ngrams`` and that module's private functions are the original's, if that is
  installed.

Deliberate differences:

- A sentence of a thousand words or more gets its score, not a RecursionError. Code that turns
  that error into a score of 0 will report higher figures.
- ``FilesRouge`` reads a last line with no newline whole. The original drops its last character.
- Lists of unequal length raise AssertionError with ``ignore_empty=True`` too. The original drops
  the extra rows.
- ``raw_results=True`` with ``avg=True`` gives the mean counts, not a KeyError.
- An empty text is still a ValueError, but among several rows the message names the row.
- A text may hold 1 million tokens for ``rouge-l``, otherwise 10 million.
"""

from rapidgram.compat.rouge.rouge import FilesRouge, Rouge

__all__ = ["FilesRouge", "Rouge"]
__version__ = "1.0.1"
