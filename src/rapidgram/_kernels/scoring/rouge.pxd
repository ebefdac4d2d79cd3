from rapidgram._kernels.scoring.overlap cimport OverlapCounter

cdef enum MultiRef:
    BEST, POOLED, JACKKNIFE

ctypedef struct Figures:
    double precision
    double recall
    double fmeasure


cdef class RougeKernel(OverlapCounter):
    # A row's statistics, and its scores, are the Figures of each type.
    cdef tuple types, names
    cdef MultiRef multi_ref
    cdef double beta_squared

    # The same kernel for other types, with one reference a row.
    cdef RougeKernel for_types(self, types)
    cdef Figures figures(self, Py_ssize_t measure, const double* overlap) noexcept nogil
    cdef Py_ssize_t best(
        self, Py_ssize_t measure, const double* overlaps, Py_ssize_t count, Py_ssize_t left_out
    ) noexcept nogil
    cdef Figures _pooled(self, Py_ssize_t measure, const double* overlaps, Py_ssize_t count) \
        noexcept nogil
    cdef Figures _jackknifed(self, Py_ssize_t measure, const double* overlaps, Py_ssize_t count) \
        noexcept nogil
