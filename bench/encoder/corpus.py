"""Texts for the comparisons, from a folder of corpora."""

import html
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def rr_sentences(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").split("\n")
    sentences = [line.split("\t")[0] for line in lines if line.strip()]
    return [
        re.sub(r"<tab>|\[tab_token]", "\t", re.sub(r"<sep>|\[line_break_token]", "\n", s)) for s in sentences
    ]


def strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item)


def every_text(data: Path) -> list[str]:
    """Each distinct sentence, unit or string of every file, whatever its format."""
    texts: set[str] = set()
    for path in (path for path in data.rglob("*") if path.is_file()):
        content = path.read_text(encoding="utf-8", errors="replace")
        if path.suffix == ".json":
            texts.update(strings_in(json.loads(content)))
        elif path.suffix == ".jsonl":
            texts.update(strings_in([json.loads(line) for line in content.split("\n") if line.strip()]))
        elif path.suffix in (".xml", ".rs3", ".rs4"):
            texts.update(html.unescape(text) for text in re.split(r"<!\[CDATA\[|]]>|<[^<>]*>", content))
        else:
            texts.update(line.split("\t")[0] for line in content.split("\n"))
    return sorted(texts)
