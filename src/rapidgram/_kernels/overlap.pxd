from rapidgram._kernels.chunk cimport Row
from rapidgram._kernels.driver cimport Kernel
from rapidgram._kernels.workspace cimport Workspace

cdef enum Family:
    NGRAMS, LCS, UNION_LCS, WEIGHTED_LCS, SKIP_BIGRAMS, SKIP_BIGRAMS_AND_UNIGRAMS


cdef class OverlapCounter(Kernel):
    cdef Py_ssize_t measures
    cdef Py_ssize_t[::1] families  # by measure
    cdef Py_ssize_t[::1] sizes     # by measure: the order of NGRAMS, or the reach of skip-bigrams
    cdef Py_ssize_t highest_order  # of the n-grams that any measure needs
    cdef Py_ssize_t line_measures  # how many are UNION_LCS
    cdef double exponent

    # Return a table in the workspace's scratch: for each reference, each measure's overlap.
    cdef double* overlaps(self, Workspace workspace, const Row* row) except NULL nogil
    cdef int _measure_texts(self, Workspace workspace, Py_ssize_t reference, double* line) \
        except -1 nogil
    cdef int _measure_lines(self, Workspace workspace, Py_ssize_t reference, double* line) \
        except -1 nogil
