# Named tuples without their own __new__, which costs more than scoring a sentence.

from cpython.object cimport PyObject, PyTypeObject
from cpython.ref cimport Py_INCREF
from cpython.version cimport PY_VERSION_HEX


cdef extern from "Python.h":
    ctypedef struct PyTupleObject:
        Py_hash_t ob_hash  # -1 until it is known

    object PyType_GenericAlloc(PyTypeObject* kind, Py_ssize_t size)
    void PyObject_GC_UnTrack(void* container)
    # These hand a reference on without counting it.
    PyObject* PyFloat_FromDouble(double value) except NULL
    void PyTuple_SET_ITEM(object items, Py_ssize_t index, PyObject* item) noexcept

cdef enum:
    # Before this version a tuple is known to hold only its hash and items, so it is built in place.
    FIRST_OPAQUE_TUPLE = 0x03100000


cdef inline object named_tuple(type kind, tuple items):
    if PY_VERSION_HEX >= FIRST_OPAQUE_TUPLE:
        return tuple.__new__(kind, items)
    cdef Py_ssize_t index
    result = _unfilled(kind, len(items))
    for index in range(len(items)):
        set_item(result, index, items[index])
    return result


cdef inline object float_triple(type kind, double first, double second, double third):
    """Return a named tuple of three floats. It can be in no cycle, so the collector may skip it."""
    if PY_VERSION_HEX >= FIRST_OPAQUE_TUPLE:
        return tuple.__new__(kind, (first, second, third))
    triple = _unfilled(kind, 3)
    PyObject_GC_UnTrack(<void*>triple)
    PyTuple_SET_ITEM(triple, 0, PyFloat_FromDouble(first))
    PyTuple_SET_ITEM(triple, 1, PyFloat_FromDouble(second))
    PyTuple_SET_ITEM(triple, 2, PyFloat_FromDouble(third))
    return triple


cdef inline int set_item(object items, Py_ssize_t index, object item) except -1:
    """Fill an empty place in a tuple that nothing else has seen yet."""
    Py_INCREF(item)
    PyTuple_SET_ITEM(items, index, <PyObject*>item)
    return 0


cdef inline object _unfilled(type kind, Py_ssize_t size):
    items = PyType_GenericAlloc(<PyTypeObject*>kind, size)
    (<PyTupleObject*>items).ob_hash = -1
    return items
