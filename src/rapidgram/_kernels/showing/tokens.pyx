"""A segment's tokens as Python objects, for callers who want to see them."""

from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.stdint cimport uint8_t

from rapidgram._kernels.base.scratch cimport STRIDE
from rapidgram._kernels.base.segments cimport PREDICTION
from rapidgram._kernels.reading.chunk cimport Chunk, first_object_code
from rapidgram._kernels.reading.reader cimport Reader
from rapidgram._kernels.running.workspace cimport Workspace, borrow, give_back
from rapidgram._kernels.words.splitter cimport Splitter
from rapidgram._kernels.words.stemmer cimport Stem


def tokens_of(Reader reader not None, segment):
    """Return the tokens that a metric with this reader would count."""
    if reader.tokenizer is not None:
        return split_text(reader, segment)
    cdef Workspace workspace = borrow(0)
    cdef Chunk chunk = workspace.chunk
    cdef Py_ssize_t position
    cdef list tokens = []
    reader.read_segment(chunk, segment, -1, PREDICTION)
    for position in range(chunk.segments[0].length):
        code = chunk.codes[position]
        is_id = code < first_object_code()
        tokens.append(code if is_id else chunk.tokens[code - first_object_code()])
    give_back(workspace)
    return tokens


def split_text(Reader reader not None, text):
    """Return the tokens of a reader that has a named tokenizer."""
    if reader.tokenizer is None:
        raise ValueError("only a named tokenizer can split text here")
    cdef Workspace workspace = borrow(0)
    cdef Splitter splitter = workspace.encoder.splitter
    reader.read_segment(workspace.chunk, text, -1, PREDICTION)
    workspace.encoder.clear()
    cdef Py_ssize_t count = splitter.split(
        reader.tokenizer, &workspace.chunk.segments[0], reader.limit
    )
    if count > reader.limit:
        reader.refuse(&workspace.chunk.segments[0])

    cdef list tokens = []
    cdef Py_ssize_t index
    cdef uint8_t* letters
    cdef Stem token
    for index in range(count):
        letters = &splitter.spelled[splitter.origin + splitter.starts[index]]
        token = Stem(letters, splitter.stops[index] - splitter.starts[index])
        if reader.stemmer is not None:
            token = reader.stemmer.stem(letters, token.length)
        tokens.append(PyUnicode_DecodeUTF8(<char*>token.letters, token.length, "surrogatepass"))
        if index % STRIDE == STRIDE - 1:
            PyErr_CheckSignals()
    give_back(workspace)
    return tokens
