cimport cython
from libc.stdint cimport uint8_t

from rapidgram._kernels.base.interner cimport Interner
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.reading.chunk cimport Chunk
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.jobs cimport Job

cdef enum:
    END = 0  # follows each text, and is no token's id


@cython.final
cdef class Corpus(Job):
    # Text k is ids[bounds[k]:bounds[k + 1] - 1].
    cdef Id[::1] ids
    cdef Py_ssize_t[::1] bounds
    cdef uint8_t[::1] is_blank
    cdef Py_ssize_t count, vocabulary  # Ids are below the second.

    # While it is being read.
    cdef Reader reader
    cdef Chunk chunk
    cdef Interner lexicon
    cdef list parts

    cdef int _gather(self, Py_ssize_t rows) except -1


cdef inline Py_ssize_t tokens_in(Corpus corpus, Py_ssize_t text) noexcept nogil:
    return corpus.bounds[text + 1] - corpus.bounds[text] - 1
