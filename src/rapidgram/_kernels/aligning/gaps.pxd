# Shrinks the table of a weighted LCS before it is filled.

from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.base.segments cimport Id


cdef inline Py_ssize_t collapse_gaps(
    const Id[::1] text, const Id[::1] other, uint8_t* present, Id* tokens, uint32_t* places
) noexcept nogil:
    """Keep one token of each run that the other text lacks: the rest only repeat its cells.

    Write those kept and, unless `places` is NULL, their positions, and return their number.
    `present` has an item for each id, and is all zero between uses.
    """
    cdef Py_ssize_t index, kept = 0
    cdef uint8_t shared, after_shared = False
    for index in range(other.shape[0]):
        present[other[index]] = True
    for index in range(text.shape[0]):
        shared = present[text[index]]
        tokens[kept] = text[index]
        if places != NULL:
            places[kept] = <uint32_t>index
        kept += shared | after_shared
        after_shared = shared
    for index in range(other.shape[0]):
        present[other[index]] = False
    return kept
