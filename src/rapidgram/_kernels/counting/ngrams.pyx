"""Clipped n-gram counts (Papineni et al., 2002), for every order up to a highest one.

A prediction's n-gram matches while the reference has an unspent copy of it. Copies are matched
from the left, so the count clipped against several references is the number of places in the
prediction that matched in any of them.
"""

cimport cython
from libc.string cimport memset

from rapidgram._kernels.base.bits cimport count_bits
from rapidgram._kernels.base.scratch cimport Pulse, beat, grown
from rapidgram._kernels.counting.bins cimport (
    BINNED_ORDERS,
    UNSPENT_LINE,
    Bins,
    count_copies,
    mark_bins,
    masks_per_bin,
    pack,
    spend_bins,
)
from rapidgram._kernels.counting.chains cimport (
    Grams,
    Tally,
    drop_last,
    keep_shared,
    spend_tallies,
    start_with_tokens,
    stock_tallies,
)
from rapidgram._kernels.counting.masks cimport (
    Bits,
    Bits128,
    Bits256,
    Bits64,
    count_zeros,
    fill,
    mark,
    next_row,
    spend_lowest,
    unmark,
    words_in,
)

cdef enum:
    LONGEST_MASKED = 256
    MASK_WORDS = LONGEST_MASKED // 64
    LONGEST_BINNED = 1 << 12
    BIN_TABLE_WORDS = 1 << 15
    MOST_BIN_WORDS_PER_TOKEN = 40  # Clearing a larger table would cost more than bins save.


@cython.final
cdef class NgramCounter(Scratch):
    def __cinit__(self, Pulse pulse not None):
        self.interner = Interner(pulse)

    cdef Py_ssize_t capacity(self) noexcept:
        return max(
            self.starts.shape[0], self.masks.shape[0] // MASK_WORDS, self.matched.shape[0] // 16
        )

    cdef const Matches* clip(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t orders,
        Pooling pooling,
        bint with_lcs=False,
    ) except NULL nogil:
        cdef Py_ssize_t length = prediction.shape[0]
        cdef Py_ssize_t tokens = length + reference.shape[0]
        orders = self.result.orders = min(orders, length)
        # Bins take the most: two neighbours may be just over half full, and the last one empty.
        cdef Py_ssize_t words = 2 * _words_for(length) + MASK_WORDS
        cdef Py_ssize_t matched_words = orders * words if pooling else 0
        if (
            tokens >= self.starts.shape[0]
            or MASK_WORDS * vocabulary > self.masks.shape[0]
            or orders >= self.matches.shape[0]
            or matched_words >= self.matched.shape[0]
        ):
            self._grow(tokens, vocabulary, matched_words)
        if pooling != NEXT_REFERENCE:
            memset(&self.matches[0], 0, orders * sizeof(Py_ssize_t))
        if pooling == FIRST_REFERENCE:
            memset(&self.matched[0], 0, matched_words * sizeof(uint64_t))

        cdef void* masks = &self.masks[0]
        self.result.lcs = -1
        if length == 0 or reference.shape[0] == 0:
            return &self.result
        if length > 128 and self._clip_by_bins(prediction, reference, vocabulary, pooling):
            return &self.result
        if length <= 64:
            _clip_by_masks(self, <Bits64*>masks, prediction, reference, pooling, with_lcs)
        elif length <= 128:
            _clip_by_masks(self, <Bits128*>masks, prediction, reference, pooling, with_lcs)
        elif length <= LONGEST_MASKED:
            _clip_by_masks(self, <Bits256*>masks, prediction, reference, pooling, with_lcs)
        else:
            self._clip_by_chaining(prediction, reference, vocabulary, pooling)
        return &self.result

    cdef bint _clip_by_bins(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Pooling pooling,
    ) except -1 nogil:
        """Return False if bins do not suit, which holds for all of a row's references or none."""
        if self.result.orders != BINNED_ORDERS:
            return False
        if max(prediction.shape[0], vocabulary) > LONGEST_BINNED:
            return False
        cdef Bins bins = Bins(&self.tallies[0], vocabulary, 0)  # Only chaining needs its tallies.
        cdef uint32_t copies = count_copies(bins, prediction)
        if not self.bin_table.shape[0]:
            with gil:
                self.bin_table = grown(self.bin_table, BIN_TABLE_WORDS)
        cdef void* table = &self.bin_table[0]
        if copies <= 64:
            return _clip_in_bins(self, <Bits64*>table, bins, prediction, reference, pooling)
        if copies <= 128:
            return _clip_in_bins(self, <Bits128*>table, bins, prediction, reference, pooling)
        return False

    cdef int _clip_by_chaining(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Pooling pooling,
    ) except -1 nogil:
        """Number each n-gram by (its prefix's id, its last token), one order at a time."""
        cdef Py_ssize_t length = prediction.shape[0], prefixes = vocabulary, order
        cdef Tally* tallies = <Tally*>&self.tallies[0]
        cdef Grams ours = Grams(&self.starts[0], &self.gram_ids[0], length)
        cdef Grams theirs = Grams(&self.starts[length], &self.gram_ids[length], reference.shape[0])
        cdef uint64_t* matched = NULL
        start_with_tokens(&ours, prediction, tallies, self.pulse)
        start_with_tokens(&theirs, reference, tallies, self.pulse)

        for order in range(1, self.result.orders + 1):
            if order > 1:
                drop_last(&ours, length - order)
                drop_last(&theirs, reference.shape[0] - order)
                self.interner.clear_for_pairs(prefixes, vocabulary)
                if not self.interner.slots_per_prefix:
                    keep_shared(&ours, tallies, self.pulse)
                    keep_shared(&theirs, tallies, self.pulse)
                _extend(self, &theirs, &reference[0] + order - 1, False)
                _extend(self, &ours, &prediction[order - 1], True)
                if theirs.count == 0:
                    break
                prefixes = self.interner.table.size + 1
                memset(tallies, 0, prefixes * sizeof(Tally))
            if pooling:
                matched = &self.matched[(order - 1) * _words_for(length)]
            stock_tallies(&theirs, tallies, self.pulse)
            self.matches[order - 1] += spend_tallies(&ours, tallies, matched, self.pulse)
        return 0

    cdef int _grow(self, Py_ssize_t tokens, Py_ssize_t vocabulary, Py_ssize_t matched_words) \
            except -1 with gil:
        self.matches = grown(self.matches, self.result.orders + 1)
        self.result.by_order = &self.matches[0]
        self.matched = grown(self.matched, matched_words + 1)
        self.starts = grown(self.starts, tokens + 1)
        self.masks = grown(self.masks, MASK_WORDS * vocabulary)
        self.gram_ids = grown(self.gram_ids, self.starts.shape[0])
        self.gram_masks = grown(self.gram_masks, MASK_WORDS * self.starts.shape[0])
        self.tallies = grown(self.tallies, max(2 * self.starts.shape[0], self.masks.shape[0]))
        return 0


cdef inline Py_ssize_t _words_for(Py_ssize_t bits) noexcept nogil:
    return (bits + 63) // 64


cdef inline int _clip_by_masks(
    NgramCounter counter,
    Bits* masks,
    const Id[::1] prediction,
    const Id[::1] reference,
    Pooling pooling,
    bint with_lcs,
) except -1 nogil:
    """Shift-and matching, with a bit for each position of a short prediction.

    An n-gram of the reference has a bit wherever it ends in the prediction: one place after its
    prefix does, and on its last token. Each pass over the reference matches two orders.
    """
    cdef Bits* grams = <Bits*>&counter.gram_masks[0]  # of the highest order so far, by their end
    cdef Bits mask, prefix, lower, upper, lower_unspent, upper_unspent, lcs_row
    cdef Py_ssize_t end, order = 0, orders = counter.result.orders

    mark(masks, &prediction[0], prediction.shape[0])
    fill(&lcs_row, <uint64_t>-1)
    while order < orders:
        fill(&prefix, 0)
        fill(&lower, 0)
        fill(&lower_unspent, <uint64_t>-1)
        fill(&upper_unspent, <uint64_t>-1)
        for end in range(reference.shape[0]):
            mask = masks[reference[end]]
            upper = _shift_and(lower, mask)
            if order:
                lower, prefix = _shift_and(prefix, mask), grams[end]
            else:
                lower = mask
                if with_lcs:
                    next_row(&lcs_row, &mask, 0)
            grams[end] = upper
            spend_lowest(&lower_unspent, &lower)
            spend_lowest(&upper_unspent, &upper)

        _add_spent(counter, order, order, lower_unspent, pooling)
        order += 1
        if order == orders or not _add_spent(counter, order, order, upper_unspent, pooling):
            break
        order += 1
        beat(counter.pulse, 2 * reference.shape[0])
    unmark(masks, &prediction[0], prediction.shape[0])
    if with_lcs:
        counter.result.lcs = count_zeros(&lcs_row)
    return beat(counter.pulse, 2 * reference.shape[0])


cdef inline bint _clip_in_bins(
    NgramCounter counter,
    Bits* table,
    Bins bins,
    const Id[::1] prediction,
    const Id[::1] reference,
    Pooling pooling,
) except -1 nogil:
    cdef Py_ssize_t index, order
    cdef Bits* unspent
    bins.count = pack(bins, 8 * sizeof(Bits))
    cdef Py_ssize_t words = bins.count * masks_per_bin(bins) * words_in(table)
    if words > min(MOST_BIN_WORDS_PER_TOKEN * prediction.shape[0], BIN_TABLE_WORDS):
        return False
    mark_bins(table, bins, prediction)
    spend_bins(table, bins, reference, counter.pulse)
    for index in range(bins.count):
        unspent = table + index * masks_per_bin(bins) + UNSPENT_LINE
        for order in range(BINNED_ORDERS):
            _add_spent(counter, order, index * BINNED_ORDERS + order, unspent[order], pooling)
    beat(counter.pulse, BINNED_ORDERS * prediction.shape[0])
    return True


cdef inline bint _add_spent(
    NgramCounter counter, Py_ssize_t order, Py_ssize_t record, Bits unspent, Pooling pooling
) noexcept nogil:
    """Count the places that matched, unless `record` has them from an earlier reference.

    Return whether any matched.
    """
    cdef uint64_t spent, any_spent = 0
    cdef Py_ssize_t word, slot
    for word in range(words_in(&unspent)):
        spent = ~unspent.words[word]
        any_spent |= spent
        if pooling:
            slot = record * words_in(&unspent) + word
            spent &= ~counter.matched[slot]
            counter.matched[slot] |= spent
        counter.matches[order] += count_bits(spent)
    return any_spent != 0


cdef inline Bits _shift_and(Bits bits, Bits mask) noexcept nogil:
    cdef uint64_t word, carry = 0
    cdef int index
    for index in range(words_in(&bits)):
        word = bits.words[index]
        bits.words[index] = (word << 1 | carry) & mask.words[index]
        carry = word >> 63
    return bits


cdef inline int _extend(
    NgramCounter counter, Grams* grams, const Id* last_tokens, bint known_only
) except -1 nogil:
    return counter.interner.lengthen(grams.ids, grams.count, last_tokens, grams.starts, known_only)
