"""Tokens and matches as Python objects, for callers who want to see them."""
