"""Normal form and case: a quick scan decides whether Python's slower routines are needed."""

from cpython.exc cimport PyErr_CheckSignals
from libc.string cimport memchr

from rapidgram._kernels.base.scratch cimport STRIDE, stride_end
from rapidgram._kernels.words.unicode cimport (
    RUN,
    TRAIT_COMPOSES_BACKWARD,
    TRAIT_FOLDS_BY_CONTEXT,
    TRAIT_LOWERS_TO_SEVERAL,
    TRAIT_MEANINGLESS,
    TRAIT_NEVER_NFC,
    TRAIT_REORDERS_BACKWARD,
    TRAIT_WHITESPACE,
    Char,
    is_ascii_run,
    traits,
)

cdef enum:
    CASE_HAZARDS = TRAIT_FOLDS_BY_CONTEXT | TRAIT_LOWERS_TO_SEVERAL
    SINGLE_HAZARDS = CASE_HAZARDS | TRAIT_MEANINGLESS | TRAIT_NEVER_NFC
    PAIR_HAZARDS = TRAIT_COMPOSES_BACKWARD | TRAIT_REORDERS_BACKWARD
    PIECE = 1 << 18  # About how many characters Python's routines get at a time.
    LONGEST_RUN_OF_MARKS = 256
    SOFT_HYPHEN = 0xAD

ctypedef str (*Conversion)(str text)


cdef str canonical(str text, bint normalize, Casing casing):
    cdef bint needs_lowering
    text = normalized(text, normalize, casing, &needs_lowering)
    return lowered(text, casing) if needs_lowering else text


cdef str normalized(str text, bint normalize, Casing casing, bint* needs_lowering):
    cdef Segment view
    cdef int hazards = 0
    view_text(text, &view)
    if view.form == LATIN1:  # It is always NFC, and its case maps one character at a time.
        if normalize and memchr(<const void*>view.start, SOFT_HYPHEN, view.length):
            hazards = TRAIT_MEANINGLESS
    elif view.form != ASCII and (normalize or casing in (LOWER_SPECIAL, LOWER_WORDS)):
        if view.form == UCS2:
            hazards = _hazards(<const uint16_t*>view.start, view.length)
        else:
            hazards = _hazards(<const uint32_t*>view.start, view.length)

    if normalize and hazards & TRAIT_MEANINGLESS:
        return normalized(_in_pieces(_drop_meaningless, text), True, casing, needs_lowering)
    if normalize and hazards & (PAIR_HAZARDS | TRAIT_NEVER_NFC):
        return normalized(_in_pieces(_compose_hazards, text), False, casing, needs_lowering)
    needs_lowering[0] = (
        casing == LOWER_ALL
        or casing == LOWER_SPECIAL and hazards & CASE_HAZARDS
        or casing == LOWER_WORDS and hazards & TRAIT_FOLDS_BY_CONTEXT
    )
    return text


cdef str lowered(str text, Casing casing):
    return _in_pieces(_lower_words if casing == LOWER_WORDS else _lower, text)


cdef str _in_pieces(Conversion convert, str text):
    """Heed Ctrl-C between pieces. Neither composition nor case looks back across a space."""
    cdef Py_ssize_t start = 0, stop, length = len(text)
    if length <= PIECE:
        return convert(text)
    pieces = []
    while start < length:
        stop = text.find(" ", start + PIECE)
        if stop < 0:
            stop = length
        pieces.append(convert(text[start:stop]))
        PyErr_CheckSignals()
        start = stop
    return "".join(pieces)


cdef str _lower(str text):
    return str.lower(text)


cdef str _lower_words(str text):
    return str.lower(text).replace("i\N{COMBINING DOT ABOVE}", "i")


cdef str _drop_meaningless(str text):
    cdef Segment view
    cdef Py_ssize_t index
    view_text(text, &view)
    cdef set found = {
        char_at(&view, index)
        for index in range(view.length)
        if traits(char_at(&view, index)) & TRAIT_MEANINGLESS
    }
    for point in found:
        text = str.replace(text, chr(point), "")
    return text


cdef str _compose_hazards(str text):
    """Python's routine is slow, so it gets only the words from the first hazard to the last."""
    cdef Segment view
    view_text(text, &view)
    cdef Py_ssize_t start = 0, stop = view.length
    while start < stop and not _may_change(&view, start):
        start += 1
    while start < stop and not _may_change(&view, stop - 1):
        stop -= 1
    while start > 0 and char_at(&view, start - 1) != c" ":
        start -= 1
    while stop < view.length and char_at(&view, stop) != c" ":
        stop += 1
    text = str.__str__(text)  # A ready-made token may be of a subclass.
    return f"{text[:start]}{_compose(text[start:stop])}{text[stop:]}"


cdef inline bint _may_change(const Segment* text, Py_ssize_t index) noexcept:
    cdef unsigned previous = traits(char_at(text, index - 1)) if index else 0
    return traits(char_at(text, index)) & (previous >> 2 & PAIR_HAZARDS | TRAIT_NEVER_NFC) != 0


cdef str _compose(str text):
    import unicodedata

    # unicodedata sorts a run of marks by insertion, in quadratic time.
    if len(text) > LONGEST_RUN_OF_MARKS and _has_long_run_of_marks(text):
        text = _decompose_and_sort(text)
    return unicodedata.normalize("NFC", text)


cdef bint _has_long_run_of_marks(str text) except -1:
    cdef Segment view
    cdef Py_ssize_t index, run = 0
    view_text(text, &view)
    for index in range(view.length):
        # A few characters that are never NFC decompose into marks alone.
        is_mark = traits(char_at(&view, index)) & (TRAIT_REORDERS_BACKWARD | TRAIT_NEVER_NFC) != 0
        run = run + 1 if is_mark else 0
        if run > LONGEST_RUN_OF_MARKS:
            return True
    return False


def _decompose_and_sort(text):
    import re
    from unicodedata import combining, normalize

    text = text.translate({ord(char): normalize("NFD", char) for char in set(text)})
    marks = "".join(filter(combining, set(text)))
    if not marks:
        return text
    return re.sub(f"[{marks}]{{2,}}", lambda run: "".join(sorted(run[0], key=combining)), text)


cdef int _hazards(const Char* text, Py_ssize_t length) except -1:
    """Gather the traits that call for the slow routines: Annex 15's quick check, on neighbours."""
    cdef unsigned singles = 0, pairs = 0
    cdef Py_ssize_t index, start = 0
    while start < length:
        if start + RUN > length:
            for index in range(start, length):
                singles |= traits(text[index])
        elif not is_ascii_run(text + start):
            for index in range(RUN):
                singles |= traits(text[start + index])
        start += RUN
        if start % STRIDE == 0:
            PyErr_CheckSignals()
    if singles & PAIR_HAZARDS:
        pairs = _pair_traits(text, length)
    if singles & TRAIT_FOLDS_BY_CONTEXT and not _has_context(text, length):
        singles ^= TRAIT_FOLDS_BY_CONTEXT
    return singles & SINGLE_HAZARDS | pairs & PAIR_HAZARDS


cdef inline unsigned _pair_traits(const Char* text, Py_ssize_t length) except? 0xFFFFFFFF:
    """Gather each BACKWARD trait that comes straight after its FORWARD partner."""
    cdef unsigned found, previous = 0, pairs = 0
    cdef Py_ssize_t index, first = 0
    while first < length:
        for index in range(first, stride_end(first, length)):
            found = traits(text[index])
            pairs |= found & previous >> 2
            previous = found
        first += STRIDE
        if first < length:
            PyErr_CheckSignals()
    return pairs


cdef inline bint _has_context(const Char* text, Py_ssize_t length) noexcept:
    """At the start of a word, where Greek has most of its capitals, Σ is plainly σ."""
    cdef Py_ssize_t index
    for index in range(1, length):
        if traits(text[index]) & TRAIT_FOLDS_BY_CONTEXT:
            if not traits(text[index - 1]) & TRAIT_WHITESPACE:
                return True
    return False
