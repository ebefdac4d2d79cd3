"""The length of a longest common subsequence, by Hyyrö's bit-parallel algorithm.

A long pattern is cut into strips of 256 tokens, so that its masks stay small. Only one carry for
each token of the other text passes from a strip to the next.
"""

cimport cython
from libc.string cimport memset

from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown
from rapidgram._kernels.counting.masks cimport (
    Bits,
    Bits128,
    Bits256,
    Bits64,
    count_zeros,
    fill,
    mark,
    next_row,
    unmark,
)

cdef enum:
    STRIP = 256
    MOST_CACHED_MASKS = 1 << 16


@cython.final
cdef class Lcs(Scratch):
    cdef Py_ssize_t capacity(self) noexcept:
        return max(self.masks.shape[0] // (STRIP // 64), self.carries.shape[0])

    cdef Py_ssize_t length(self, const Id[::1] first, const Id[::1] second, Py_ssize_t vocabulary) \
            except -1 nogil:
        if first.shape[0] > max(second.shape[0], 64):
            return self.length(second, first, vocabulary)
        cdef Py_ssize_t size = first.shape[0], rows = second.shape[0]
        if size == 0 or rows == 0:
            return 0
        if vocabulary * (STRIP // 64) > self.masks.shape[0] or rows > self.carries.shape[0]:
            self._grow(vocabulary, rows)

        cdef void* masks = &self.masks[0]
        beat(self.pulse, 2 * rows)
        if size <= 64:
            return _strip_length(<Bits64*>masks, &first[0], size, second, NULL)
        if size <= 128:
            return _strip_length(<Bits128*>masks, &first[0], size, second, NULL)

        cdef Py_ssize_t start = 0, common = 0
        cdef uint8_t* carries = &self.carries[0]
        memset(carries, 0, rows)
        while start < size:
            common += _strip_length(
                <Bits256*>masks, &first[start], min(size - start, STRIP), second, carries
            )
            beat(self.pulse, rows * (4 if vocabulary < MOST_CACHED_MASKS else STEPS_PER_PROBE))
            start += STRIP
        return common

    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t rows) except -1 with gil:
        self.masks = grown(self.masks, vocabulary * (STRIP // 64))
        self.carries = grown(self.carries, rows)
        return 0


cdef inline Py_ssize_t _strip_length(
    Bits* masks, const Id* strip, Py_ssize_t size, const Id[::1] text, uint8_t* carries
) noexcept nogil:
    """Return how much of the LCS falls in this strip. `carries` is NULL for an only strip."""
    cdef Bits row
    cdef Py_ssize_t index
    fill(&row, <uint64_t>-1)
    mark(masks, strip, size)
    if carries == NULL:
        for index in range(text.shape[0]):
            next_row(&row, &masks[text[index]], 0)
    else:
        for index in range(text.shape[0]):
            carries[index] = next_row(&row, &masks[text[index]], carries[index])
    unmark(masks, strip, size)
    return count_zeros(&row)
