from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.scoring.overlap cimport OverlapCounter

cdef enum Choice:
    POOLED
    BEST_RECALL
    BEST_RECALL_AS_PRINTED  # N's and S's is rounded first, and W's reference is weighted once

ctypedef struct Pair:
    # The encoder's segment of a reference, and those whose sentences L and W trace.
    Py_ssize_t theirs, our_lines, their_lines


cdef class ScriptCounter(OverlapCounter):
    # A row's statistics are each measure's overlap, pooled over the references or with the best.
    cdef Py_ssize_t[::1] script_families  # by measure
    cdef Choice choice
    cdef bint lines_apart, sums_as_builtin

    cdef int _measure(self, Workspace workspace, Pair pair, double* overlaps, double* merits) \
        except -1 nogil
    cdef double _weigh(self, Workspace workspace, Pair pair, const Id[::1] stock, double* overlap) \
        except -1 nogil
