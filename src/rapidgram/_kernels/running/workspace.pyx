"""All the memory that scoring a row takes, reused from call to call so that small calls are cheap.

Idle workspaces lie on a shelf: one for the process if there is a GIL, and otherwise one for each
thread. Either way there is no lock to wait for, or for a fork to leave taken.
"""

cimport cython
from cpython.dict cimport PyDict_GetItem

from rapidgram._kernels.base.scratch cimport HAS_GIL, IS_CHECKED, Scratch, grown


cdef extern from "Python.h":
    PyObject* PyThreadState_GetDict() noexcept

cdef enum:
    MOST_IDLE = 8
    # A workspace that grew beyond these is freed rather than kept.
    MOST_IDLE_TOKENS = 1 << 15
    MOST_IDLE_DOUBLES = 1 << 19


@cython.final
cdef class Workspace:
    def __cinit__(self):
        self.pulse = Pulse()
        self.chunk = Chunk(self.pulse)
        self.encoder = Encoder(self.pulse)
        self.scratches = ()

    cdef double* reserve_table(self, Py_ssize_t size) except NULL nogil:
        if size >= self.table.shape[0]:
            self._grow_table(size + 1)
        return &self.table[0]

    cdef int _grow_table(self, Py_ssize_t size) except -1 with gil:
        self.table = grown(self.table, size)
        return 0

    cdef PyObject* _add_scratch(self, type kind) except NULL with gil:
        cdef Scratch scratch = kind(self.pulse)
        self.scratches += (scratch,)
        return <PyObject*>scratch


@cython.final
cdef class Shelf:
    pass


cdef Shelf _shared_shelf = Shelf()


cdef Workspace borrow(Py_ssize_t width):
    cdef Shelf shelf = _shared_shelf if HAS_GIL else _own_shelf()
    cdef Workspace workspace = shelf.top
    if workspace is None:
        workspace = Workspace()
    else:
        shelf.top, workspace.next_idle = workspace.next_idle, None
        shelf.count -= 1
    workspace.shelf = shelf
    if width >= workspace.statistics.shape[0]:
        workspace.statistics = grown(workspace.statistics, width + 1)
    return workspace


cdef int give_back(Workspace workspace) except -1:
    cdef Shelf shelf = workspace.shelf
    workspace.chunk.clear()
    workspace.pulse.cancellations = workspace.shelf = None
    if IS_CHECKED:  # Two calls each: new memory shows an overrun, and used memory a stale entry.
        if workspace.was_shelved:
            return 0
        workspace.was_shelved = True
    if shelf.count < MOST_IDLE and _is_small(workspace):
        shelf.top, workspace.next_idle = workspace, shelf.top
        shelf.count += 1
    return 0


cdef inline Shelf _own_shelf():
    cdef PyObject* thread_data = PyThreadState_GetDict()
    if thread_data == NULL:
        raise MemoryError
    cdef PyObject* shelf = PyDict_GetItem(<object>thread_data, Shelf)
    return <Shelf>shelf if shelf != NULL else (<dict>thread_data).setdefault(Shelf, Shelf())


cdef inline bint _is_small(Workspace workspace) noexcept:
    cdef Py_ssize_t index, tokens = max(workspace.chunk.capacity(), workspace.encoder.capacity())
    for index in range(len(workspace.scratches)):
        tokens = max(tokens, (<Scratch>PyTuple_GET_ITEM(workspace.scratches, index)).capacity())
    return tokens <= MOST_IDLE_TOKENS and workspace.table.shape[0] <= MOST_IDLE_DOUBLES
