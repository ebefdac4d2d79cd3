# Result tuples built in place: a named tuple's own __new__ costs more than scoring a sentence.

from cpython.object cimport PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_SET_ITEM
from cpython.version cimport PY_VERSION_HEX


cdef extern from "Python.h":
    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t size)
    void PyObject_GC_UnTrack(void* container)


cdef inline object blank_tuple(type kind, Py_ssize_t size):
    """Return an instance of a subclass of tuple. Set every item before anything else sees it."""
    if PY_VERSION_HEX >= 0x030E0000:
        # A tuple now has a hash field to initialise. None is immortal, so safe to overwrite.
        return tuple.__new__(kind, [None] * size)
    return PyType_GenericAlloc(<PyTypeObject*>kind, size)


cdef inline int set_item(object items, Py_ssize_t index, object item) except -1:
    Py_INCREF(item)
    PyTuple_SET_ITEM(items, index, item)
    return 0


cdef inline object named_tuple(type kind, tuple items):
    cdef Py_ssize_t index
    result = blank_tuple(kind, len(items))
    for index in range(len(items)):
        set_item(result, index, items[index])
    return result


cdef inline object float_triple(type kind, double first, double second, double third):
    """Return a named tuple of three floats. It can be in no cycle, so the collector skips it."""
    triple = blank_tuple(kind, 3)
    PyObject_GC_UnTrack(<void*>triple)
    set_item(triple, 0, first)
    set_item(triple, 1, second)
    set_item(triple, 2, third)
    return triple


cdef inline dict untracked(dict triples):
    """Let the collector skip a dict of `float_triple`s, until something else is put in it."""
    if PY_VERSION_HEX < 0x030E0000:  # From 3.14, a dict no longer tracks itself on demand.
        PyObject_GC_UnTrack(<void*>triples)
    return triples
