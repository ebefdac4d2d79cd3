"""The compiled kernels. Data flows one way, and each step has its own modules.

Python objects -> segments (the only step that needs the GIL)
    reader, chunk, text
segments -> dense token ids
    sentences, tokenizer, splitter, porter, vocabulary, encoder
two id sequences -> counts
    ngrams, distinct, lcs, union_lcs, wlcs, weighted_union, skips
many id sequences -> counts
    texts, features, postings, leave_one_out, lcs_index
counts -> statistics -> scores
    bleu, chrf, overlap, rouge
the loops over rows and pairs
    driver, jobs, grid, pairwise, dedupe, token_index, resample
what a caller may want to see
    tokens, traces
used throughout
    buffers, workspace, interner, pulse, and the .pxd files of inline functions
"""
