"""The jobs on one whole collection: Self-BLEU and de-duplication.

They give exactly what a loop over its pairs would, while looking at few of them.
"""
