"""A drop-in for files2rouge 2.1.0 that needs no Perl, no pyrouge and no settings file.

    from rapidgram.compat import files2rouge

Its command is ``python -m rapidgram.compat.files2rouge``. Like the original, it stems without
WordNet's exceptions, so its figures are a little below pyrouge's.

docs/papers.md and docs/migration.md list what is not covered, and each deliberate difference.
"""

from rapidgram.compat.files2rouge.files2rouge import main, run

__all__ = ["main", "run"]
__version__ = "2.1.0"
