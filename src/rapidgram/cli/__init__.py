"""The ``rapidgram`` command, a thin layer on the native API.

_arguments      the command line -> options
_lines          one file -> lines
_sources        lines -> columns of segments
_corpus         all the files, side by side -> chunks of rows
_measures       options -> metrics, under the names that are printed
_tercom         TER under sacreBLEU's flags for punctuation
_scoring        chunks -> figures
_resampling     figures -> figures with intervals and p-values
_reports        corpus scores -> text, JSON or LaTeX
_segments       rows -> a line of scores each, or an alignment
_main           runs these, and turns mistakes into messages

Starting up is most of a run on a test set, so whatever only some runs need is imported late.
"""

from rapidgram.cli._main import main

__all__ = ["main"]
