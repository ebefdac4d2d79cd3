# Matching six orders of n-grams, as chrF does, where the distinct tokens are few, as letters are.
#
# An n-gram can only match where the prediction has its last token. So the prediction's positions
# get their bits by token, not in order, and all those of one token lie in one bin. A bin has a line
# for each token: for each distance, the bin's positions that come that far after the token.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport bit_at
from rapidgram._kernels.base.scratch cimport Pulse, report_stride, stride_end
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.counting.masks cimport Bits, fill, spend_lowest, words_in

cdef enum:
    BINNED_ORDERS = 6

    # Where a bin's lines start.
    UNSPENT_LINE = 0  # by order: the positions that have not matched
    EMPTY_LINE = BINNED_ORDERS
    TOKEN_LINES = 2 * BINNED_ORDERS

ctypedef struct Bins:
    # By token: its copies; after `pack`, where their bits end; after `mark_bins`, where they start.
    uint32_t* places
    Py_ssize_t vocabulary
    Py_ssize_t count


cdef inline uint32_t count_copies(Bins bins, const Id[::1] prediction) noexcept nogil:
    """Return the most that any token has."""
    cdef Py_ssize_t index
    cdef uint32_t most = 0
    memset(bins.places, 0, bins.vocabulary * sizeof(uint32_t))
    for index in range(prediction.shape[0]):
        bins.places[prediction[index]] += 1
    for index in range(bins.vocabulary):
        most = max(most, bins.places[index])
    return most


cdef inline Py_ssize_t pack(Bins bins, uint32_t capacity) noexcept nogil:
    """Fill the bins one after another, note where each token's bits end, and count the bins."""
    cdef Py_ssize_t token
    cdef uint32_t used = 0, free
    for token in range(bins.vocabulary):
        free = capacity - used % capacity
        used += bins.places[token] + (free if bins.places[token] > free else 0)
        bins.places[token] = used
    return used // capacity + 1


cdef inline Py_ssize_t masks_per_bin(Bins bins) noexcept nogil:
    return TOKEN_LINES + bins.vocabulary * BINNED_ORDERS


cdef inline void mark_bins(Bits* table, Bins bins, const Id[::1] prediction) noexcept nogil:
    cdef size_t[BINNED_ORDERS] recent
    cdef Py_ssize_t index, back
    cdef Bits* lines
    cdef uint32_t place
    memset(table, 0, bins.count * masks_per_bin(bins) * sizeof(Bits))
    for index in range(bins.count):
        for back in range(BINNED_ORDERS):
            fill(table + index * masks_per_bin(bins) + UNSPENT_LINE + back, <uint64_t>-1)
    for back in range(BINNED_ORDERS):  # Before the text starts, set bits that are set already.
        recent[back] = UNSPENT_LINE
    for index in range(prediction.shape[0]):
        _remember(recent, prediction[index])
        place = bins.places[prediction[index]] - 1
        bins.places[prediction[index]] = place
        lines = _bin_with(table, bins, place)
        for back in range(BINNED_ORDERS):
            lines[recent[back] + back].words[place // 64 % words_in(table)] |= bit_at(place)


cdef inline int spend_bins(Bits* table, Bins bins, const Id[::1] reference, Pulse pulse) \
        except -1 nogil:
    """Match each n-gram of the reference, lengthening it backwards from its last token."""
    cdef size_t[BINNED_ORDERS] recent
    cdef Py_ssize_t index, back, word, first = 0
    cdef Bits* lines
    cdef Bits gram
    for back in range(BINNED_ORDERS):
        recent[back] = EMPTY_LINE
    while first < reference.shape[0]:
        for index in range(first, stride_end(first, reference.shape[0])):
            _remember(recent, reference[index])
            lines = _bin_with(table, bins, bins.places[reference[index]])
            fill(&gram, <uint64_t>-1)
            for back in range(BINNED_ORDERS):
                for word in range(words_in(table)):
                    gram.words[word] &= lines[recent[back] + back].words[word]
                spend_lowest(lines + UNSPENT_LINE + back, &gram)
        first = report_stride(pulse, first, reference.shape[0])
    return 0


cdef inline void _remember(size_t* recent, size_t token) noexcept nogil:
    """Keep where the lines of the last few tokens start, the newest first."""
    cdef int back
    for back in reversed(range(1, BINNED_ORDERS)):
        recent[back] = recent[back - 1]
    recent[0] = TOKEN_LINES + token * BINNED_ORDERS


cdef inline Bits* _bin_with(Bits* table, Bins bins, uint32_t place) noexcept nogil:
    return table + place // (8 * sizeof(Bits)) * masks_per_bin(bins)
