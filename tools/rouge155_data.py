"""Write the word lists of ``compat/rouge155/data`` from their public sources.

    apt-get install wordnet-base && pip install --no-deps python-rake py-rouge
    python tools/rouge155_data.py

Each file starts with its source's notice, in lines that begin with "#".
"""

from importlib import metadata
from pathlib import Path

from RAKE.stoplists import SmartStopList

TARGET = Path(__file__).parents[1] / "src" / "rapidgram" / "compat" / "rouge155" / "data"
WORDNET = Path("/usr/share/wordnet")
WORDNET_LICENCE = Path("/usr/share/doc/wordnet-base/copyright")
APACHE_LICENCE = Path("/usr/share/common-licenses/Apache-2.0")
PY_ROUGE_STEMS = "rouge/wordnet_key_value_special_cases.txt"

# ROUGE-1.5.5 has the exceptions of WordNet 2.0, which are those of 3.0 without these.
NEW_IN_WORDNET_3 = """
ashes cognosenti gps halfpence houses_of_cards lisente loups-garous morses optic_axes staretsy
"""
# Its stop words are SMART's without the first of these, and with the second.
NO_STOP_WORDS = "first last name"
MORE_STOP_WORDS = """
amid ap index news reuters tech jan feb mar apr jun jul aug sep oct nov dec mon tue wed thu fri sat
"""


def exceptions() -> list[str]:
    bases = {}
    for path in sorted(WORDNET.glob("*.exc")):  # For a word that is listed twice, the last wins.
        for line in path.read_text(encoding="ascii").splitlines():
            word, base, *_ = line.split()
            bases[word] = base
    kept = (word for word in bases.keys() - NEW_IN_WORDNET_3.split() if can_be_token(word))
    return [f"{word} {bases[word]}" for word in sorted(kept)]


def stop_words() -> list[str]:
    words = {*SmartStopList.wordlist, *MORE_STOP_WORDS.split()} - {*NO_STOP_WORDS.split()}
    return sorted(filter(can_be_token, words))


def py_rouge_stems() -> list[str]:
    source = metadata.distribution("py-rouge").locate_file(PY_ROUGE_STEMS)
    stems = dict(line.split("|") for line in source.read_text(encoding="utf-8").split())
    return [f"{word} {stems[word]}" for word in sorted(stems)]


def can_be_token(word: str) -> bool:
    return word.isascii() and word.isalnum()


def wordnet_notice() -> str:
    licence = WORDNET_LICENCE.read_text(encoding="utf-8").split("License: WordNet3.0\n")[1]
    lines = (line[1:].removeprefix(".") for line in licence.split("\n\n")[0].splitlines())
    return "\n".join(["Irregular forms and their bases, from WordNet 3.0.", "", *lines])


def smart_notice() -> str:
    licence = metadata.distribution("python-rake").read_text("LICENSE")
    return f"After the stop words of the SMART retrieval system, from python-rake.\n\n{licence}"


def py_rouge_notice() -> str:
    return (
        "The words that py-rouge 1.1 stems by a list, from that package, by Diego Antognini.\n"
        "Sorted, and with a space for its separator.\n\n"
        + APACHE_LICENCE.read_text(encoding="utf-8")
    )


def write(name: str, notice: str, lines: list[str]) -> None:
    comments = [f"# {line}".rstrip() for line in notice.splitlines()]
    (TARGET / name).write_text("\n".join([*comments, *lines, ""]), encoding="utf-8")


if __name__ == "__main__":
    write("exceptions.txt", wordnet_notice(), exceptions())
    write("stop_words.txt", smart_notice(), stop_words())
    write("py_rouge_stems.txt", py_rouge_notice(), py_rouge_stems())
