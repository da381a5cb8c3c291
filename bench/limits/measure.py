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

# One document of the usual size takes less time than start-up varies by, so many are timed together.
USUAL_COUNT = 50
START_UP = "1 by 1 sentences"
USUAL = f"{USUAL_COUNT} of 50 by 50 sentences"
TENFOLD = "500 by 500 sentences"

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


def grid(sentences: int) -> Record:
    return {"review": prose(sentences), "rebuttal": prose(sentences)}


def documents() -> Iterator[tuple[str, str, list[Record]]]:
    lines = words(2000).replace(" ", "\n\n")
    yield "pairs", START_UP, [grid(1)]
    yield "pairs", USUAL, [grid(50) for _ in range(USUAL_COUNT)]
    yield "pairs", TENFOLD, [grid(500)]
    yield "pairs", "2,000 by 2,000 sentences", [grid(2000)]
    yield "pairs", "5 MB in 4,000 sentences", [both([letters(1240) for _ in range(2000)])]
    yield "pairs", "1 MB with no full stop", [{"review": letters(500_000), "rebuttal": letters(500_000)}]
    yield "pairs", "2,000 one-word lines", [both(lines)]
    yield "tree", "20,000 words", [{"text": prose(1000)}]
    yield "tree", "20,000 words with no full stop", [{"text": words(20_000)}]
    long_words = " ".join(words(400).replace(" ", "")[:990] for _ in range(5000))
    yield "tree", "5 MB in 5,000 words", [{"text": long_words}]
    yield "tree", "2,000 one-word lines", [{"text": lines}]


def measure(command: list[str], records: list[Record]) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "in.jsonl")
        source.write_text("".join(json.dumps(record) + "\n" for record in records))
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
        if {START_UP, USUAL, TENFOLD} <= own.keys():
            usual = (own[USUAL] - own[START_UP]) / USUAL_COUNT
            yield model, round((own[TENFOLD] - own[START_UP]) / usual)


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
    for task, name, records in documents():
        for model in flags.models if re.search(flags.only, f"{task} {name}") else []:
            cost = measure([flags.program, task, "--model", model, "--threads", flags.threads], records)
            rows.append({"task": task, "document": name, "model": model, **cost})
            line = "{task:6}{document:32}{model:8}{cpu_s:8.2f} s{mb:6} MB  status {status}"
            print(line.format_map(rows[-1]), flush=True)
    print(json.dumps({"runs": rows, "pairs_growth": dict(growth(rows))}))
    raise SystemExit(any(row["status"] for row in rows))


if __name__ == "__main__":
    main()
