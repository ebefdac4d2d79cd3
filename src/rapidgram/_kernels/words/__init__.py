"""From a text to its sentences and tokens, and from tokens to dense ids.

A text is read in its str's own buffer, and no Python object is made for a token.
"""
