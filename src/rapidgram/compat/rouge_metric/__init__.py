"""A drop-in for rouge-metric 1.0.1's ``PyRouge``: the same numbers, bit for bit.

    from rapidgram.compat.rouge_metric import PyRouge

These are ROUGE-1.5.5's variants, which users of pyrouge, files2rouge and py-rouge report. They
differ from Lin (2004) and ``rg.Rouge``: W weighs the reference's length twice and needs a run to
be unbroken only in the reference, and SU leaves out each text's last word. Given the Perl
script's tokens (lower-cased runs of a-z and 0-9), P and R are the script's to five places. The
one exception, as in the original, is W with ``multi_ref_mode="best"``, which can choose another
reference. The script's F, made from rounded P and R, and its bootstrapped averages differ.

Not covered:

- ``PerlRouge`` is the original's if that is installed, and otherwise an ImportError.
- The ``rouge-metric`` command, and the private functions of ``py_rouge``.

Deliberate differences:

- A string where a list belongs raises TypeError. The original takes each character for a text.
- An order below 1 raises ValueError.
- W is computed in floats. With an ``int`` for ``rouge_w_weight`` the original uses exact integers,
  so the last bit can differ once a weighted length passes 2**53: from 60 words at a weight of 3,
  and 9,742 at a weight of 2.
- A text may hold 100,000 tokens for W and for S or SU with no gap limit, otherwise 1 million.
"""

from typing import Any

from rapidgram.compat._originals import import_original
from rapidgram.compat.rouge_metric.py_rouge import PyRouge

__all__ = ["PyRouge"]
__version__ = "1.0.1"


def __getattr__(name: str) -> Any:
    if name != "PerlRouge":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_original("rouge_metric", "PerlRouge").PerlRouge
