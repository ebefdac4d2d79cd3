cimport cython
from cpython.object cimport PyObject

from rapidgram._kernels.base.scratch cimport Pulse
from rapidgram._kernels.reading.chunk cimport Chunk
from rapidgram._kernels.reading.encoder cimport Encoder


cdef extern from "Python.h":
    # Borrowing from a tuple that this thread owns needs no GIL.
    PyObject* PyTuple_GET_ITEM(object items, Py_ssize_t index) noexcept nogil
    Py_ssize_t PyTuple_GET_SIZE(object items) noexcept nogil


@cython.final
cdef class Workspace:
    cdef Pulse pulse
    cdef Chunk chunk
    cdef Encoder encoder
    cdef tuple scratches         # one of each subclass of Scratch that has been asked for
    cdef double[::1] statistics  # one row's, for the driver
    cdef double[::1] table       # for a metric's own use within one row
    cdef Shelf shelf             # where it goes back to, while it is borrowed
    cdef Workspace next_idle
    cdef bint was_shelved        # kept up only by a checked build

    cdef double* reserve_table(self, Py_ssize_t size) except NULL nogil
    cdef int _grow_table(self, Py_ssize_t size) except -1 with gil
    cdef PyObject* _add_scratch(self, type kind) except NULL with gil


@cython.final
cdef class Shelf:
    # Idle workspaces: a stack, linked through `next_idle`.
    cdef Workspace top
    cdef int count


# Take a workspace, with room for `width` statistics, for one thread's use. Give it back on the
# thread that took it, and only after success: a kernel that raised may have left its tables dirty.
cdef Workspace borrow(Py_ssize_t width)
cdef int give_back(Workspace workspace) except -1


cdef inline PyObject* scratch_of(Workspace workspace, type kind) except NULL nogil:
    """Return the workspace's Scratch of this kind, as in `<Lcs>scratch_of(workspace, Lcs)`."""
    cdef Py_ssize_t index
    for index in range(PyTuple_GET_SIZE(workspace.scratches)):
        if <void*>PyTuple_GET_ITEM(workspace.scratches, index).ob_type == <void*>kind:
            return PyTuple_GET_ITEM(workspace.scratches, index)
    return workspace._add_scratch(kind)
