"""Times our encoder beside ONNX Runtime and PyTorch, on the same sentences and the same threads.

Our time runs from text to states. The peers get their batches ready made: tokenized, sorted by length and
padded. There is a round for each batch size, in which every engine runs once, and each keeps its best time.
"""

import argparse
import json
import os
import random
import re
import sys
import time
from pathlib import Path
from typing import Any

import corpus
import numpy as np
import ours
import peers
import torch

SENTENCES = {ours.MINILM: 640, ours.BERT: 160}
BATCH_SIZES = [8, 16, 32]
ONNX = ["ONNX Runtime float32", "ONNX Runtime int8"]


def choose_sentences(data: Path) -> tuple[str, list[str]]:
    source = data / "rr/submission/dev.txt"
    if source.exists():
        name, sentences = "rr", corpus.rr_sentences(source)
    else:
        print(f"There is no {source}, so the sentences come from docs/. Set DATA to use RR.", file=sys.stderr)
        pages = " ".join(
            page.read_text(encoding="utf-8") for page in sorted((ours.ROOT / "docs").glob("*.md"))
        )
        name, sentences = (
            "docs",
            [s for s in re.split(r"(?<=\.)\s+", pages) if "|" not in s and "```" not in s],
        )
    sentences = [sentence for sentence in sentences if len(sentence) <= 500]  # so that none needs windows
    return name, random.Random(0).choices(sentences, k=max(SENTENCES.values()))


def operations(config: dict[str, int], lengths: list[int]) -> float:
    """The multiplications and additions of the matrix products, attention's included."""
    width = config["hidden_size"]
    per_token = 4 * width * width + 2 * width * config["intermediate_size"]
    return 2.0 * config["num_hidden_layers"] * sum(n * per_token + 2 * n * n * width for n in lengths)


def time_peer(
    run: peers.Runner, sequences: list[list[int]], batch_size: int, clock: str
) -> tuple[float, Any]:
    order = sorted(range(len(sequences)), key=lambda i: len(sequences[i]))
    groups = [order[start : start + batch_size] for start in range(0, len(order), batch_size)]
    batches = [peers.padded_batch([sequences[i] for i in group]) for group in groups]
    run(batches[0])
    now = time.process_time if clock == "cpu" else time.perf_counter
    start = now()
    outputs = [run(batch) for batch in batches]
    seconds = now() - start
    rows = dict(zip(order, (row for output in outputs for row in output), strict=True))
    return seconds, np.concatenate([rows[i][1 : len(ids) - 1] for i, ids in enumerate(sequences)])


def measure_peaks(threads: int, precision: str) -> dict[str, Any]:
    """In GFLOP/s: the better of our kernel on operands in the cache, and PyTorch on two large matrices."""
    peaks: dict[str, Any] = ours.ask("peak", threads=threads)
    torch.set_num_threads(threads)
    for name in {"float32", precision} - {"int8"}:
        matrix = torch.randn(1536, 1536).to(getattr(torch, name))
        for _ in range(5):
            start = time.perf_counter()
            torch.mm(matrix, matrix)
            peaks[name] = max(peaks.get(name, 0), 2e-9 * len(matrix) ** 3 / (time.perf_counter() - start))
    return {name: value if isinstance(value, str) else round(value, 1) for name, value in peaks.items()}


def compare(name: str, sentences: list[str], arguments: argparse.Namespace) -> dict[str, Any]:
    threads, clock = arguments.threads, arguments.clock
    folder = ours.folder_of(name)
    sequences = [encoding.ids for encoding in peers.tokenizer_in(folder).encode_batch(sentences)]
    runners = {engine: peers.onnx_runtime(folder, threads, engine.split()[-1]) for engine in ONNX}
    runners["PyTorch float32"] = peers.pytorch(folder, threads)
    seconds: dict[str, list[float]] = {}
    states = {}

    def time_ours(asked: str) -> str:
        figures, (layer,) = ours.encode(name, sentences, [-1], precision=asked, threads=threads)
        engine = f"argmine {figures['precision']}"
        seconds.setdefault(engine, []).extend(figures["cpu_seconds" if clock == "cpu" else "seconds"])
        states[engine] = layer
        return engine

    time_ours("float32")
    for batch_size in BATCH_SIZES:
        mine = time_ours(arguments.precision)
        for engine, run in runners.items():
            taken, states[engine] = time_peer(run, sequences, batch_size, clock)
            seconds.setdefault(engine, []).append(taken)

    lengths = [len(ids) for ids in sequences]
    work = operations(json.loads((folder / "config.json").read_text()), lengths)
    engines = {
        engine: {
            "tokens_per_second": round(sum(lengths) / min(times)),
            "gflops": round(1e-9 * work / min(times), 1),
            "cosine": round(ours.mean_cosine(states[engine], states["PyTorch float32"]), 5),
            "seconds": [round(taken, 3) for taken in times],
        }
        for engine, times in seconds.items()
    }
    speedup = min(min(seconds[engine]) for engine in ONNX) / min(seconds[mine])
    return {
        "tokens": sum(lengths),
        "precision": mine.split()[-1],
        "speedup": round(speedup, 2),
        **engines[mine],
        "engines": engines,
    }


def print_table(models: dict[str, Any], peaks: dict[str, Any]) -> None:
    print(f"{'model':<20}{'engine':<22}{'tokens/s':>9}{'GFLOP/s':>9}{'of peak':>9}{'cosine':>9}")
    for name, result in models.items():
        for engine, row in result["engines"].items():
            share = row["gflops"] / peaks[engine.split()[-1]]
            print(
                f"{name.split('/')[-1]:<20}{engine:<22}{row['tokens_per_second']:>9}{row['gflops']:>9.0f}{share:>9.0%}{row['cosine']:>9.4f}"
            )
    print("peak GFLOP/s:", ", ".join(f"{name} {value}" for name, value in peaks.items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("data"), help="the folder that holds rr/")
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument(
        "--precision", choices=["automatic", "float32", "bfloat16", "int8"], default="automatic"
    )
    parser.add_argument("--scale", type=float, default=1, help="use this share of the sentences")
    parser.add_argument("--clock", choices=["wall", "cpu"], default="wall", help="cpu suits a busy machine")
    arguments = parser.parse_args()
    if arguments.clock == "cpu" and arguments.threads != 1:
        parser.error("--clock cpu needs --threads 1")
    source, sentences = choose_sentences(arguments.data)
    models = {
        name: compare(name, sentences[: round(count * arguments.scale)], arguments)
        for name, count in SENTENCES.items()
    }
    precision = models[ours.BERT]["precision"]
    peaks = measure_peaks(arguments.threads, precision)
    print_table(models, peaks)
    summary = {
        "speedup": min(result["speedup"] for result in models.values()),
        "cosine": min(result["cosine"] for result in models.values()),
        "peak_share": round(min(result["gflops"] for result in models.values()) / peaks[precision], 2),
        "precision": precision,
        "threads": arguments.threads,
        "clock": arguments.clock,
        "sentences": source,
    }
    print(json.dumps({**summary, "peak_gflops": peaks, "models": models}))


if __name__ == "__main__":
    main()
