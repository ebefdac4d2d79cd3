# End ids and ignored ids in a row of token codes.

from libc.stdint cimport int64_t


cdef inline Py_ssize_t length_before(const int64_t* codes, Py_ssize_t count, int64_t end) noexcept:
    cdef Py_ssize_t length = 0
    while length < count and codes[length] != end:
        length += 1
    return length


cdef inline Py_ssize_t drop_ignored(
    int64_t* codes, Py_ssize_t count, const int64_t* ignored, Py_ssize_t ignored_count
) noexcept:
    cdef Py_ssize_t index, kept = 0
    for index in range(count):
        codes[kept] = codes[index]
        kept += not is_among(codes[kept], ignored, ignored_count)
    return kept


cdef inline bint is_among(int64_t code, const int64_t* ids, Py_ssize_t count) noexcept:
    """Search sorted ids by halving, since a tokenizer can have hundreds of special ones."""
    while count > 1:
        ids += count // 2 if ids[count // 2] <= code else 0
        count -= count // 2
    return ids[0] == code
