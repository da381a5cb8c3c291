"""The exact probe against PyTorch, and int8 and the fast probe against it, in CPU time on one thread."""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from reference import Reference
from sample import BERT, MINILM, Document, ask, read_documents, sentence_pairs

TOLERANCE = 0.01
SIGMA = 0.5


def distances(pairs: list[Any]) -> Any:
    return np.hstack([pair["matrices"][0] for pair in pairs])


def against_pytorch(documents: list[Document], ours: Any) -> dict[str, float]:
    """PyTorch gets the best of three batch sizes, as tried on the first pair's first three words."""
    reference = Reference(Path(ours["folder"]))
    jobs = [(a, b, pair["words"]) for ([a], [b]), pair in zip(documents, ours["pairs"], strict=True)]

    def timed(some: list[Any], batch: int) -> tuple[float, Any]:
        start = time.process_time()
        values = np.hstack([reference.distances(a, b, words, batch).flatten() for a, b, words in some])
        return time.process_time() - start, values

    a, b, words = jobs[0]
    trial = [(a, b, [words[0][:3], words[1]])]
    timed(trial, 8)  # The first call also pages the weights in.
    seconds, values = timed(jobs, min((8, 16, 64), key=lambda batch: timed(trial, batch)[0]))
    return {
        "largest_error": float(np.abs(values - distances(ours["pairs"])).max()),
        "speedup_over_pytorch": seconds / ours["seconds"],
    }


def above_sigma(values: Any) -> Any:
    return (values - values.min()) / np.ptp(values) > SIGMA


def agreement(exact: Any, seconds: float, other: Any) -> dict[str, float]:
    """The whole sample is normalised as one block."""
    values = distances(other["pairs"])
    wanted, found = above_sigma(exact), above_sigma(values)
    return {
        "speedup": seconds / other["seconds"],
        "pearson": float(np.corrcoef(exact, values)[0, 1]),
        "spearman": float(np.corrcoef(exact.argsort().argsort(), values.argsort().argsort())[0, 1]),
        "f1_above_sigma": float(2 * (wanted & found).sum() / (wanted.sum() + found.sum())),
        "recall_in_top_tenth": float((values[wanted] >= np.quantile(values, 0.9)).mean()),
    }


def measure(encoder: str, documents: list[Document], timed: int) -> dict[str, float]:
    first = ask("exact", encoder, "float32", documents[:timed])
    figures = against_pytorch(documents[:timed], first)
    rest = ask("exact", encoder, "float32", documents[timed:])
    exact, seconds = distances(first["pairs"] + rest["pairs"]), first["seconds"] + rest["seconds"]
    figures |= {"seconds": seconds, "word_pairs": len(exact), "above_sigma": int(above_sigma(exact).sum())}
    others = {"int8": ("exact", encoder), "fast": ("fast", encoder), "fast_minilm": ("fast", MINILM)}
    for name, (method, own) in others.items():
        found = agreement(exact, seconds, ask(method, own, "int8", documents))
        figures |= {f"{name}_{key}": value for key, value in found.items()}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds rr/")
    parser.add_argument("--pairs", type=int, default=12, help="sentence pairs to probe")
    parser.add_argument("--timed", type=int, default=3, help="of those, the ones that PyTorch probes too")
    flags = parser.parse_args()
    path = flags.data / "rr/submission/dev.txt"
    if not path.exists():
        parser.error(f"{path} is missing; set DATA to the folder that holds rr/")
    torch.set_num_threads(1)

    pairs = sentence_pairs(path, flags.pairs)
    results = {"minilm": measure(MINILM, pairs, flags.timed), "bert": measure(BERT, pairs, flags.timed)}
    whole = [[[text for text, _ in side] for side in document] for document in read_documents(path)[:20]]
    passes = ask("graph", MINILM, "int8", whole)["seconds"] / ask("plain", MINILM, "int8", whole)["seconds"]

    print(f"{'':34}{'MiniLM':>12}{'BERT-base':>12}")
    for key in results["bert"]:
        print(f"{key:34}" + "".join(f"{figures[key]:12.4g}" for figures in results.values()))
    print(f"A document's graph by the fast probe costs {passes:.2f} plain passes.")
    error = max(figures["largest_error"] for figures in results.values())
    speedup = min(figures["speedup_over_pytorch"] for figures in results.values())
    print(json.dumps({"largest_error": error, "speedup": speedup, "fast_passes": passes, **results}))
    sys.exit(f"The exact probe is more than {TOLERANCE} from transformers." if error > TOLERANCE else 0)


if __name__ == "__main__":
    main()
