"""Checks our tokenizers and float32 states against Hugging Face's, on the real models."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import corpus
import numpy as np
import ours
import torch
from tokenizers import Tokenizer
from transformers import AutoModel
from transformers.utils import logging

MODELS = [ours.MINILM, ours.BERT, ours.ROBERTA, ours.XLMR, ours.MDEBERTA]
TOLERANCE = 1e-3
SAMPLES: list[str] = json.loads((ours.ROOT / "tests/encoder/data/texts.json").read_text(encoding="utf-8"))


def reference_tokenizer(folder: Path) -> Any:
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


def every_character() -> list[str]:
    """All code points of the planes in use, each inside a word."""
    planes = [*range(0xD800), *range(0xE000, 0x32400), *range(0xE0000, 0xE0200)]
    return [" ".join(f"a{chr(c)}b" for c in planes[i : i + 16]) for i in range(0, len(planes), 16)]


def check_tokens(name: str, texts: list[str]) -> dict[str, int]:
    tokenizer = reference_tokenizer(ours.folder_of(name))
    specials = [token.content for token in tokenizer.get_added_tokens_decoder().values()]
    texts = [text for text in texts if not any(special in text for special in specials)]  # Ours differ by design.
    wrong = []
    for start in range(0, len(texts), 100_000):
        part = texts[start : start + 100_000]
        theirs = tokenizer.encode_batch_fast(part, add_special_tokens=False)
        mine = ours.ask("tokenize", part, encoder=name)
        wrong += [text for text, a, (ids, _) in zip(part, theirs, mine, strict=True) if a.ids != ids]
    for text in wrong[:5]:
        print(f"{name} differs on {ascii(text)}", file=sys.stderr)
    return {"texts": len(texts), "different": len(wrong)}


def check_states(name: str) -> dict[str, float]:
    folder = ours.folder_of(name)
    tokenizer = reference_tokenizer(folder)
    long_text = SAMPLES[0]
    while len(tokenizer.encode(f"{long_text} {SAMPLES[0]}").ids) <= 512:  # reaches DeBERTa's far buckets
        long_text += f" {SAMPLES[0]}"
    texts = [*SAMPLES[:6], long_text]
    model = AutoModel.from_pretrained(folder, dtype=torch.float32).eval()
    with torch.no_grad():
        outputs = [model(torch.tensor([tokenizer.encode(text).ids]), output_hidden_states=True) for text in texts]
    theirs = torch.cat([torch.cat(output.hidden_states)[:, 1:-1] for output in outputs], dim=1).numpy()
    figures = {}
    for precision in ("float32", "bfloat16", "int8"):
        _, mine = ours.encode(name, texts, range(len(theirs)), precision=precision, threads=torch.get_num_threads())
        if precision == "float32":
            figures["largest_error"] = float(np.abs(mine - theirs).max())
        else:
            figures[f"{precision}_cosine"] = round(ours.mean_cosine(mine[-1], theirs[-1]), 5)
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument("--data", type=Path, help="also tokenize every text of the corpora in this folder")
    parser.add_argument("--only", choices=["tokens", "states"])
    arguments = parser.parse_args()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    texts = SAMPLES + every_character() + (corpus.every_text(arguments.data) if arguments.data else [])
    results: dict[str, dict[str, float]] = {}
    for name in arguments.models:
        results[name] = {}
        if arguments.only != "states":
            results[name].update(check_tokens(name, texts))
        if arguments.only != "tokens":
            results[name].update(check_states(name))
        print(name, *(f"{key} {value:g}" for key, value in results[name].items()), sep="  ", flush=True)
    print(json.dumps(results))
    return any(r.get("different", 0) > 0 or not r.get("largest_error", 0) <= TOLERANCE for r in results.values())


if __name__ == "__main__":
    sys.exit(main())
