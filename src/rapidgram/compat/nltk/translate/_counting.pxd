from rapidgram._kernels.scoring.bleu cimport BleuCounter


cdef BleuCounter counter_for(orders)
cdef int require_pairs(list_of_references, hypotheses) except -1
cdef list reference_tokens(references, hypothesis, Py_ssize_t row)
cdef object tokens_of(segment)
