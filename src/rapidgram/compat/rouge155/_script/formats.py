"""Reduces each input format to SPL, which is one sentence a line."""

import re
import warnings
from collections.abc import Callable

from rapidgram.compat._caller import level_of_caller
from rapidgram.compat.rouge155._script.rows import Summary

# A sentence ends at the next "<", or else with its line. The second group is the rest of the line.
_SEE_SENTENCE = re.compile(
    rb'^<a (?:size="\d+" )?name="\d+">\[\d+\]</a>[^\S\n]+<a href="#\d+" id=\d+>([^<\n]*\n?)'
    rb"(?:(?<=\n)|(.*))",
    re.MULTILINE,
)
_ISI_SENTENCE = re.compile(rb'^<S SNTNO="[0-9a-z,]+">([^<\n]+)</S>', re.MULTILINE)
_warned_of: set[str] = set()


def from_see(summary: Summary) -> Summary:
    found = _SEE_SENTENCE.findall(summary.text)
    if not found and summary.text.strip():
        _warn_once(summary, "is not in the SEE format, so ROUGE-1.5.5 reads it as empty")
    elif any(rest.strip() not in (b"", b"</a>") for _, rest in found):
        _warn_once(
            summary,
            "has a '<' inside a sentence. In the SEE format, which pyrouge and "
            "files2rouge write, ROUGE-1.5.5 loses the rest of that sentence, and so does this "
            "score. rapidgram.compat.rouge155.report reads the whole text",
        )
    # The line break of a sentence that is never closed counts towards -b.
    sentences = (sentence.replace(b"\n", b" ") for sentence, _ in found)
    return Summary(summary.source, b"\n".join(sentences))


def from_isi(summary: Summary) -> Summary:
    found = _ISI_SENTENCE.findall(summary.text)
    if len(found) < summary.text.count(b"SNTNO") or (not found and summary.text.strip()):
        _warn_once(summary, "has text that is no sentence in the ISI format: ROUGE-1.5.5 skips it")
    return Summary(summary.source, b"\n".join(found))


def reader_for(input_format: str) -> Callable[[Summary], Summary]:
    readers = {"SEE": from_see, "ISI": from_isi, "SPL": lambda summary: summary}
    if input_format.upper() not in readers:
        raise ValueError(f"the input format {input_format!r} is not supported: use SEE, SPL or ISI")
    return readers[input_format.upper()]


def _warn_once(summary: Summary, problem: str) -> None:
    if problem in _warned_of:
        return
    _warned_of.add(problem)
    warnings.warn(
        f"{summary.source} {problem}. This warning is shown once.", stacklevel=level_of_caller()
    )
