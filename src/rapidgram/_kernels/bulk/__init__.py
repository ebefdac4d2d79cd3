"""The jobs that compare every text with many: all pairs, Self-BLEU and de-duplication.

They index a whole collection, and give exactly what a loop over pairs would.
"""
