# The records that pass between the layers.

from libc.stdint cimport uint32_t, uint64_t

# A token, numbered densely from 0 within the texts being compared.
ctypedef uint32_t Id

ctypedef struct Key:
    uint64_t low
    uint64_t high

ctypedef struct Segment:
    # One prediction or reference, readable without the GIL.
    size_t start            # a text's address, or where its token codes start in the chunk
    Py_ssize_t length
    # If the reader had to find the sentences: for codes, how many more follow that hold them;
    # for a text, the address of a str that has a line for each. Otherwise 0.
    size_t sentences
    Py_ssize_t row          # for error messages, with `position`; -1 outside a collection
    int position            # a Position, or the index among several references
    int form                # a Form

cdef enum Form:
    ASCII, LATIN1, UCS2, UCS4, CODES

cdef enum Position:
    PREDICTION = -2
    ONLY_REFERENCE = -1

ctypedef struct Span:
    Py_ssize_t start
    Py_ssize_t stop
