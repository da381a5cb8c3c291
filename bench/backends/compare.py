"""Compares the results of two builds, or of the two back ends, on the examples or on the dev sets."""

import argparse
import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PROGRAM = os.environ.get("ARGMINE_PROGRAM", "build/bin/argmine")
TOLERANCE = 0.001

EXAMPLES = {
    "pairs": ["pairs", "examples/review.txt", "examples/rebuttal.txt"],
    "forum": ["pairs", "examples/forum.json"],
    "letter": ["pairs", "--letter", "examples/letter.txt"],
    "essay": ["tree", "examples/essay.txt"],
    "russian": ["tree", "examples/essay-ru.txt"],
    "discourse": ["discourse", "examples/essay.txt"],
}


def results(command: list[str]) -> list[Any]:
    done = subprocess.run([*command, "--format", "json"], stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def dev_sets(data: Path, most: int, scratch: Path) -> dict[str, list[str]]:
    def collection(name: str, records: list[dict[str, Any]]) -> str:
        (scratch / name).write_text("".join(json.dumps(record) + "\n" for record in records[:most]))
        return str(scratch / name)

    essays = map(json.loads, (data / "persuade/dev.jsonl").read_text(encoding="utf-8").splitlines())
    sets = {
        "RR-S dev": ["pairs", str(data / "rr/submission/dev.txt")],
        "PERSUADE dev": ["tree", collection("essays.jsonl", [{"text": essay["text"]} for essay in essays])],
    }
    for name in ("gum", "rrg"):
        trees = results([PROGRAM, "convert", str(data / "rst" / name / "dev")])
        texts = [{"text": tree["text"]} for tree in trees]
        sets[f"{name.upper()} dev"] = ["discourse", collection(f"{name}.jsonl", texts)]
    return sets


def gaps(ours: Any, theirs: Any) -> Iterator[float]:
    """Between each two numbers. Any other difference is infinite."""
    if isinstance(ours, dict) and isinstance(theirs, dict) and ours.keys() == theirs.keys():
        for key in ours:
            yield from gaps(ours[key], theirs[key])
    elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
        for pair in zip(ours, theirs, strict=True):
            yield from gaps(*pair)
    elif isinstance(ours, float) and isinstance(theirs, float):
        yield abs(ours - theirs)
    else:
        yield 0 if ours == theirs else float("inf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of corpora; without it, the examples")
    parser.add_argument("--most", type=int, default=500, help="texts of each set of trees")
    parser.add_argument(
        "--other", default=f"env ARGMINE_BACKEND=libtorch {shlex.quote(PROGRAM)}", help="a command"
    )
    parser.add_argument("--models", nargs="+", default=["lite", "base"])
    flags = parser.parse_args()
    figures = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, words in (
            dev_sets(flags.data, flags.most, Path(scratch)) if flags.data else EXAMPLES
        ).items():
            for model in flags.models:
                ours, theirs = (
                    results([*program, *words, "--model", model])
                    for program in ([PROGRAM], shlex.split(flags.other))
                )
                widest = [max(gaps(*pair)) for pair in zip(ours, theirs, strict=True)]
                alike = [gap for gap in widest if gap < float("inf")]
                row = {
                    "texts": len(widest),
                    "differ": len(widest) - len(alike),
                    "widest_gap": round(max(alike, default=0), 6),
                }
                figures[f"{name}, {model}"] = row
                print(f"{name:14}{model:6}", *(f"{key} {value:<8}" for key, value in row.items()), flush=True)
    print(json.dumps(figures))
    failed = any(row["differ"] or row["widest_gap"] > TOLERANCE for row in figures.values())
    sys.exit("The results differ." if failed else 0)


if __name__ == "__main__":
    main()
