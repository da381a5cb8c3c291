"""Checks our tokenizers and float32 states against Hugging Face's, on the real models."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import corpus
import numpy as np
import ours
import peers
import torch

MODELS = [ours.MINILM, ours.BERT, ours.ROBERTA, ours.XLMR, ours.MDEBERTA]
TOLERANCE = 1e-3
SAMPLES: list[str] = json.loads((ours.ROOT / "tests/encoder/data/texts.json").read_text(encoding="utf-8"))


def every_character() -> list[str]:
    """All code points of the planes in use, each inside a word."""
    planes = [*range(0xD800), *range(0xE000, 0x32400), *range(0xE0000, 0xE0200)]
    return [" ".join(f"a{chr(c)}b" for c in planes[i : i + 16]) for i in range(0, len(planes), 16)]


def check_tokens(name: str, texts: list[str]) -> dict[str, int]:
    tokenizer = peers.tokenizer_in(ours.folder_of(name))
    specials = [token.content for token in tokenizer.get_added_tokens_decoder().values()]
    texts = [
        text for text in texts if not any(special in text for special in specials)
    ]  # Ours differ by design.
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
    tokenizer = peers.tokenizer_in(folder)
    long_text = SAMPLES[0]
    while len(tokenizer.encode(f"{long_text} {SAMPLES[0]}").ids) <= 512:  # reaches DeBERTa's far buckets
        long_text += f" {SAMPLES[0]}"
    texts = [*SAMPLES[:6], long_text]
    model = peers.model_in(folder)

    def reference() -> Any:
        outputs = [
            model(torch.tensor([tokenizer.encode(text).ids]), output_hidden_states=True) for text in texts
        ]
        return torch.cat([torch.cat(output.hidden_states)[:, 1:-1] for output in outputs], dim=1).numpy()

    def mine(precision: str) -> Any:
        return ours.encode(
            name, texts, range(len(theirs)), precision=precision, threads=torch.get_num_threads()
        )[1]

    theirs = reference()
    float32 = mine("float32")
    errors = np.abs(float32 - theirs).max(axis=(1, 2))
    figures = {"error": float(errors.max()), "error_below_last_layer": float(errors[:-1].max())}
    if figures["error"] > TOLERANCE:  # Whose rounding is it? Float64 tells.
        model.double()
        exact = reference()
        figures["ours_from_float64"] = float(np.abs(float32 - exact).max())
        figures["theirs_from_float64"] = float(np.abs(theirs - exact).max())
    for precision in ("bfloat16", "int8"):
        figures[f"{precision}_cosine"] = round(ours.mean_cosine(mine(precision)[-1], theirs[-1]), 5)
    return figures


def passes(result: dict[str, float]) -> bool:
    """Where transformers' own float32 is too rough a reference, its float64 decides."""
    return (
        result.get("different", 0) == 0
        and result.get("ours_from_float64", result.get("error", 0)) <= TOLERANCE
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=MODELS)
    parser.add_argument(
        "--data",
        type=Path,
        default=Path("data"),
        help="also tokenize every text of the corpora in this folder",
    )
    parser.add_argument("--only", choices=["tokens", "states"])
    arguments = parser.parse_args()
    texts = (
        SAMPLES + every_character() + (corpus.every_text(arguments.data) if arguments.data.is_dir() else [])
    )
    results: dict[str, dict[str, float]] = {}
    for name in arguments.models:
        results[name] = {}
        if arguments.only != "states":
            results[name].update(check_tokens(name, texts))
        if arguments.only != "tokens":
            results[name].update(check_states(name))
        print(name, *(f"{key} {value:g}" for key, value in results[name].items()), sep="  ", flush=True)
    print(json.dumps(results))
    return 0 if all(map(passes, results.values())) else 1


if __name__ == "__main__":
    sys.exit(main())
