"""What a kernel works with: memory that grows on demand, and a pulse through which Ctrl-C comes."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdlib cimport calloc, free
from libc.string cimport memcpy


cdef extern from "intrinsics.h":
    void prefer_large_pages "rg_prefer_large_pages"(void* memory, size_t size) noexcept

cdef enum:
    CACHE_LINE = 64
    FEWEST_ITEMS = 256
    MOST_EXACT_ITEMS = 1 << 12
    # In bytes.
    COPIED_AT_ONCE = 1 << 22
    WORTH_LARGE_PAGES = 1 << 22

cdef dict _FORMATS = {}  # of the buffer protocol, by the name of a C type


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


cdef class Scratch:
    def __cinit__(self, Pulse pulse not None):
        self.pulse = pulse

    cdef Py_ssize_t capacity(self) noexcept:
        return 0


@cython.final
cdef class _Zeros:
    """Memory for a view. Cython's own array takes over twice as long to make."""

    cdef void* items
    cdef Py_ssize_t size, item_size
    cdef bytes format

    cdef void* allocate(self, Py_ssize_t size, Py_ssize_t item_size) except NULL:
        # calloc checks the product for overflow, and pages that are never touched cost nothing.
        self.items, self.size, self.item_size = calloc(size, item_size), size, item_size
        if self.items == NULL:
            raise MemoryError(f"rapidgram could not allocate {size:,} items of {item_size} bytes")
        if size * item_size >= WORTH_LARGE_PAGES:
            prefer_large_pages(self.items, size * item_size)
        return self.items

    def __dealloc__(self):
        free(self.items)

    def __getbuffer__(self, Py_buffer* buffer, int flags):
        buffer.obj, buffer.buf, buffer.len = self, self.items, self.size * self.item_size
        buffer.format, buffer.itemsize, buffer.readonly = self.format, self.item_size, False
        buffer.ndim, buffer.shape, buffer.strides = 1, &self.size, &self.item_size
        buffer.suboffsets = NULL


cdef bytes _format_of(Item* items):
    cdef bytes known = _FORMATS.get(cython.typeof(items))
    if known is None:
        known = _FORMATS[cython.typeof(items)] = memoryview(<Item[:1]>items).format.encode()
    return known


cdef Item[::1] grown(Item[::1] view, Py_ssize_t size):
    cdef Py_ssize_t old_size = view.shape[0]
    if old_size >= max(size, 1):
        return view

    if IS_CHECKED and old_size < MOST_EXACT_ITEMS:
        size = max(size, 1)  # Room to spare would hide a small overrun.
    else:  # Growing by half at least keeps repeated growth linear.
        size = max(size, old_size + old_size // 2, <Py_ssize_t>FEWEST_ITEMS)
    cdef _Zeros zeros = _Zeros.__new__(_Zeros)
    cdef Item* items = <Item*>zeros.allocate(size, sizeof(Item))
    zeros.format = _format_of(items)
    if old_size:
        _copy(<char*>items, <const char*>&view[0], old_size * sizeof(Item))
    return zeros


cdef uint64_t[::1] aligned_words(uint64_t[::1] words, Py_ssize_t size):
    if words.shape[0] >= max(size, 1):
        return words
    words = None
    words = grown(words, size + CACHE_LINE // sizeof(uint64_t))
    return words[-<size_t>&words[0] % CACHE_LINE // sizeof(uint64_t):]


cdef int _copy(char* target, const char* source, size_t size) except -1:
    """Heed Ctrl-C on the way: the first write to hundreds of megabytes can take a second."""
    cdef size_t start = 0
    while size - start > COPIED_AT_ONCE:
        memcpy(target + start, source + start, COPIED_AT_ONCE)
        start += COPIED_AT_ONCE
        PyErr_CheckSignals()
    memcpy(target + start, source + start, size - start)
    return 0
