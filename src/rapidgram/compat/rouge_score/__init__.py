"""A drop-in for rouge-score 0.1.2: the same numbers, bit for bit, in the same types.

    from rapidgram.compat.rouge_score import rouge_scorer, scoring

It has the modules ``rouge_scorer``, ``scoring``, ``tokenize``, ``tokenizers`` and ``io``. Of the
private names it has ``RougeScorer._tokenizer``, ``_create_ngrams``, ``_score_ngrams``,
``_score_lcs``, ``_summary_level_lcs`` and ``_union_lcs``. ``BootstrapAggregator`` makes the same
draws from NumPy's global generator, and leaves it in the same state.

docs/migration.md lists what is not covered, and each deliberate difference.
"""
