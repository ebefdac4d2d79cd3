cimport cython
from libc.stdint cimport uint8_t, uint32_t

from rapidgram._kernels.buffers cimport Id
from rapidgram._kernels.pulse cimport Pulse
from rapidgram._kernels.workspace cimport Workspace


@cython.final
cdef class WeightedUnionLcs:
    cdef Pulse pulse
    cdef double[::1] cells      # Cell records: a row for each level of halving, then one block
    cdef Id[::1] tokens         # the rows' tokens, then the columns'
    cdef uint32_t[::1] places   # where each of those stands in its sentence
    cdef uint8_t[::1] present   # by id: all zero between uses
    cdef uint8_t[::1] taken     # by position in the sentence being traced
    cdef uint32_t[::1] unspent  # by id: the other text's copies that have earned no hit
    cdef double[::1] powers     # powers[k] = k**exponent
    cdef Py_ssize_t known_powers
    cdef double exponent

    # Unite one weighted LCS of each sentence of `traced` with each sentence of `other`, and sum
    # k**exponent over the runs of k united tokens. The arguments are as for `UnionLcs.trace`.
    cdef double weight(
        self,
        const Id[::1] ids,
        const Py_ssize_t[::1] traced,
        const Py_ssize_t[::1] other,
        Py_ssize_t vocabulary,
        double exponent,
    ) except -1 nogil
    cdef int _take(self, const Id[::1] sentence, const Id[::1] other) except -1 nogil
    cdef Py_ssize_t _shorten(self, const Id[::1] sentence, const Id[::1] other, Py_ssize_t start) \
        noexcept nogil
    cdef double _add_runs(self, const Id[::1] sentence, double weight) noexcept nogil
    cdef int _reserve(self, Py_ssize_t vocabulary, Py_ssize_t rows, Py_ssize_t columns) \
        except -1 nogil
    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens, Py_ssize_t doubles) \
        except -1 with gil


# Make sure that `workspace.weighted_union` is a WeightedUnionLcs.
cdef int add_weighted_union(Workspace workspace) except -1 with gil
