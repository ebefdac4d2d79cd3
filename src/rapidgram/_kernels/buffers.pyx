"""Zero-filled memory for typed memoryviews, freed when the last view of it goes."""

from cython cimport view as cython_view
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy

cdef enum:
    FEWEST_ITEMS = 256


cdef Item[::1] grown(Item[::1] view, Py_ssize_t size):
    cdef Py_ssize_t old_size = view.shape[0]
    if old_size >= max(size, 1):
        return view

    # Growing by half at least keeps repeated growth linear. calloc checks the product for
    # overflow, and pages that are never touched cost nothing.
    size = max(size, old_size + old_size // 2, <Py_ssize_t>FEWEST_ITEMS)
    cdef Item* items = <Item*>calloc(size, sizeof(Item))
    if items == NULL:
        raise MemoryError(f"rapidgram could not allocate {size:,} items of {sizeof(Item)} bytes")

    cdef cython_view.array owner
    try:
        owner = <Item[:size]>items
    except BaseException:
        free(items)
        raise
    owner.callback_free_data = free
    if old_size:
        memcpy(items, &view[0], old_size * sizeof(Item))
    return owner
