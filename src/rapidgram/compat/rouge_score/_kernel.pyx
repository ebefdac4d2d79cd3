"""rouge-score's results from the core's overlaps, in Cython because most callers score one pair."""

cimport cython
from cpython.list cimport PyList_GET_ITEM
from cpython.tuple cimport PyTuple_GET_ITEM

from rapidgram._kernels.aligning.union_lcs cimport UnionLcs
from rapidgram._kernels.base.tuples cimport float_triple
from rapidgram._kernels.counting.formulas cimport (
    IN_PREDICTION,
    IN_REFERENCE,
    MATCHED,
    OVERLAP_WIDTH,
    f_measure,
    share,
)
from rapidgram._kernels.reading.chunk cimport Row
from rapidgram._kernels.reading.encoder cimport TOKENS_BY_SENTENCE, Encoder, length_of, sentences_of
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport Workspace, borrow, give_back, scratch_of
from rapidgram._kernels.scoring.overlap cimport NGRAMS, OverlapCounter

from rapidgram._rules import options
from rapidgram.compat import _dropped_text
from rapidgram.compat.rouge_score import scoring, tokenize, tokenizers

cdef enum:
    MOST_KERNELS = 64

cdef enum Input:
    TEXT, STEMMED_TEXT, TOKENS

cdef type Score = scoring.Score
cdef object DefaultTokenizer = tokenizers.DefaultTokenizer
cdef object Porter = tokenize._Porter
cdef dict MEASURES = {
    **{f"rouge{order}": ("N", order) for order in range(1, 10)},
    "rougeL": ("L", None),
    "rougeLsum": ("Lsum", None),
}
# For each Input, by types. A scorer keeps no kernel of its own, because callers change its
# attributes, skip its __init__, and build a new one for each pair.
cdef tuple _kernels = ({}, {}, {})
cdef dict _latest = {}  # by Input: comparing with its types is quicker than hashing them


def score(self, target, prediction):
    """Return a Score for each type, in the order asked."""
    # This is a method of RougeScorer.
    tokenizer = self._tokenizer
    if type(tokenizer) is DefaultTokenizer and type(target) is str and type(prediction) is str:
        attributes = <dict>tokenizer.__dict__
        stemmer = attributes.get("_stemmer", tokenizer)
        # With more attributes than that one, its `tokenize` may have been replaced.
        if len(attributes) == 1 and (stemmer is None or type(stemmer) is Porter):
            kernel = _kernel_for(self.rouge_types, TEXT if stemmer is None else STEMMED_TEXT)
            if not (kernel.sentence_measures and self._split_summaries):
                return _score_texts(kernel, target, prediction)
    return self._score_by_tokenizer(target, prediction)


cdef object _score_texts(_ScoreKernel kernel, object target, object prediction):
    cdef Workspace workspace = borrow(kernel.width)
    kernel.count_pair(workspace, prediction, target)
    scores = kernel.result(&workspace.statistics[0])
    cdef bint no_prediction = kernel.measures and length_of(workspace.encoder, 0) == 0
    cdef bint no_target = kernel.measures and length_of(workspace.encoder, 1) == 0
    give_back(workspace)
    if no_target:
        _dropped_text.warn_once(target)
    if no_prediction:
        _dropped_text.warn_once(prediction)
    return scores


def score_tokens(rouge_types, target, prediction):
    """Score two lists of tokens, or two Sentences."""
    return _kernel_for(rouge_types, TOKENS).score(prediction, (target,))


def union_positions(list target not None, prediction):
    """Return the positions in the target that lie on its LCS with some sentence of Sentences."""
    cdef Reader reader = Reader(None, options.BIT_PARALLEL_LIMIT)
    cdef Workspace workspace = borrow(0)
    cdef Encoder encoder = workspace.encoder
    reader.read_row(workspace.chunk, prediction, (target,), -1)
    cdef Row row = workspace.chunk.row_at(0)
    encoder.encode(reader, &row, TOKENS_BY_SENTENCE)
    cdef UnionLcs lcs = <UnionLcs>scratch_of(workspace, UnionLcs)
    lcs.trace(encoder, sentences_of(encoder, 1), sentences_of(encoder, 0))
    cdef Py_ssize_t index
    positions = [lcs.positions[index] - encoder.bounds[1] for index in range(lcs.count)]
    give_back(workspace)
    return positions


cdef _ScoreKernel _kernel_for(object rouge_types, Input kind):
    kernel = _latest.get(kind)
    if kernel is not None and _are_same(rouge_types, (<_ScoreKernel>kernel).names):
        return <_ScoreKernel>kernel
    cdef tuple names = tuple(rouge_types)
    cdef dict built = <dict>_kernels[kind]
    kernel = built.get(names)
    if kernel is None:
        if len(built) >= MOST_KERNELS:
            built.clear()
        kernel = built[names] = _ScoreKernel(names, kind)
    _latest[kind] = kernel
    return <_ScoreKernel>kernel


cdef inline bint _are_same(object rouge_types, tuple names) except -1:
    cdef Py_ssize_t index
    if type(rouge_types) is not list:
        return False
    with cython.critical_section(rouge_types):
        if len(<list>rouge_types) != len(names):
            return False
        for index in range(len(names)):
            if PyList_GET_ITEM(rouge_types, index) != PyTuple_GET_ITEM(names, index):
                return False
    return True


@cython.final
cdef class _ScoreKernel(OverlapCounter):
    cdef tuple names

    def __init__(self, tuple names not None, Input kind):
        for name in names:
            if name not in MEASURES:
                raise ValueError(
                    f"Invalid rouge type: {name}. Choose from {', '.join(MEASURES)}, in a list"
                )
        has_lcs = "rougeL" in names or "rougeLsum" in names
        limit = options.BIT_PARALLEL_LIMIT if has_lcs else options.LINEAR_LIMIT
        reader = Reader(None if kind == TOKENS else "ascii", limit, stem=kind == STEMMED_TEXT)
        super().__init__(reader, [(name, *MEASURES[name]) for name in names])
        self.names = names

    cdef object result(self, const double* statistics):
        cdef dict scores = {}
        cdef const double* overlap
        cdef double precision, recall
        cdef Py_ssize_t index
        for index in range(self.measures):
            overlap = statistics + OVERLAP_WIDTH * index
            if overlap[IN_PREDICTION] and overlap[IN_REFERENCE] or self.families[index] == NGRAMS:
                precision = share(overlap[MATCHED], overlap[IN_PREDICTION])
                recall = share(overlap[MATCHED], overlap[IN_REFERENCE])
                figures = float_triple(Score, precision, recall, f_measure(precision, recall, 1.0))
            else:
                figures = Score(0, 0, 0)  # Integers, as in the original.
            scores[self.names[index]] = figures
        return scores
