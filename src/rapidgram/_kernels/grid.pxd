from rapidgram._kernels.driver cimport Kernel
from rapidgram._kernels.jobs cimport Job
from rapidgram._kernels.texts cimport Texts


cdef class Grid(Job):
    cdef Kernel kernel
    cdef Texts texts  # the predictions, then the references unless they are the same collection
    cdef Py_ssize_t first_column, columns
    cdef double[:, :, ::1] scores

    # Return an array of shape (planes, predictions, references). A kernel with more outputs than
    # planes gives the last of each equal group: for ROUGE, each type's F.
    cdef object fill(self, Kernel kernel, predictions, references, Py_ssize_t planes, workers)
    # A subclass builds its indexes here, and returns how many times cheaper they make a pair.
    cdef double index(self) except -1
