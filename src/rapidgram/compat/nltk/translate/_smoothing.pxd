cdef int smooth(double* statistics, Py_ssize_t orders, function, references, hypothesis) except -1
