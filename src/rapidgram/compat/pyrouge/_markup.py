"""The HTML and the XML that pyrouge hands to the script, to the character."""

import html
from collections.abc import Iterable

from rapidgram.compat.pyrouge._pairing import Folder


def see_page(text: str, title: str = "dummy title") -> str:
    """Nothing is escaped, which is why a sentence ends at its first "<"."""
    head = ["<html>", "<head>", f"<title>{title}</title>", "</head>", '<body bgcolor="white">']
    body = [
        f'<a name="{number}">[{number}]</a> <a href="#{number}" id={number}>{sentence}</a>'
        for number, sentence in enumerate(text.split("\n"), 1)
    ]
    return "\n".join([*head, *body, "</body>", "</html>"])


def configuration(
    system: object, system_dir: Folder, model_dir: Folder, pairs: Iterable[tuple[str, list[str]]]
) -> str:
    parts = []
    for number, (prediction, references) in enumerate(pairs, 1):
        models = (
            f'<M ID="{chr(ord("A") + index)}">{_escaped(name)}</M>'
            for index, name in enumerate(references)
        )
        lines = [
            (1, f'<EVAL ID="{number}">'),
            (2, f"<MODEL-ROOT>{_escaped(model_dir)}</MODEL-ROOT>"),
            (2, f"<PEER-ROOT>{_escaped(system_dir)}</PEER-ROOT>"),
            (2, '<INPUT-FORMAT TYPE="SEE">'),
            (2, "</INPUT-FORMAT>"),
            (2, "<PEERS>"),
            (3, f'<P ID="{_escaped(system)}">{_escaped(prediction)}</P>'),
            (2, "</PEERS>"),
            (2, "<MODELS>"),
            (3, "\n\t\t\t".join(models)),
            (2, "</MODELS>"),
            (1, "</EVAL>"),
        ]
        parts += ["\n", *(f"{'    ' * depth}{line}\n" for depth, line in lines)]
    return f'<ROUGE-EVAL version="1.55">{"".join(parts)}</ROUGE-EVAL>'


def _escaped(value: object) -> str:
    return html.escape(str(value), quote=False)
