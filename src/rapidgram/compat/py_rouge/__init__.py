"""py-rouge 1.1, which imports as ``rouge``: a name that another package has taken here."""

from rapidgram.compat.py_rouge.rouge import Rouge

__all__ = ["Rouge"]
