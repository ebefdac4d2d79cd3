"""The draws and the packed sums, against NumPy's."""

import numpy as np
import pytest

from rapidgram._kernels.running.resample import draw_below, sum_resamples

pytestmark = pytest.mark.properties


@pytest.mark.parametrize("limit", [1, 2, 3, 2000, 2**16, 2**31 + 1, 2**32 - 1])
@pytest.mark.parametrize("count", [1, 2, 1001])
def test_draws_are_numpys(limit, count):
    """Just above 2**31, half of the words are rejected."""
    expected = np.random.default_rng(count).integers(limit, size=count, dtype=np.uint32)
    assert draw_below(np.random.PCG64(count), limit, count).tolist() == expected.tolist()


@pytest.mark.parametrize("width", [1, 8, 9, 20, 70])
@pytest.mark.parametrize("bits", [0, 1, 7, 8, 15, 16, 20, 21, 31, 32, 54])
def test_sums_that_fill_their_fields(width, bits):
    random, rows = np.random.default_rng(bits), 7
    largest = (2**bits - 1) // rows
    table = random.choice([-largest, largest, largest // 2], (rows, width))
    # At first each resample has one row throughout, which gives the extremes.
    picks = np.vstack([np.indices((rows, rows))[0], random.integers(rows, size=(10, rows))])
    picks = picks.astype(np.uint32)
    sums = sum_resamples(table, lambda first, count: picks[first : first + count], len(picks), 5, 1)
    assert sums.tolist() == table[picks].sum(axis=1).tolist()
