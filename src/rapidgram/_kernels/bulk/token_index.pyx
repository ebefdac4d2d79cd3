"""De-duplication of texts that arrive one at a time.

An LcsIndex wants rarer tokens to have higher ids. They are numbered as they are first kept, since a
token that took long to turn up is probably rare.
"""

cimport cython
from libc.math cimport nextafter

from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.base.segments cimport Id
from rapidgram._kernels.bulk.lcs_index cimport LcsIndex
from rapidgram._kernels.bulk.lcs_search cimport LcsSearch, Match
from rapidgram._kernels.scoring.rouge cimport RougeKernel

from heapq import heappush, heapreplace
from threading import RLock


@cython.final
cdef class TokenIndex:
    cdef LcsIndex index
    cdef LcsSearch searcher
    cdef dict vocabulary
    cdef Id[::1] query
    cdef object lock
    cdef bint busy

    def __cinit__(self, RougeKernel kernel not None):
        self.index = LcsIndex(kernel.beta_squared, 0.0)
        self.searcher = LcsSearch()
        self.vocabulary = {}
        self.lock = RLock()

    def __len__(self):
        return self.index.count

    # The lock and the flag are set and cleared in compiled code, where Ctrl-C cannot come between.
    # The lock is re-entrant so that a call from within a call is an error and not a deadlock.

    def __enter__(self):
        self.lock.acquire()
        if self.busy:
            self.lock.release()
            raise RuntimeError("the index was called from within one of its own calls")
        self.busy = True

    def __exit__(self, *_error):
        self.busy = False
        self.lock.release()

    def add(self, list tokens not None, double threshold):
        """Keep the tokens unless their F with a kept text is above the threshold. Say if kept."""
        cdef Match match
        with self:
            new_tokens = self._load(tokens)
            if self._next_match(threshold, &match):
                return False
            self.vocabulary.update(new_tokens)
            self.index.append(self.searcher.query)
            return True

    def search(self, list tokens not None, Py_ssize_t most, threshold):
        """Return up to `most` pairs of a text's number and F: highest first, then earliest.

        With a threshold of None, texts that score 0 count too.
        """
        cdef double bar = threshold or 0.0
        cdef Py_ssize_t count
        cdef Match match
        cdef list best = []  # a heap with the worst on top
        with self:
            count = self.index.count
            self._load(tokens)
            while most and self._next_match(bar, &match):
                entry = (match.fmeasure, -match.text)
                if len(best) < most:
                    heappush(best, entry)
                elif entry > best[0]:
                    heapreplace(best, entry)
                if len(best) == most:
                    bar = nextafter(best[0][0], 0.0)  # An earlier text still wins a tie.

        found = {-negated: fmeasure for fmeasure, negated in sorted(best, reverse=True)}
        if threshold is None:
            for text in range(count):
                if len(found) == most:
                    break
                found.setdefault(text, 0.0)
        return list(found.items())

    def kept_tokens(self):
        """Return each kept text's tokens."""
        cdef Py_ssize_t text
        with self:
            tokens = {number: token for token, number in self.vocabulary.items()}
            ids, bounds = self.index.ids, self.index.starts
            return [
                [tokens[number] for number in ids[bounds[text]:bounds[text + 1]]]
                for text in range(self.index.count)
            ]

    cdef dict _load(self, list tokens):
        """Make the tokens the query, and return the ids lent to those not in the vocabulary."""
        cdef tuple snapshot = tuple(tokens)
        cdef dict new_tokens = {}
        cdef Py_ssize_t position
        self.query = grown(self.query, len(snapshot))
        for position, token in enumerate(snapshot):
            number = self.vocabulary.get(token)
            if number is None:
                number = new_tokens.setdefault(token, len(self.vocabulary) + len(new_tokens))
            self.query[position] = number
        self.searcher.start(self.index, &self.query[0], len(snapshot))
        return new_tokens

    cdef int _next_match(self, double bar, Match* match) except -1:
        with nogil:
            return self.searcher.next_match(self.index, bar, match)
