"""Compares what one call does with a drop-in and with its original."""

import pytest

from support.exact import exact


def assert_alike(ours, theirs, call):
    """Both give the same result to the last bit, or ours raises what their callers would catch."""
    try:
        expected = call(theirs)
    except Exception as error:
        with pytest.raises(type(error)):
            call(ours)
    else:
        assert exact(call(ours)) == exact(expected)
