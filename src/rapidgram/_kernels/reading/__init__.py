"""From the caller's objects to arrays of ids.

The reader is the only step of scoring that needs the GIL. It fills a chunk with segments, and the
encoder turns one row of those into ids.
"""
