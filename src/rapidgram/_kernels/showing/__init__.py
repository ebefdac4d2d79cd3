"""Tokens and matches as Python objects, for callers who want to see them.

``tokenize`` and ``align`` rest on these. They run the code that scores, so what is shown is what
was counted.
"""
