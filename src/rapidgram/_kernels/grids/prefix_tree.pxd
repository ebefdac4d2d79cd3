cimport cython
from libc.stdint cimport uint32_t

from rapidgram._kernels.base.segments cimport Id, Span
from rapidgram._kernels.reading.encoder cimport Encoder

cdef enum:
    LONGEST_BRANCH = 64


@cython.final
cdef class PrefixTree:
    # The texts are added last to first, so those from any one onward make a whole tree. Text k adds
    # the branches from branch_ends[k + 1] up to branch_ends[k], each where the one before ends.
    cdef Py_ssize_t[::1] branch_ends, token_ends
    cdef uint32_t[::1] sources   # by text: the node at which its branches start. 0 is the root.
    cdef uint32_t[::1] targets   # by branch: the node at which it ends
    cdef Id[::1] tokens          # each branch's, and then `end`
    cdef Id end                  # is above every token
    cdef Py_ssize_t[::1] counts  # by token, up to `end`, which has 0
    cdef Py_ssize_t texts, nodes, branch_count, token_count

    cdef int _allocate(self, Encoder texts, Py_ssize_t count) except -1
    cdef void _graft(self, const Id* ids, Span own, uint32_t* forks) noexcept
    cdef void _add(self, const Id* ids, Span run, uint32_t target) noexcept
