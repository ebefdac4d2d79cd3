"""Finds the texts of an index whose ROUGE-L F with a query is above a bar, while reading few.

Only the query's rare tokens are looked up, and the commoner one is, the fewer tiers of its list can
match. A posting is dropped unless both tails are long enough and alike enough, and a long text
unless the sketches are too. The bounds only ever spare an LCS: the metric's own formula decides.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int64_t, uint64_t

from rapidgram._kernels.base.bits cimport count_bits, prefetch, wide
from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown
from rapidgram._kernels.bulk.lcs_index cimport (
    PostingList,
    remove_posting,
    sketch_start,
    slack,
    tier_of,
)
from rapidgram._kernels.bulk.lcs_query cimport LENGTH_BITS, LONGEST, sketch_size
from rapidgram._kernels.counting.formulas cimport f_measure, share

cdef enum:
    FRACTION_BITS = 30
    POSTINGS_AHEAD = 48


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
        index.select(self.query)
        self.token = self.posting = 0
        return beat(self.pulse, (length + 1) * STEPS_PER_PROBE)

    cdef int next_match(self, LcsIndex index, double bar, Match* match) except -1 nogil:
        cdef Bound bound = Bound(
            bar * index.query_weight * self.query.length - slack(), bar * (1 - index.query_weight)
        )
        cdef Py_ssize_t rank, tail, stop
        cdef PostingList* postings = NULL
        cdef const Posting* hit

        while self.token < self.query.selected and bar < 1:
            rank = self.query.ranks[self.token]
            tail, stop = self.query.length - rank, 0
            if tail < bound.fixed + bound.slope * tail:  # Not even the tail itself would match.
                break
            if self.query.lists[self.token] < index.list_count:
                postings = &index.lists[self.query.lists[self.token]]
                stop = postings.ends[_last_tier(tail, bound)]
            while self.posting < stop:
                _pass_hopeless(
                    postings.items, &self.posting, stop, tail, self.query.signatures[rank], bound
                )
                if self.posting == stop:
                    break
                hit = postings.items + self.posting
                if hit.text < index.is_gone.shape[0] and index.is_gone[hit.text]:
                    remove_posting(postings, self.posting)
                    stop -= 1
                    continue
                self.posting += 1
                if self.met_in[hit.text] != self.number:
                    self.met_in[hit.text] = self.number
                    match[0] = Match(hit.text, self._fmeasure(index, hit, bound))
                    if match.fmeasure > bar:
                        return 1
            beat(self.pulse, stop)
            self.token, self.posting = self.token + 1, 0
        return 0

    cdef double _fmeasure(self, LcsIndex index, const Posting* hit, Bound bound) except -1 nogil:
        """Return F, or else 0 if the sketches show that it is within the bound."""
        cdef Py_ssize_t start = index.starts[hit.text]
        cdef Py_ssize_t ours = self.query.length, theirs = hit.shape & LONGEST
        cdef Py_ssize_t unshared = 0, words = sketch_size(theirs)
        cdef const uint64_t* sketch
        if words:
            sketch = &index.sketches[sketch_start(index, hit.text)]
            _count_unshared(self.query.sketch(words), sketch, words, &unshared)
            beat(self.pulse, words)
            if ours + theirs - unshared < 2 * (bound.fixed + bound.slope * theirs):
                return 0
        cdef Py_ssize_t common = self.lcs.length(
            self.query.ids[:ours],
            index.ids[start:start + theirs],
            max(index.vocabulary, <Py_ssize_t>self.query.rarest_first[0] + 1),
        )
        return f_measure(share(common, ours), share(common, theirs), index.beta_squared)

    cdef int _forget(self, Py_ssize_t texts) except -1 with gil:
        cdef uint32_t[::1] zeros = None
        self.met_in, self.number = grown(zeros, texts + texts // 2), 0
        return 0


cdef inline Py_ssize_t _last_tier(Py_ssize_t tail, Bound bound) noexcept nogil:
    """The query's tail limits a match's length, and so how much of that can precede its own."""
    return tier_of(1 + slack() - share(bound.slope * tail, tail - bound.fixed))


cdef wide _pass_hopeless(
    const Posting* postings,
    Py_ssize_t* place,
    Py_ssize_t stop,
    Py_ssize_t tail,
    uint64_t signature,
    Bound bound,
) noexcept nogil:
    """Move on to a posting whose tail may have enough in common with the query's."""
    # The tails share at most half of (their lengths - unshared). This is that bound in fixed point,
    # rounded so as to lose no match, with all that is the same for each posting on one side.
    cdef int64_t gain = <int64_t>((1 - 2 * bound.slope) * (1 << FRACTION_BITS)) + 1
    cdef int64_t need = <int64_t>((2 * bound.fixed - tail) * (1 << FRACTION_BITS)) - 1
    cdef int64_t length, rank, unshared
    cdef const Posting* posting = postings + place[0]
    while posting < postings + stop:
        prefetch(posting + POSTINGS_AHEAD)
        length, rank = posting.shape & LONGEST, posting.shape >> LENGTH_BITS
        unshared = count_bits(signature ^ posting.signature)
        if gain * length - ((rank + unshared) << FRACTION_BITS) >= need and (
            min(tail, length - rank, (tail + length - rank - unshared) >> 1)
            >= bound.fixed + bound.slope * length
        ):
            break
        posting += 1
    place[0] = posting - postings


cdef wide _count_unshared(
    const uint64_t* ours, const uint64_t* theirs, Py_ssize_t words, Py_ssize_t* unshared
) noexcept nogil:
    cdef Py_ssize_t word, count = 0
    for word in range(words):
        count += count_bits(ours[word] ^ theirs[word])
    unshared[0] = count
