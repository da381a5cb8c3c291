"""The exact probe against PyTorch, and int8 against it, in CPU time on one thread."""

import argparse
import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from agreement import agreement
from reference import Reference
from sample import BERT, MINILM, Document, ask, distances, sentence_pairs

TOLERANCE = 0.01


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
        "largest_error": float(np.abs(values - distances(ours)).max()),
        "speedup_over_pytorch": seconds / ours["seconds"],
    }


def measure(encoder: str, documents: list[Document], timed: int) -> dict[str, float]:
    first = ask("exact", encoder, "float32", documents[:timed])
    figures = against_pytorch(documents[:timed], first)
    rest = ask("exact", encoder, "float32", documents[timed:])
    seconds, rough = first["seconds"] + rest["seconds"], ask("exact", encoder, "int8", documents)
    found = agreement(distances(first) + distances(rest), distances(rough))
    figures |= {"seconds": seconds, "int8_speedup": seconds / rough["seconds"]}
    return figures | {f"int8_{key}": value for key, value in found.items()}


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

    print(f"{'':34}{'MiniLM':>12}{'BERT-base':>12}")
    for key in results["bert"]:
        print(f"{key:34}" + "".join(f"{figures[key]:12.4g}" for figures in results.values()))
    error = max(figures["largest_error"] for figures in results.values())
    speedup = min(figures["speedup_over_pytorch"] for figures in results.values())
    print(json.dumps({"largest_error": error, "speedup": speedup, **results}))
    sys.exit(f"The exact probe is more than {TOLERANCE} from transformers." if error > TOLERANCE else 0)


if __name__ == "__main__":
    main()
