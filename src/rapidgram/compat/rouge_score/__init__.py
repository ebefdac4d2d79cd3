"""A drop-in for rouge-score 0.1.2: the same numbers, bit for bit, in the same types.

    from rapidgram.compat.rouge_score import rouge_scorer, scoring

It has the modules ``rouge_scorer``, ``scoring``, ``tokenize``, ``tokenizers`` and ``io``. Of the
private names it has ``RougeScorer._tokenizer``, ``_create_ngrams``, ``_score_ngrams``,
``_score_lcs``, ``_summary_level_lcs`` and ``_union_lcs``. ``BootstrapAggregator`` makes the same
draws from NumPy's global generator, and leaves it in the same state.

Not covered:

- The command ``python -m rouge_score.rouge``, and ``create_pyrouge_files``.
- ``_lcs_table``, ``_backtrack_norec``, ``_find_union`` and the patterns in ``tokenize``.
- Punkt. ``split_summaries=True`` calls the installed nltk, and is an ImportError without it.

Deliberate differences:

- Text that has letters but no tokens still scores 0, with one ``UserWarning`` a process.
- ``score_multi`` raises TypeError for one string as ``targets``. The original takes each
  character for a target.
- Nothing is logged, and no logging handler is installed.
- Tokens must be hashable for ROUGE-L too.
- A text may hold 1 million tokens for ``rougeL`` and ``rougeLsum``, otherwise 10 million.
"""
