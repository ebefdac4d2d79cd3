cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.base.scratch cimport Scratch
from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.reading.encoder cimport Encoder


@cython.final
cdef class WeightedUnionLcs(Scratch):
    cdef double[::1] cells      # Cell records: a row for each level of halving, then one block
    cdef Id[::1] tokens         # the rows' tokens, then the columns'
    cdef uint32_t[::1] places   # where each row's token stands in its sentence
    cdef uint8_t[::1] present   # by id: all zero between uses
    cdef uint8_t[::1] taken     # by position in the sentence being traced
    cdef uint32_t[::1] unspent  # by id: the stock's copies that have earned no hit
    cdef double[::1] powers     # powers[k] = k**exponent
    cdef Py_ssize_t known_powers
    cdef double exponent

    # Unite one weighted LCS of each sentence of `traced` with each sentence of `other`, and sum
    # k**exponent over the runs of k united tokens. Each uses up a copy of itself in `stock`.
    cdef double weight(
        self, Encoder texts, Span traced, Span other, const Id[::1] stock, double exponent
    ) except -1 nogil
    cdef int _take(self, const Id[::1] sentence, const Id[::1] other) except -1 nogil
    cdef double _add_runs(self, const Id[::1] sentence, double weight) noexcept nogil
    cdef int _reserve(self, Py_ssize_t vocabulary, Py_ssize_t rows, Py_ssize_t columns) \
        except -1 nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens, Py_ssize_t doubles) \
        except -1 with gil
