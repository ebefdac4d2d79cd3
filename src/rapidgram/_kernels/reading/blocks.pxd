# A collection of single segments, read a block at a time.

from cpython.exc cimport PyErr_CheckSignals

from rapidgram._kernels.reading.chunk cimport Chunk
from rapidgram._kernels.reading.reader cimport Reader

cdef enum:
    VOLUME_PER_TEXT = 8  # so that empty texts fill a block too


cdef inline Py_ssize_t read_block(
    Reader reader, Chunk chunk, rows, Py_ssize_t start, int position, Py_ssize_t volume
) except -1:
    """Add texts until the chunk has this volume in all, and return how many."""
    cdef Py_ssize_t row = start, stop = len(rows)
    while row < stop and chunk.volume < volume:
        reader.read_segment(chunk, rows[row], row, position)
        chunk.volume += VOLUME_PER_TEXT
        PyErr_CheckSignals()
        row += 1
    return row - start
