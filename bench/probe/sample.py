"""Sentences from an RR file, and calls to build/bin/bench_probe, whose main.cpp lists the requests."""

import json
import random
import re
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
BERT = "google-bert/bert-base-uncased"

Document = list[list[str]]  # the review's sentences, and the rebuttal's
Labelled = list[list[tuple[str, str]]]  # the same, each with the number of its pair


def ask(method: str, encoder: str, precision: str, documents: list[Document], cached: bool = False) -> Any:
    request = {"method": method, "encoder": encoder, "precision": precision, "documents": documents}
    text = json.dumps(request | {"cached": cached}).encode()
    done = subprocess.run([ROOT / "build/bin/bench_probe"], input=text, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def distances(answer: Any) -> list[float]:
    return [value for pair in answer["pairs"] for value in pair["matrix"]]


def read_documents(path: Path) -> list[Labelled]:
    documents = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        sides: Labelled = [[], []]
        for line in block.split("\n"):
            text, _, pair, side, _ = line.rsplit("\t", 4)
            sides[side == "Reply"].append((re.sub("<sep>|<tab>", " ", text).strip(), pair[2:]))
        documents.append(sides)
    return documents


def sentence_pairs(path: Path, count: int) -> list[Document]:
    """Pairs from each document in turn; every other one lies in a gold argument pair.

    The cost grows with the cube of the length, so the sentences have 8 to 18 words.
    """
    chance = random.Random(1)
    documents = read_documents(path)
    chance.shuffle(documents)
    pairs: list[Document] = []
    for document in documents * (1 + 2 * count // len(documents)):
        review, rebuttal = ([s for s in side if 8 <= len(s[0].split()) <= 18] for side in document)
        paired = len(pairs) % 2 == 0
        choices = [[[a], [b]] for a, m in review for b, n in rebuttal if (m == n != "") == paired]
        choices = [choice for choice in choices if choice not in pairs]
        if choices and len(pairs) < count:
            pairs.append(chance.choice(choices))
    return pairs
