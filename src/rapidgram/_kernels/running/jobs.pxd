from rapidgram._kernels.running.workspace cimport Workspace


cdef class Job:
    cdef Py_ssize_t rows, next_row, rows_per_task
    cdef Py_ssize_t grain  # if set, tasks are multiples of so many rows, unless threads would idle
    cdef Py_ssize_t width  # the statistics that a workspace needs room for
    cdef list failures, cancellations
    cdef list finished     # the workspaces of the threads that met no error

    # Process every row, on up to `workers` threads. `cost` estimates the nanoseconds in all.
    cdef int run(self, Py_ssize_t rows, double cost, Py_ssize_t workers) except -1
    # For subclasses. It is called with the GIL, and should release it for the real work.
    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1


# The shortest work, in nanoseconds, for which the GIL is worth releasing.
cdef enum:
    WORTH_RELEASING = 20000
