# The passes of n-gram matching for long texts, in which each order's n-grams get ids of their own.

from libc.stdint cimport uint32_t, uint64_t

from rapidgram._kernels.base.bits cimport bit_at
from rapidgram._kernels.base.scratch cimport Pulse, report_stride, stride_end
from rapidgram._kernels.base.segments cimport Id

ctypedef struct Grams:
    # The n-grams of one text that may still match: where each starts, and its id.
    uint32_t* starts
    Id* ids
    Py_ssize_t count

ctypedef struct Tally:
    uint32_t in_reference
    uint32_t in_prediction


cdef inline int start_with_tokens(
    Grams* grams, const Id[::1] tokens, Tally* tallies, Pulse pulse
) except -1 nogil:
    cdef Py_ssize_t index, first = 0
    while first < tokens.shape[0]:
        for index in range(first, stride_end(first, tokens.shape[0])):
            grams.starts[index], grams.ids[index] = <uint32_t>index, tokens[index]
            tallies[tokens[index]] = Tally(0, 0)
        first = report_stride(pulse, first, tokens.shape[0])
    return 0


cdef inline int stock_tallies(const Grams* theirs, Tally* tallies, Pulse pulse) except -1 nogil:
    cdef Py_ssize_t index, first = 0
    while first < theirs.count:
        for index in range(first, stride_end(first, theirs.count)):
            tallies[theirs.ids[index]].in_reference += 1
        first = report_stride(pulse, first, theirs.count)
    return 0


cdef inline Py_ssize_t spend_tallies(
    const Grams* ours, Tally* tallies, uint64_t* matched, Pulse pulse
) except -1 nogil:
    """Count our n-grams that find a copy in theirs, except those already in `matched`."""
    cdef Py_ssize_t index, first = 0, matches = 0
    cdef Tally* tally
    cdef uint64_t hit
    cdef uint32_t start
    while first < ours.count:
        for index in range(first, stride_end(first, ours.count)):
            tally = &tallies[ours.ids[index]]
            hit = tally.in_prediction < tally.in_reference
            tally.in_prediction += 1
            if matched != NULL:
                start = ours.starts[index]
                hit &= not matched[start // 64] & bit_at(start)
                matched[start // 64] |= hit << start % 64
            matches += hit
        first = report_stride(pulse, first, ours.count)
    return matches


cdef inline void drop_last(Grams* grams, Py_ssize_t last_start) noexcept nogil:
    """Drop the n-gram at the end of the text, which has no token left to grow by."""
    grams.count -= grams.count > 0 and grams.starts[grams.count - 1] > last_start


cdef inline int keep_shared(Grams* grams, const Tally* tallies, Pulse pulse) except -1 nogil:
    """Drop the n-grams that one side lacks, which is cheaper than hashing them."""
    cdef Py_ssize_t index, first = 0, kept = 0
    cdef Id gram
    while first < grams.count:
        for index in range(first, stride_end(first, grams.count)):
            gram = grams.ids[index]
            grams.starts[kept], grams.ids[kept] = grams.starts[index], gram
            kept += min(tallies[gram].in_reference, tallies[gram].in_prediction) != 0
        first = report_stride(pulse, first, grams.count)
    grams.count = kept
    return 0
