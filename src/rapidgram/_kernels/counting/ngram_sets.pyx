"""Overlaps of sets of n-grams, in which a repeated n-gram counts once.

Each n-gram is numbered by (its prefix's id, its last token). Unlike clipping, this must number
the n-grams that only one text holds too, since each side's distinct ones are counted.
"""

cimport cython
from libc.string cimport memcpy, memset

from rapidgram._kernels.base.scratch cimport Pulse, beat, grown
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
)
from rapidgram._kernels.counting.ngrams cimport ngrams_in

cdef enum:
    PREDICTION_SIDE = 1
    REFERENCE_SIDE = 2


@cython.final
cdef class DistinctNgramCounter(Scratch):
    def __cinit__(self, Pulse pulse not None):
        self.interner = Interner(pulse)

    cdef Py_ssize_t capacity(self) noexcept:
        return self.sides.shape[0]

    cdef int count(
        self,
        const Id[::1] prediction,
        const Id[::1] reference,
        Py_ssize_t vocabulary,
        Py_ssize_t orders,
        double* overlaps,
    ) except -1 nogil:
        cdef Py_ssize_t our_length = prediction.shape[0], their_length = reference.shape[0]
        cdef Py_ssize_t order, ids = vocabulary, tokens = our_length + their_length
        if tokens >= self.grams.shape[0] or vocabulary >= self.sides.shape[0]:
            self._grow(vocabulary, tokens)
        cdef Id* ours = &self.grams[0]
        cdef Id* theirs = ours + our_length
        cdef uint8_t* sides = &self.sides[0]
        if our_length:
            memcpy(ours, &prediction[0], our_length * sizeof(Id))
        if their_length:
            memcpy(theirs, &reference[0], their_length * sizeof(Id))

        for order in range(1, orders + 1):
            if order > 1:
                self.interner.clear_for_pairs(ids, vocabulary)
                self._extend(ours, prediction, order)
                self._extend(theirs, reference, order)
                ids = self.interner.table.size
            memset(sides, 0, ids)
            _mark(sides, ours, ngrams_in(our_length, order), PREDICTION_SIDE)
            _mark(sides, theirs, ngrams_in(their_length, order), REFERENCE_SIDE)
            _tally(sides, ids, overlaps + OVERLAP_WIDTH * (order - 1))
            beat(self.pulse, tokens + 1)
        return 0

    cdef int _extend(self, Id* grams, const Id[::1] text, Py_ssize_t order) except -1 nogil:
        """Lengthen each n-gram of the text by one token."""
        cdef Py_ssize_t count = ngrams_in(text.shape[0], order)
        return self.interner.lengthen(grams, count, &text[order - 1], NULL, False) if count else 0

    cdef int _grow(self, Py_ssize_t vocabulary, Py_ssize_t tokens) except -1 with gil:
        self.grams = grown(self.grams, tokens + 1)
        self.sides = grown(self.sides, max(vocabulary + 1, self.grams.shape[0]))
        return 0


cdef inline void _mark(uint8_t* sides, const Id* grams, Py_ssize_t count, uint8_t side) \
        noexcept nogil:
    cdef Py_ssize_t index
    for index in range(count):
        sides[grams[index]] |= side


cdef inline void _tally(const uint8_t* sides, Py_ssize_t ids, double* overlap) noexcept nogil:
    cdef int ours = 0, theirs = 0, both = 0
    cdef Py_ssize_t gram
    for gram in range(ids):
        ours += sides[gram] & PREDICTION_SIDE != 0
        theirs += sides[gram] & REFERENCE_SIDE != 0
        both += sides[gram] == PREDICTION_SIDE | REFERENCE_SIDE
    overlap[MATCHED], overlap[IN_PREDICTION], overlap[IN_REFERENCE] = both, ours, theirs
