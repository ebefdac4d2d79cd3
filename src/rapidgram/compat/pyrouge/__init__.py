"""A drop-in for pyrouge 0.1.3 that needs no Perl, no ROUGE folder and no settings file.

    from rapidgram.compat.pyrouge import Rouge155

docs/papers.md and docs/migration.md list what is not covered, and each deliberate difference.
"""

from rapidgram.compat.pyrouge.Rouge155 import Rouge155

__all__ = ["Rouge155"]
