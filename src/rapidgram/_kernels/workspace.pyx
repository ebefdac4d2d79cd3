"""All the scratch memory of one thread, reused from call to call so that small calls are cheap."""

cimport cython

from rapidgram._kernels.buffers cimport grown

cdef enum:
    MOST_IDLE = 8
    # A workspace that grew beyond these is freed rather than kept.
    MOST_IDLE_TOKENS = 1 << 15
    MOST_IDLE_ITEMS = 1 << 19

# A stack, linked through `next_idle`. The GIL guards it, so a fork can leave no lock taken.
cdef Workspace _idle = None
cdef int _idle_count = 0


@cython.final
cdef class Workspace:
    def __cinit__(self):
        self.pulse = Pulse()
        self.chunk = Chunk()
        self.encoder = Encoder(self.pulse)
        self.ngrams = NgramCounter(self.pulse)
        self.lcs = Lcs(self.pulse)
        self.union_lcs = UnionLcs(self.pulse)
        self.weighted_lcs = WeightedLcs(self.pulse)
        self.skip_bigrams = SkipBigramCounter(self.pulse)

    cdef double* reserve_scratch(self, Py_ssize_t size) except NULL nogil:
        if size >= self.scratch.shape[0]:
            self._grow_scratch(size + 1)
        return &self.scratch[0]

    cdef int _grow_scratch(self, Py_ssize_t size) except -1 with gil:
        self.scratch = grown(self.scratch, size)
        return 0


cdef Workspace borrow(Py_ssize_t width):
    global _idle, _idle_count
    cdef Workspace workspace = _idle
    if workspace is None:
        workspace = Workspace()
    else:
        _idle, workspace.next_idle = workspace.next_idle, None
        _idle_count -= 1
    if width >= workspace.statistics.shape[0]:
        workspace.statistics = grown(workspace.statistics, width + 1)
        workspace.sums = grown(workspace.sums, 2 * workspace.statistics.shape[0])
    return workspace


cdef int give_back(Workspace workspace) except -1:
    global _idle, _idle_count
    workspace.chunk.clear()
    workspace.pulse.cancellations = None
    if (
        _idle_count < MOST_IDLE
        and workspace.encoder.ids.shape[0] <= MOST_IDLE_TOKENS
        and workspace.chunk.segments.shape[0] <= MOST_IDLE_TOKENS
        and workspace.encoder.splitter.spelled.shape[0] <= MOST_IDLE_ITEMS
        and workspace.chunk.codes.shape[0] <= MOST_IDLE_ITEMS
        and workspace.scratch.shape[0] <= MOST_IDLE_ITEMS
        and workspace.lcs.masks.shape[0] <= MOST_IDLE_ITEMS
    ):
        _idle, workspace.next_idle = workspace, _idle
        _idle_count += 1
    return 0
