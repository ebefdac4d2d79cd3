"""Results in a form that ``==`` compares to the last bit, types and order included."""

import numpy as np

from rapidgram.results import Total


def exact(result):
    if isinstance(result, np.ndarray):
        return str(result.dtype), result.shape, result.tolist()
    if isinstance(result, Total):
        return result.signature, result.rows, exact(result.sums)
    if isinstance(result, dict):
        return [(name, exact(value)) for name, value in result.items()]
    if isinstance(result, (tuple, list)):
        return type(result).__name__, [exact(value) for value in result]
    return repr(result)
