"""A whole collection as one array of token ids, tokenized on several threads.

The texts are read in rounds. Each thread encodes a part of a round with a vocabulary of its own,
which it keeps for the next, and each word that is new to it is then looked up in a common lexicon.
"""

cimport cython
from libc.stdint cimport UINT32_MAX

from rapidgram._kernels.base.scratch cimport Pulse, beat, grown
from rapidgram._kernels.base.segments cimport PREDICTION, Span
from rapidgram._kernels.reading.blocks cimport read_block
from rapidgram._kernels.reading.encoder cimport TOKENS, Encoder
from rapidgram._kernels.reading.lexicon cimport translated
from rapidgram._kernels.running.workspace cimport Workspace
from rapidgram._kernels.words.vocabulary cimport long_length

cdef enum:
    # In characters or tokens.
    VOLUME_PER_ROUND = 1 << 21
    SMALLEST_PART = 1 << 16
    NANOSECONDS_PER_VOLUME = 3


@cython.final
cdef class _Part:
    cdef Encoder encoder
    cdef Span texts
    cdef Id[::1] common_ids  # by the encoder's id, below `known`
    cdef Py_ssize_t known

    def __cinit__(self):
        self.encoder = Encoder(Pulse())

    cdef int encode(self, Reader reader, Chunk chunk) except -1 nogil:
        cdef Py_ssize_t text, token, used, size
        self.encoder.drop_segments()
        for text in range(self.texts.start, self.texts.stop):
            used, size = self.encoder.splitter.used, self.encoder.vocabulary.size
            self.encoder.append(reader, &chunk.segments[text], &chunk.codes[0], TOKENS)
            # The vocabulary needs a text's letters only if it has brought a long word.
            for token in range(size, self.encoder.vocabulary.size):
                if long_length(self.encoder.vocabulary.interner.keys[token]):
                    break
            else:
                self.encoder.splitter.used = used
        return 0

    cdef int add_to(self, Corpus corpus) except -1:
        cdef Encoder encoder = self.encoder
        cdef Py_ssize_t text, position, token
        self.common_ids = grown(self.common_ids, encoder.vocabulary.size)
        cdef const Id* common_ids = &self.common_ids[0]
        cdef const Id* own_ids = &encoder.ids[0]
        cdef Id* ids
        with nogil:
            for token in range(self.known, encoder.vocabulary.size):
                self.common_ids[token] = 1 + (
                    token if corpus.lexicon is None
                    else translated(corpus.lexicon, encoder, token, True)
                )
            self.known = encoder.vocabulary.size
            ids = &corpus.ids[corpus.bounds[corpus.count]]
            for text in range(encoder.count):
                for position in range(encoder.bounds[text], encoder.bounds[text + 1]):
                    ids[position + text] = common_ids[own_ids[position]]
                corpus.is_blank[corpus.count] = not corpus.chunk.segments[
                    self.texts.start + text
                ].length
                corpus.count += 1
                corpus.bounds[corpus.count] = (
                    ids - &corpus.ids[0] + encoder.bounds[text + 1] + text + 1
                )
        return beat(encoder.pulse, encoder.total)


@cython.final
cdef class Corpus(Job):
    def __cinit__(self, Reader reader not None, rows, Py_ssize_t workers):
        cdef Py_ssize_t index, parts, texts
        cdef _Part part
        self.reader, self.parts = reader, []
        self.chunk = Chunk(Pulse())
        self.lexicon = Interner(Pulse()) if workers > 1 else None  # One vocabulary serves as it is.
        reader.check_rows(rows, PREDICTION)
        self.ids = grown(self.ids, 1)
        self.bounds = grown(self.bounds, len(rows) + 1)
        self.is_blank = grown(self.is_blank, len(rows))
        while self.count < len(rows):
            self.chunk.drop_segments()
            read_block(reader, self.chunk, rows, self.count, PREDICTION, VOLUME_PER_ROUND)
            parts = min(workers, 1 + self.chunk.volume // SMALLEST_PART)
            self.parts += [_Part() for _ in range(parts - len(self.parts))]
            parts, texts = len(self.parts), self.chunk.segment_count
            for index, part in enumerate(self.parts):
                part.texts = Span(index * texts // parts, (index + 1) * texts // parts)
            self.run(parts, NANOSECONDS_PER_VOLUME * self.chunk.volume, workers)
            self._gather(len(rows))
        self.vocabulary = 1 + (
            sum([part.known for part in self.parts]) if self.lexicon is None
            else self.lexicon.table.size
        )
        self.chunk = self.lexicon = self.parts = None

    cdef int process(self, Workspace workspace, Py_ssize_t start, Py_ssize_t stop) except -1:
        cdef _Part part
        for part in self.parts[start:stop]:
            part.encoder.pulse.cancellations = self.cancellations
            with nogil:
                part.encode(self.reader, self.chunk)
        return 0

    cdef int _gather(self, Py_ssize_t rows) except -1:
        cdef Py_ssize_t size = self.bounds[self.count] + self.chunk.segment_count
        cdef _Part part
        for part in self.parts:
            size += part.encoder.total
        if size > UINT32_MAX:
            raise ValueError(f"a collection is limited to {UINT32_MAX:,} tokens")
        if size > self.ids.shape[0]:
            # Room for the rest at the same rate, within reason, spares most of the copying.
            share = (self.count + self.chunk.segment_count) / <double>rows
            self.ids = grown(self.ids, <Py_ssize_t>(size * min(1.1 / share, 64)))
        for part in self.parts:
            part.add_to(self)
        return 0
