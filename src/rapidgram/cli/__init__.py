"""The ``rapidgram`` command, a thin layer on the native API.

_arguments, _sacrebleu_flags    the command line -> options
_formats/                       one file -> rows
_inputs, _matching              the files -> sources whose rows are in one order
_corpus                         the sources, side by side -> chunks of rows
_measures, _variants            options -> metrics
_scoring, _resampling           chunks -> figures, with intervals and p-values
_threads                        scores some chunks while the next is read
_reports/                       figures, rows or one alignment -> text, JSON or LaTeX
_advice                         notes on what may be a mistake
_main                           runs these, and turns mistakes into messages

Starting up is most of a run on a test set, so whatever only some runs need is imported late.
"""

from rapidgram.cli._main import main

__all__ = ["main"]
