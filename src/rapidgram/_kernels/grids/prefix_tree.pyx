"""A radix tree of some texts, so that work on a prefix that several share is done once.

While it is built, a node is the position that follows its last token, in the text that added it.
"""

cimport cython

from rapidgram._kernels.base.interner cimport Interner, intern, make_key
from rapidgram._kernels.base.scratch cimport STEPS_PER_PROBE, beat, grown
from rapidgram._kernels.reading.encoder cimport length_of

cdef enum Node:
    ROOT
    PASSING  # stands for every node at which no other text is grafted
    FIRST_FORK

ctypedef struct Graft:
    # Where a text leaves the tree, and its first token that is not there yet.
    Py_ssize_t node
    Py_ssize_t start


@cython.final
cdef class PrefixTree:
    def __cinit__(self, Encoder texts not None, Py_ssize_t count):
        cdef Py_ssize_t[::1] storage = None
        # By position: 1 if a text is grafted there, until that has become a node, and then which.
        cdef uint32_t[::1] forks = None
        storage, forks = grown(storage, 2 * count), grown(forks, texts.bounds[count] + 1)
        cdef Graft* grafts = <Graft*>&storage[0]
        cdef Py_ssize_t text
        _find_grafts(texts, count, grafts)
        for text in range(count):
            forks[grafts[text].node] = 1
        forks[0] = ROOT

        self._allocate(texts, count)
        for text in reversed(range(count)):
            own = Span(grafts[text].start, texts.bounds[text + 1])
            self.sources[text] = forks[grafts[text].node]
            self._graft(&texts.ids[0], own, &forks[0])
            self.branch_ends[text], self.token_ends[text] = self.branch_count, self.token_count
            beat(texts.pulse, 2 * length_of(texts, text) + STEPS_PER_PROBE)

    cdef int _allocate(self, Encoder texts, Py_ssize_t count) except -1:
        cdef Py_ssize_t size = texts.bounds[count]
        cdef Py_ssize_t most_branches = 2 * count + size // LONGEST_BRANCH
        cdef Id token, end = 0
        for token in (&texts.ids[0])[:size]:
            end = max(end, token + 1)
        self.texts, self.nodes, self.end = count, FIRST_FORK, end
        self.counts = grown(self.counts, end + 1)
        self.branch_ends = grown(self.branch_ends, count + 1)
        self.token_ends = grown(self.token_ends, count + 1)
        self.sources = grown(self.sources, count)
        self.targets = grown(self.targets, most_branches)
        self.tokens = grown(self.tokens, size + most_branches)
        return 0

    cdef void _graft(self, const Id* ids, Span own, uint32_t* forks) noexcept:
        """Add a text's own tokens, and replace the mark of each fork among them by its node."""
        cdef Py_ssize_t position, start = own.start
        cdef uint32_t target
        for position in range(own.start + 1, own.stop + 1):
            if forks[position] or position - start == LONGEST_BRANCH:
                target = <uint32_t>self.nodes if forks[position] else PASSING
                self.nodes += target != PASSING
                self._add(ids, Span(start, position), target)
                start, forks[position] = position, target
        self._add(ids, Span(start, own.stop), PASSING)

    cdef void _add(self, const Id* ids, Span run, uint32_t target) noexcept:
        cdef Py_ssize_t index, length = run.stop - run.start
        for index in range(length):
            self.tokens[self.token_count + index] = ids[run.start + index]
            self.counts[ids[run.start + index]] += 1
        self.tokens[self.token_count + length] = self.end
        self.targets[self.branch_count] = target
        self.token_count += length + 1
        self.branch_count += 1


cdef int _find_grafts(Encoder texts, Py_ssize_t count, Graft* grafts) except -1:
    cdef Interner turns = Interner(texts.pulse)  # (a node, a token with which a text left it)
    cdef Py_ssize_t[::1] storage = None
    storage = grown(storage, 2 * count)
    cdef Span* sequels = <Span*>&storage[0]  # by turn: the rest of that text
    cdef Span ahead                          # what follows the node, in the text that added it
    cdef const Id* ids = &texts.ids[0]
    cdef Py_ssize_t text, position, stop
    cdef Id turn, new
    turns.reserve(count)
    for text in reversed(range(count)):
        ahead, position, stop = Span(0, 0), texts.bounds[text], texts.bounds[text + 1]
        while position < stop:
            if ahead.start < ahead.stop and ids[ahead.start] == ids[position]:
                ahead.start += 1
            else:
                new = turns.table.size
                turn = intern(&turns.table, make_key(ahead.start, ids[position]))
                if turn == new:
                    sequels[turn] = Span(position + 1, stop)
                    break
                ahead = sequels[turn]
            position += 1
        grafts[text] = Graft(ahead.start, position)
        beat(texts.pulse, STEPS_PER_PROBE + length_of(texts, text))
    return 0
