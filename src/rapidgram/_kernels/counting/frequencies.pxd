cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.interner cimport Interner
from rapidgram._kernels.base.scratch cimport Pulse, Scratch
from rapidgram._kernels.base.segments cimport Id, Key
from rapidgram._kernels.reading.encoder cimport Encoder

cdef enum:
    ORDERS = 4
    QUEUE_SIZE = 512


@cython.final
cdef class DocumentFrequencies:
    # In how many rows each n-gram occurs. After `finish`, any thread may read it.
    cdef Interner words
    cdef Key[::1] entries
    cdef Py_ssize_t size
    cdef int shift  # from a hash to its entry
    cdef Py_ssize_t rows
    cdef Key[QUEUE_SIZE] queue
    cdef Py_ssize_t queued

    cdef int _queue(self, const Key* keys, Py_ssize_t count, Pulse pulse) except -1 nogil
    cdef int _count_queued(self, Pulse pulse) except -1 nogil
    cdef int _enlarge(self, Py_ssize_t size, Pulse pulse) except -1 with gil


@cython.final
cdef class RowGrams(Scratch):
    # The n-grams of one encoded row, numbered from 0 in order of appearance, an order at a time.
    cdef Interner interner
    cdef Py_ssize_t order, size
    cdef Id[::1] words              # by the row's own id: the word's id in the table
    cdef Id[::1] grams              # by position: the n-gram that starts there
    cdef Key[::1] keys              # by n-gram
    cdef uint32_t[::1] frequencies  # by n-gram

    # Count the row as one more document.
    cdef int add_to(self, DocumentFrequencies table, Encoder row) except -1 nogil
    # Call `start` for a row, and then `advance` for each order, to set `grams` and `frequencies`.
    cdef int start(self, Interner lexicon, Encoder row, bint adds_words) except -1 nogil
    cdef int advance(self, DocumentFrequencies table, Encoder row) except -1 nogil

    cdef int _lengthen(self, Encoder row) except -1 nogil
    cdef int _grow(self, Py_ssize_t tokens) except -1 with gil
