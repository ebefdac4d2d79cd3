"""Reads the two kinds of file that tell the script which summaries to compare."""

import codecs
import os
from dataclasses import dataclass, field
from xml.etree import ElementTree

from rapidgram.compat.rouge155._script.rows import read_summary


@dataclass
class Evaluation:
    """One document's summaries. The predictions' paths are by system."""

    id: str
    input_format: str
    predictions: dict[str, str] = field(default_factory=dict)
    references: list[str] = field(default_factory=list)


def read_list(path: str, input_format: str, system: str) -> list[Evaluation]:
    """Each line has a prediction's path, then those of its references."""
    listing = read_summary(path).text.removeprefix(codecs.BOM_UTF8).splitlines()
    lines = [line.split() for line in listing if line.strip() and not line.startswith(b"#")]
    return [
        Evaluation(str(number), input_format, {system: prediction}, references)
        for number, (prediction, *references) in enumerate(
            ([os.fsdecode(name) for name in line] for line in lines), 1
        )
    ]


def read_xml(path: str) -> list[Evaluation]:
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise ValueError(f"{path} is not XML ({error}); a list of files needs -z") from None
    except (LookupError, ValueError) as error:
        raise ValueError(f"{path} cannot be read ({error}): save it as UTF-8") from None
    # Elements that share an id make one evaluation.
    parts: dict[str, list[ElementTree.Element]] = {}
    try:
        for element in root.iter():
            element.tag = element.tag.rpartition("}")[2].upper()  # Without its namespace.
            if element.tag == "EVAL":
                parts.setdefault(_attribute(element, "ID"), []).append(element)
        return [_evaluation(name, elements) for name, elements in parts.items()]
    except ValueError as error:
        raise ValueError(f"in {path}, {error}") from None


def _evaluation(name: str, elements: list[ElementTree.Element]) -> Evaluation:
    def last(tag: str) -> ElementTree.Element:
        found = [child for element in elements for child in element.findall(tag)]
        if not found:
            raise ValueError(f"EVAL {name} has no {tag}")
        return found[-1]

    def files(root_tag: str, group: str, tag: str) -> list[tuple[str, str]]:
        folder = _text(last(root_tag))
        return [
            (_attribute(entry, "ID"), f"{folder}/{_text(entry)}")
            for element in elements
            for parent in element.findall(group)
            for entry in parent.findall(tag)
        ]

    models = files("MODEL-ROOT", "MODELS", "M")
    latest = dict(models)  # A repeated id is counted each time, but names only its last file.
    return Evaluation(
        name,
        _attribute(last("INPUT-FORMAT"), "TYPE"),
        dict(files("PEER-ROOT", "PEERS", "P")),
        [latest[model] for model, _ in models],
    )


def _attribute(element: ElementTree.Element, name: str) -> str:
    if name not in element.attrib:
        raise ValueError(f"an element {element.tag} has no {name}")
    return element.attrib[name]


def _text(element: ElementTree.Element) -> str:
    return (element.text or "").strip(" \t\r\n")
