"""Lets Ctrl-C reach a kernel that is running without the GIL."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals


@cython.final
cdef class Pulse:
    cdef int check(self) except -1 with gil:
        self.steps = 0
        # Only the main thread receives signals. It tells the others through `cancellations`.
        try:
            PyErr_CheckSignals()
        except BaseException as error:
            if self.cancellations is not None:
                self.cancellations.append(error)
            raise
        if self.cancellations:
            raise InterruptedError("another thread of this call was interrupted")
        return 0
