"""Normal form and case: a quick scan decides whether Python's slower routines are needed."""

from rapidgram._kernels.unicode cimport (
    RUN,
    TRAIT_COMPOSES_BACKWARD,
    TRAIT_NEVER_NFC,
    TRAIT_REORDERS_BACKWARD,
    TRAIT_SPECIAL_CASE,
    Char,
    is_ascii_run,
    traits,
)

cdef enum:
    PAIR_HAZARDS = TRAIT_COMPOSES_BACKWARD | TRAIT_REORDERS_BACKWARD


cdef str canonical(str text, bint normalize, Casing casing):
    cdef Segment view
    cdef unsigned hazards = 0
    view_text(text, &view)
    # Latin-1 is always NFC, and its case maps one character at a time.
    if view.form > LATIN1 and (normalize or casing == LOWER_SPECIAL):
        if view.form == UCS2:
            hazards = _hazards(<const uint16_t*>view.start, view.length)
        else:
            hazards = _hazards(<const uint32_t*>view.start, view.length)

    if normalize and hazards & (PAIR_HAZARDS | TRAIT_NEVER_NFC):
        import unicodedata

        return canonical(unicodedata.normalize("NFC", text), False, casing)
    if casing == LOWER_ALL or casing == LOWER_SPECIAL and hazards & TRAIT_SPECIAL_CASE:
        return str.lower(text)
    return text


cdef unsigned _hazards(const Char* text, Py_ssize_t length) noexcept nogil:
    """Gather the traits that call for the slow routines: Annex 15's quick check, on neighbours."""
    cdef unsigned singles = 0, pairs = 0, previous = 0, current
    cdef Py_ssize_t index, start = 0
    while start < length:
        if start + RUN <= length and is_ascii_run(text + start):
            previous = traits(text[start + RUN - 1])
        else:
            for index in range(start, min(start + RUN, length)):
                current = traits(text[index])
                singles |= current
                pairs |= current & (previous >> 2)
                previous = current
        start += RUN
    return singles & (TRAIT_NEVER_NFC | TRAIT_SPECIAL_CASE) | pairs & PAIR_HAZARDS
