"""A drop-in for rouge-metric 1.0.1: the same numbers, bit for bit.

    from rapidgram.compat.rouge_metric import PerlRouge, PyRouge

These are ROUGE-1.5.5's variants, which users of pyrouge, files2rouge and py-rouge report. They
differ from Lin (2004) and ``rg.Rouge``: W weighs the reference's length twice and needs a run to
be unbroken only in the reference, and SU leaves out each text's last word.

docs/migration.md lists what is not covered, and each deliberate difference.
"""

from rapidgram.compat.rouge_metric.perl_rouge import PerlRouge
from rapidgram.compat.rouge_metric.py_rouge import PyRouge

__all__ = ["PerlRouge", "PyRouge"]
__version__ = "1.0.1"
