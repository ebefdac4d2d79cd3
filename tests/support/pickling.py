"""What the installed picklers can do."""

import pytest


def require_dill_for_code():
    """dill 0.4 reads an attribute of code objects that Python 3.15 removed."""
    try:
        pytest.importorskip("dill").dumps(require_dill_for_code.__code__)
    except AttributeError:
        pytest.skip("dill cannot pickle code on this Python")
