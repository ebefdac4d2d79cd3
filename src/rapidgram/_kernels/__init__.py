"""The compiled kernels. Data flows one way, and each step has one module:

reader                     Python objects -> segments (the only step that needs the GIL)
tokenizer, splitter        text -> UTF-8 bytes -> token edges
encoder                    segments -> dense token ids
ngrams, lcs, wlcs, skips   two id sequences -> counts
postings                   many id sequences -> counts for all pairs
bleu, chrf, overlap, rouge counts -> statistics -> scores
driver, jobs               the loops over rows, and their threads
"""
