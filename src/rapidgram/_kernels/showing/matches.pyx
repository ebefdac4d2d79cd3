"""What a ROUGE kernel compared in one row, and where its longest common subsequences lie."""

from rapidgram._kernels.aligning.union_lcs cimport UnionLcs
from rapidgram._kernels.base.scratch cimport grown
from rapidgram._kernels.base.segments cimport Span
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport Encoder, length_of, sentences_of
from rapidgram._kernels.running.workspace cimport Workspace, borrow, give_back
from rapidgram._kernels.scoring.overlap cimport NGRAMS
from rapidgram._kernels.scoring.rouge cimport RougeKernel


def find_matches(RougeKernel kernel not None, prediction, references):
    """Return the best reference's index, the ids of the prediction and of it, and their LCSs.

    The kernel has one type. An LCS is a list of (prediction position, reference position), and
    there is one for each pair of sentences that has any; for ROUGE-N there is none.
    """
    cdef Workspace workspace = borrow(0)
    cdef Encoder texts = workspace.encoder
    kernel.reader.read_row(workspace.chunk, prediction, references, -1)
    cdef Row row = workspace.chunk.row_at(0)
    cdef Py_ssize_t best = kernel.best(0, kernel.overlaps(workspace, &row), row.reference_count, -1)
    # One without tokens can only be the first of a tie at 0, and would show nothing.
    while not length_of(texts, best + 1) and texts.bounds[best + 1] < texts.total:
        best += 1
    found = (
        max(row.references[best].position, 0),
        _ids(texts, 0),
        _ids(texts, best + 1),
        [] if kernel.families[0] == NGRAMS else _subsequences(texts, best + 1),
    )
    give_back(workspace)
    return found


cdef list _ids(Encoder texts, Py_ssize_t segment):
    return [texts.ids[index] for index in range(texts.bounds[segment], texts.bounds[segment + 1])]


cdef list _subsequences(Encoder texts, Py_ssize_t reference):
    cdef UnionLcs lcs = UnionLcs(texts.pulse)
    cdef Span ours = sentences_of(texts, 0), theirs = sentences_of(texts, reference)
    cdef Py_ssize_t sentence, index, position, their_sentence, start = texts.bounds[reference]
    cdef list subsequences = [], pairs = None
    lcs.partners = grown(lcs.partners, texts.total)
    for sentence in range(ours.start, ours.stop):
        lcs.trace(texts, theirs, Span(sentence, sentence + 1))
        their_sentence = theirs.start - 1
        for index in range(lcs.count):
            position = lcs.positions[index]
            if position >= texts.sentence_bounds[their_sentence + 1]:
                while position >= texts.sentence_bounds[their_sentence + 1]:
                    their_sentence += 1
                pairs = []
                subsequences.append(pairs)
            pairs.append((lcs.partners[position], position - start))
    return subsequences
