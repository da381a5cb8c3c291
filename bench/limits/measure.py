"""Runs documents at the limits under a 4 GB cap on the address space, for CPU time and peak memory."""

import argparse
import json
import os
import random
import re
import resource
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path

CAP = 4_000_000_000
EXAMPLES = ["review.txt", "rebuttal.txt", "essay.txt", "letter.txt"]
WORDS = re.findall(r"[a-z]+", " ".join(Path("examples", name).read_text().lower() for name in EXAMPLES))
CHANCE = random.Random(1)

Record = Mapping[str, str | list[str]]
Row = dict[str, str | float]


def words(count: int) -> str:
    return " ".join(CHANCE.choices(WORDS, k=count))


def letters(count: int) -> str:
    return words(count // 3)[:count]


def prose(sentences: int) -> str:
    """Twenty words to a sentence, and five sentences to a paragraph."""
    return "".join(f"We {words(18)} again." + (" " if (n + 1) % 5 else "\n\n") for n in range(sentences))


def both(passage: str | list[str]) -> Record:
    return {"review": passage, "rebuttal": passage[::-1] if isinstance(passage, list) else passage}


def documents() -> Iterator[tuple[str, str, Record]]:
    lines = words(2000).replace(" ", "\n\n")
    for count in (1, 50, 500, 2000):
        yield "pairs", f"{count:,} by {count:,} sentences", {"review": prose(count), "rebuttal": prose(count)}
    yield "pairs", "5 MB in 4,000 sentences", both([letters(1240) for _ in range(2000)])
    yield "pairs", "1 MB with no full stop", {"review": letters(500_000), "rebuttal": letters(500_000)}
    yield "pairs", "2,000 one-word lines", both(lines)
    yield "tree", "20,000 words", {"text": prose(1000)}
    yield "tree", "20,000 words with no full stop", {"text": words(20_000)}
    yield (
        "tree",
        "5 MB in 5,000 words",
        {"text": " ".join(words(400).replace(" ", "")[:990] for _ in range(5000))},
    )
    yield "tree", "2,000 one-word lines", {"text": lines}


def measure(command: list[str], record: Record) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        source.write_text(json.dumps(record))
        process = subprocess.Popen(
            [*command, str(source), "-o", f"{folder}/out.jsonl"],
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        )
        _, status, usage = os.wait4(process.pid, 0)
    return {
        "status": os.waitstatus_to_exitcode(status),
        "cpu_s": round(usage.ru_utime + usage.ru_stime, 2),
        "mb": round(usage.ru_maxrss / 1024),
    }


def growth(rows: list[Row]) -> Iterator[tuple[str, float]]:
    """How many times as long a grid of 100 times the cells takes, start-up left out."""
    for model in dict.fromkeys(str(row["model"]) for row in rows):
        own = {row["document"]: float(row["cpu_s"]) for row in rows if row["model"] == model}
        times = [own.get(f"{count} by {count} sentences") for count in (1, 50, 500)]
        if times[0] and times[1] and times[2] and times[1] > times[0]:
            yield model, round((times[2] - times[0]) / (times[1] - times[0]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("--models", nargs="+", default=["lite", "base"])
    parser.add_argument(
        "--only", default="", help="a pattern for the task and the document, as 'tree.*lines'"
    )
    parser.add_argument("--threads", default="2")
    flags = parser.parse_args()
    rows: list[Row] = []
    for task, name, record in documents():
        for model in flags.models if re.search(flags.only, f"{task} {name}") else []:
            cost = measure([flags.program, task, "--model", model, "--threads", flags.threads], record)
            rows.append({"task": task, "document": name, "model": model, **cost})
            line = "{task:6}{document:32}{model:8}{cpu_s:8.2f} s{mb:6} MB  status {status}"
            print(line.format_map(rows[-1]), flush=True)
    print(json.dumps({"runs": rows, "pairs_growth": dict(growth(rows))}))
    raise SystemExit(any(row["status"] for row in rows))


if __name__ == "__main__":
    main()
