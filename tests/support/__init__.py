"""What the tests share: the real corpora, Hypothesis strategies and exact comparison."""
