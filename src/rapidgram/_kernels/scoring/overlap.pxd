from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.running.driver cimport Kernel
from rapidgram._kernels.running.workspace cimport Workspace

cdef enum Family:
    NGRAMS, LCS, UNION_LCS, WEIGHTED_LCS, SKIP_BIGRAMS, SKIP_BIGRAMS_AND_UNIGRAMS


cdef class OverlapCounter(Kernel):
    cdef Py_ssize_t measures
    cdef Py_ssize_t[::1] families  # by measure
    cdef Py_ssize_t[::1] sizes     # by measure: the order of NGRAMS, or the reach of skip-bigrams
    cdef Py_ssize_t highest_order  # of the n-grams that any measure needs
    cdef Py_ssize_t sentence_measures  # how many are UNION_LCS
    cdef bint has_lcs
    cdef double exponent

    # Return the workspace's table, which has each measure's overlap for each reference.
    cdef double* overlaps(self, Workspace workspace, const Row* row) except NULL nogil
    # Write the encoded prediction's overlaps with one reference, but for those of UNION_LCS.
    cdef int measure_texts(self, Workspace workspace, Py_ssize_t reference, double* overlaps) \
        except -1 nogil
    cdef int _measure_sentences(self, Workspace workspace, Py_ssize_t reference, double* overlaps) \
        except -1 nogil


cdef Family family_named(str name) except *
# How many tokens of the encoder's segment `traced` lie on an LCS of one of its sentences with one
# of `other`'s, and find a copy of themselves in the stock.
cdef Py_ssize_t union_hits(
    Workspace workspace, Py_ssize_t traced, Py_ssize_t other, const Id[::1] stock
) except -1 nogil
