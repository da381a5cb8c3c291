"""Calls build/bin/bench_encoder, our side of each comparison. main.cpp lists its requests."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).resolve().parents[2]

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
BERT = "google-bert/bert-base-uncased"
ROBERTA = "FacebookAI/roberta-base"
XLMR = "FacebookAI/xlm-roberta-base"
MDEBERTA = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"


def ask(action: str, texts: Sequence[str] = (), **request: Any) -> Any:
    command = [str(ROOT / "build/bin/bench_encoder"), json.dumps({"do": action, **request})]
    done = subprocess.run(command, input=json.dumps(list(texts)).encode(), stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout)


def folder_of(encoder: str) -> Path:
    return Path(ask("fetch", encoder=encoder))


def encode(encoder: str, texts: Sequence[str], layers: Sequence[int], **request: Any) -> tuple[Any, Any]:
    """The run's figures, and its states as layers x tokens x width, without the special tokens."""
    width = json.loads((folder_of(encoder) / "config.json").read_text())["hidden_size"]
    with tempfile.TemporaryDirectory() as scratch:
        path = f"{scratch}/states"
        figures = ask("encode", texts, encoder=encoder, layers=list(layers), states=path, **request)
        return figures, np.fromfile(path, dtype=np.float32).reshape(len(layers), -1, width)


def mean_cosine(a: Any, b: Any) -> float:
    return float(np.mean((a * b).sum(-1) / np.linalg.norm(a, axis=-1) / np.linalg.norm(b, axis=-1)))
