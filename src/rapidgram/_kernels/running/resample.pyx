"""Draws rows of a table, and sums them. NumPy would copy the rows first, or start BLAS's threads.

Counts are small, so several columns share a machine word, and one addition serves them all.
"""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from rapidgram._kernels.base.bits cimport wide
from rapidgram._kernels.base.scratch cimport aligned_words
from rapidgram._kernels.running.jobs cimport Job
from rapidgram._kernels.running.workspace cimport Workspace

import numpy

cdef enum:
    NANOSECONDS_PER_PICK = 2
    SCALED_AT_ONCE = 512  # Few such runs have an unfair pick, even among a million rows.
    LANES = 8  # The table is cut into strips, in which a row is one cache line.


def draw_below(bits, uint32_t limit, Py_ssize_t count):
    """Return the integers that a new NumPy Generator on these bits would draw, in less time.

    By Lemire's method, from each half of the raw words.
    """
    array = numpy.empty(count + 1, numpy.uint32)
    cdef uint32_t[::1] picks = array
    cdef const uint32_t[::1] halves
    cdef Py_ssize_t start, size, kept = 0
    while kept < count:
        words = bits.random_raw((count - kept + 1) // 2).astype("<u8", copy=False)
        halves, start = words.view("<u4").astype(numpy.uint32, copy=False), 0
        with nogil:
            while start < halves.shape[0]:
                size = min(halves.shape[0] - start, <Py_ssize_t>SCALED_AT_ONCE)
                _add_fair_picks(&halves[start], size, limit, &picks[kept], &kept)
                start += size
    return array[:count]


cdef wide _add_fair_picks(
    const uint32_t* halves, Py_ssize_t count, uint32_t limit, uint32_t* picks, Py_ssize_t* total
) noexcept nogil:
    """Bring the numbers below the limit, and then take out any that would bias the draw."""
    cdef uint32_t least_fair = (<uint64_t>1 << 32) % limit, unfair = 0
    cdef Py_ssize_t index, kept = 0
    for index in range(count):
        picks[index] = <uint64_t>halves[index] * limit >> 32
        unfair += halves[index] * limit < least_fair  # The product wraps around.
    for index in range(count if unfair else 0):
        picks[kept] = picks[index]
        kept += halves[index] * limit >= least_fair
    total[0] += count - unfair


def sum_resamples(table, draw, Py_ssize_t samples, Py_ssize_t step, workers):
    """Return, for each resample, the sum of its rows of a table of integers.

    `draw(first, count)` picks the rows of `count` resamples, `step` at a time, on any thread. A
    resample has at most as many rows as the table, and any such sum must fit in an int64.
    """
    bits = (int(max(table.max(), -table.min())) * len(table)).bit_length() + 1
    cdef _Resampling job = _Resampling(_packed(table, bits), draw, samples, step)
    cdef Py_ssize_t blocks = len(range(0, samples, step))
    job.run(blocks, <double>samples * len(table) * NANOSECONDS_PER_PICK, workers)
    return _unpacked(numpy.asarray(job.sums), bits, table.shape[1])


cdef object _packed(table, int bits):
    """Return strips of words. The columns fill the lowest field of each, then the next field."""
    rows, width = table.shape
    count = len(range(0, width, 64 // bits * LANES))
    strips = numpy.asarray(aligned_words(None, count * rows * LANES)[:count * rows * LANES])
    strips = strips.view(numpy.int64).reshape(count, rows, LANES)
    for column in range(width):
        field, word = divmod(column, count * LANES)
        strips[word // LANES, :, word % LANES] += table[:, column] << (field * bits)
    return strips


cdef object _unpacked(words, int bits, width):
    fields = []
    for start in range(0, width, words.shape[1]):
        field = (words << (64 - bits)) >> (64 - bits)
        fields.append(field[:, :width - start])
        words = (words - field) >> bits  # A negative field has borrowed from the next.
    return numpy.hstack(fields)


@cython.final
cdef class _Resampling(Job):
    cdef const int64_t[:, :, ::1] strips
    cdef int64_t[:, ::1] sums
    cdef object draw
    cdef Py_ssize_t step

    def __cinit__(self, strips, draw, Py_ssize_t samples, Py_ssize_t step):
        self.strips, self.draw, self.step = strips, draw, step
        self.sums = numpy.empty((samples, len(strips) * LANES), numpy.int64)

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef Py_ssize_t block
        for block in range(start, stop):
            sums = self.sums[block * self.step:(block + 1) * self.step]
            _sum_block(self.strips, self.draw(block * self.step, sums.shape[0]), sums)
        return 0


cdef int _sum_block(const int64_t[:, :, ::1] strips, drawn, int64_t[:, ::1] sums) except -1:
    cdef const uint32_t[:, ::1] picks = drawn
    cdef Py_ssize_t strip, sample
    if picks.shape[0] != sums.shape[0] or drawn.max() >= strips.shape[1]:
        raise IndexError(f"each resample needs picks among the table's {strips.shape[1]} rows")
    with nogil:
        for strip in range(strips.shape[0]):
            for sample in range(picks.shape[0]):
                _add_rows(
                    &strips[strip, 0, 0],
                    &picks[sample, 0],
                    picks.shape[1],
                    &sums[sample, strip * LANES],
                )
    return 0


cdef wide _add_rows(const int64_t* strip, const uint32_t* picks, Py_ssize_t count, int64_t* sums) \
        noexcept nogil:
    cdef Py_ssize_t lane, pick = 0
    cdef int64_t[LANES] totals
    for lane in range(LANES):
        totals[lane] = 0
    # Four rows at a time, or GCC uses only half of each vector.
    while pick + 4 <= count:
        a, b = strip + <size_t>picks[pick] * LANES, strip + <size_t>picks[pick + 1] * LANES
        c, d = strip + <size_t>picks[pick + 2] * LANES, strip + <size_t>picks[pick + 3] * LANES
        for lane in range(LANES):
            totals[lane] += a[lane] + b[lane] + c[lane] + d[lane]
        pick += 4
    for pick in range(pick, count):
        for lane in range(LANES):
            totals[lane] += strip[<size_t>picks[pick] * LANES + lane]
    for lane in range(LANES):
        sums[lane] = totals[lane]
