"""Finds the texts of an index whose ROUGE-L F with a query is above a bar, while reading few.

Only the query's rare tokens are looked up, and the commoner one is, the fewer tiers of its list can
match. A posting is dropped unless both tails are long enough and alike enough, and a long text
unless the sketches are too. The bounds only ever spare an LCS: the metric's own formula decides.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int64_t, uint64_t

from rapidgram._kernels.base.bits cimport count_bits, wide
from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown
from rapidgram._kernels.bulk.lcs_index cimport (
    Posting,
    PostingList,
    first_shared_rank,
    sketch_start,
    slack,
    tier_of,
)
from rapidgram._kernels.bulk.lcs_query cimport LENGTH_BITS, LONGEST, next_rank, sketch_size
from rapidgram._kernels.counting.formulas cimport f_measure, share

cdef enum:
    FRACTION_BITS = 30

ctypedef struct Bound:
    # F is above the bar only if the LCS is above `fixed + slope * the text's length`.
    double fixed
    double slope


@cython.final
cdef class LcsSearch:
    def __cinit__(self):
        self.pulse, self.query = Pulse(), Query()
        self.lcs = Lcs(self.pulse)

    cdef int start(self, LcsIndex index, const Id* ids, Py_ssize_t length) except -1 nogil:
        if index.count > self.met_in.shape[0] or self.number == UINT32_MAX:
            self._forget(index.count)
        self.number += 1
        self.query.load(ids, length)
        index.warm_cache(self.query)
        self.rank, self.posting = first_shared_rank(index, self.query), 0
        return beat(self.pulse, (length + 1) * STEPS_PER_PROBE)

    cdef int next_match(self, LcsIndex index, double bar, Match* match) except -1 nogil:
        cdef Bound bound = Bound(
            bar * index.query_weight * self.query.length - slack(), bar * (1 - index.query_weight)
        )
        cdef Py_ssize_t tail, token, stop
        cdef const PostingList* postings
        cdef const Posting* hit

        while self.rank < self.query.length and bar < 1:
            tail, token = self.query.length - self.rank, self.query.rarest_first[self.rank]
            if tail < bound.fixed + bound.slope * tail:  # Not even the tail itself would match.
                break
            if token < index.list_count:
                postings = &index.lists[token]
                # The tail limits a match's length, and so how much of it can be rarer than this.
                stop = postings.ends[tier_of(1 + slack() - share(bound.slope * tail, tail - bound.fixed))]
                while True:
                    _pass_hopeless(
                        postings.items, &self.posting, stop, tail, self.query.signatures[self.rank], bound
                    )
                    if self.posting >= stop:
                        break
                    hit = postings.items + self.posting
                    self.posting += 1
                    if self.met_in[hit.text] != self.number:
                        self.met_in[hit.text] = self.number
                        match.text = hit.text
                        match.fmeasure = self._fmeasure(
                            index, hit.text, bound.fixed + bound.slope * (hit.shape & LONGEST)
                        )
                        if match.fmeasure > bar:
                            return 1
                beat(self.pulse, stop)
            self.rank, self.posting = next_rank(self.query, self.rank), 0
        return 0

    cdef double _fmeasure(self, LcsIndex index, Py_ssize_t text, double least) except -1 nogil:
        """Return F, or else 0 if the sketches show that the LCS is below `least`."""
        cdef Py_ssize_t start = index.bounds[text], stop = index.bounds[text + 1]
        cdef Py_ssize_t ours = self.query.length, theirs = stop - start
        cdef Py_ssize_t unshared = 0, words = sketch_size(theirs)
        if words:
            _count_unshared(
                self.query.sketch(words), &index.sketches[sketch_start(index, text)], words, &unshared
            )
            beat(self.pulse, words)
            if ours + theirs - unshared < 2 * least:
                return 0
        cdef Py_ssize_t common = self.lcs.length(
            self.query.ids[:ours],
            index.ids[start:stop],
            max(index.vocabulary, <Py_ssize_t>self.query.rarest_first[0] + 1),
        )
        return f_measure(share(common, ours), share(common, theirs), index.beta_squared)

    cdef int _forget(self, Py_ssize_t texts) except -1 with gil:
        cdef uint32_t[::1] zeros = None
        self.met_in, self.number = grown(zeros, texts + texts // 2), 0
        return 0


cdef wide _pass_hopeless(
    const Posting* postings,
    Py_ssize_t* place,
    Py_ssize_t stop,
    Py_ssize_t tail,
    uint64_t signature,
    Bound bound,
) noexcept nogil:
    """Move on to a posting whose tail may have enough in common with the query's."""
    # In fixed point, rounded so as to lose no match.
    cdef int64_t fixed = <int64_t>(bound.fixed * (1 << FRACTION_BITS))
    cdef int64_t slope = <int64_t>(bound.slope * (1 << FRACTION_BITS))
    cdef int64_t length, their_tail, least, unshared
    cdef Py_ssize_t index = place[0]
    while index < stop:
        length = postings[index].shape & LONGEST
        their_tail = length - (postings[index].shape >> LENGTH_BITS)
        unshared = count_bits(signature ^ postings[index].signature)
        least = (fixed + slope * length) >> FRACTION_BITS
        if (tail + their_tail - unshared) >> 1 > least and min(tail, their_tail) > least:
            break
        index += 1
    place[0] = index


cdef wide _count_unshared(
    const uint64_t* ours, const uint64_t* theirs, Py_ssize_t words, Py_ssize_t* unshared
) noexcept nogil:
    cdef Py_ssize_t word, count = 0
    for word in range(words):
        count += count_bits(ours[word] ^ theirs[word])
    unshared[0] = count
