# End ids and ignored ids in a row of token codes.

from libc.stdint cimport int64_t

ctypedef struct IdSet:
    const int64_t* ids  # sorted
    Py_ssize_t count

ctypedef struct Padding:
    IdSet ends
    IdSet ignored  # never empty


cdef inline Py_ssize_t strip_padding(Padding padding, int64_t* codes, Py_ssize_t count) noexcept:
    """Keep what lies between the padding at the start and the next end id, less the ignored ids."""
    cdef Py_ssize_t index, start = 0, stop = count, kept = 0
    if padding.ends.count:
        while start < count and is_padding(padding, codes[start]):
            start += 1
        stop = start
        while stop < count and not is_among(codes[stop], padding.ends):
            stop += 1
    for index in range(start, stop):
        codes[kept] = codes[index]
        kept += not is_among(codes[kept], padding.ignored)
    return kept


cdef inline bint is_padding(Padding padding, int64_t code) noexcept:
    return is_among(code, padding.ignored) or padding.ends.count and is_among(code, padding.ends)


cdef inline bint is_among(int64_t code, IdSet members) noexcept:
    """Search by halving, since a tokenizer can have hundreds of special ids. There must be one."""
    cdef const int64_t* ids = members.ids
    cdef Py_ssize_t count = members.count
    while count > 1:
        ids += count // 2 if ids[count // 2] <= code else 0
        count -= count // 2
    return ids[0] == code
