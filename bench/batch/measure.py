"""Times whole batches, from a JSON Lines file to a JSON Lines file, and measures their peak memory."""

import argparse
import filecmp
import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

Record = dict[str, str]
Row = dict[str, str | float]

# How many records take one core several seconds.
SPEED_RUNS = {("pairs", "lite"): 128, ("pairs", "base"): 64, ("tree", "lite"): 1024, ("tree", "base"): 64}
MEMORY_RUNS = [("pairs", "command"), ("tree", "command"), ("tree", "python")]
MEMORY_SIZES = (2_000, 20_000)


class Cost(NamedTuple):
    seconds: float
    megabytes: float


class Bench:
    def __init__(self, program: Path, data: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.samples = {"pairs": reviews(data), "tree": self.essays(data)}

    def essays(self, data: Path) -> list[Record]:
        command = [str(self.program), "convert", str(data / "microtexts/en"), "--format", "json"]
        lines = subprocess.run(command, check=True, capture_output=True).stdout.splitlines()
        return [{"text": json.loads(line)["text"]} for line in lines]

    def write_input(self, records: Iterable[Record], count: int) -> None:
        with (self.folder / "in.jsonl").open("w") as file:
            for number, record in enumerate(itertools.islice(itertools.cycle(records), count)):
                print(json.dumps({"id": str(number), **record}), file=file)

    def run(self, caller: str, task: str, model: str, threads: int) -> Cost:
        source, output = str(self.folder / "in.jsonl"), str(self.folder / f"{caller}-{threads}.jsonl")
        if caller == "python":
            command = [sys.executable, str(Path(__file__).with_name("from_python.py"))]
            command += [task, source, model, str(threads), output]
        else:
            command = [
                str(self.program),
                task,
                source,
                "--model",
                model,
                "--threads",
                str(threads),
                "-o",
                output,
            ]
        with (self.folder / "log").open("w") as log:
            start = time.perf_counter()
            _, status, usage = os.wait4(subprocess.Popen(command, stderr=log).pid, 0)
        if status != 0:
            sys.exit((self.folder / "log").read_text())
        return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)

    def speed(self, task: str, model: str, count: int, repeats: int) -> Row:
        ways = [("command", 1), ("command", 2), ("python", 2)]

        def seconds(records: int) -> list[float]:
            self.write_input(self.samples[task], records)
            rounds = [[self.run(by, task, model, n).seconds for by, n in ways] for _ in range(repeats)]
            return [min(times) for times in zip(*rounds, strict=True)]

        # A run of one record stands for the start, which a long batch does not feel.
        starts = seconds(1)
        one, two, python = ((count - 1) / (t - s) for t, s in zip(seconds(count), starts, strict=True))
        for other in ("command-2.jsonl", "python-2.jsonl"):
            if not filecmp.cmp(self.folder / "command-1.jsonl", self.folder / other, shallow=False):
                sys.exit(f"{task} {model}: {other} differs from the results on one core")
        texts = [text for record in self.samples[task][:count] for text in record.values()]
        return {
            "task": task,
            "model": model,
            "words": round(sum(len(text.split()) for text in texts) / len(self.samples[task][:count])),
            "one_core_per_s": round(one, 1),
            "two_cores_per_s": round(two, 1),
            "speed_up": round(two / one, 2),
            "python_per_s": round(python, 1),
            "python_share": round(python / two, 2),
        }

    def memory(self, task: str, caller: str) -> Row:
        # Short records leave a leak less to hide behind, and a new word in each shows a cache that grows.
        records = (
            {key: f"Item{number} {' '.join(text.split()[:20])}" for key, text in record.items()}
            for number, record in enumerate(itertools.cycle(self.samples[task]))
        )
        peaks = []
        for count in MEMORY_SIZES:
            self.write_input(records, count)
            peaks.append(self.run(caller, task, "lite", 2).megabytes)
        sizes = {f"mb_for_{count}": round(peak) for count, peak in zip(MEMORY_SIZES, peaks, strict=True)}
        return {"task": task, "caller": caller, **sizes, "growth": round(peaks[1] / peaks[0], 2)}


def reviews(data: Path) -> list[Record]:
    """RR's dev documents as running text, so that splitting them into sentences is part of the work."""
    records = []
    for document in (data / "rr/submission/dev.txt").read_text().strip().split("\n\n"):
        rows = [line.split("\t") for line in document.splitlines()]
        sides = {"review": "Review", "rebuttal": "Reply"}
        joined = {key: " ".join(row[0] for row in rows if row[3] == side) for key, side in sides.items()}
        records.append({key: text.replace("<sep>", "\n") for key, text in joined.items()})
    return records


def print_table(rows: list[Row]) -> None:
    for line in [list(rows[0]), *(row.values() for row in rows)]:
        print("  ".join(f"{cell:>{max(len(name), 7)}}" for name, cell in zip(rows[0], line, strict=True)))
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=["speed", "memory"], default=["speed", "memory"])
    parser.add_argument("--models", nargs="+", choices=["lite", "base"], default=["lite", "base"])
    parser.add_argument("--tasks", nargs="+", choices=["pairs", "tree"], default=["pairs", "tree"])
    parser.add_argument("--repeats", type=int, default=3, help="the fastest run counts")
    flags = parser.parse_args()
    figures: dict[str, list[Row]] = {}
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(flags.program, flags.data, Path(folder))
        if "speed" in flags.parts:
            figures["speed"] = [
                bench.speed(task, model, count, flags.repeats)
                for (task, model), count in SPEED_RUNS.items()
                if model in flags.models and task in flags.tasks
            ]
        if "memory" in flags.parts:
            figures["memory"] = [
                bench.memory(task, caller) for task, caller in MEMORY_RUNS if task in flags.tasks
            ]
    for rows in figures.values():
        print_table(rows)
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
