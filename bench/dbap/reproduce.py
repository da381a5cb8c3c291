"""Runs the rows of docs/dbap.md that the results file lacks, and rewrites that page's tables and pictures."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rows import (
    AGREEMENT,
    ALONE,
    END_TO_END,
    EVIDENCE_GRAPH,
    FAIR,
    GOLD_UNITS,
    LANGUAGES,
    RUSSIAN,
    TUNED,
    Row,
)

Record = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
SCORES = {"cc": "cc", "ro": "ro", "fu": "fu", "at": "at", "UAS": "uas", "LAS": "las"}
KAPPAS = {name.capitalize(): name for name in ("constituent", "nuclearity", "relation", "average")}


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    columns: dict[str, str]  # from heading to key
    prefix: str = ""  # of the keys
    with_paper: bool = True
    digits: int = 1


# By the names of their marks in the page, and in the order in which they are run.
TABLES = {
    "gold-units": Table(GOLD_UNITS, SCORES),
    "evidence-graph": Table(EVIDENCE_GRAPH, SCORES),
    "fleiss": Table(AGREEMENT, KAPPAS, digits=2),
    "cohen": Table(AGREEMENT, KAPPAS, "cohen_", with_paper=False, digits=2),
    "same-arg": Table(END_TO_END, SCORES, "same_arg_"),
    "fair": Table(FAIR, {"units": "unit_f1", **SCORES}, "end_to_end_", with_paper=False),
    "alone": Table(ALONE, SCORES, with_paper=False),
    "russian": Table(RUSSIAN, SCORES, with_paper=False),
    "tuned": Table(TUNED, SCORES, with_paper=False),
}


def replace(path: Path, content: str) -> None:
    """An interruption leaves the old file or the new one."""
    draft = path.with_name(path.name + ".part")
    draft.write_text(content, "utf-8")
    draft.replace(path)


class Results:
    """A line for each run. The row `RUN:LANGUAGE` is that language's part of a run that scores several."""

    def __init__(self, path: Path, program: Path) -> None:
        self.path = path
        self.program = program
        lines = path.read_text("utf-8").splitlines() if path.exists() else []
        self.runs: dict[str, Record] = {record["name"]: record for record in map(json.loads, lines)}

    def argmine(self, *arguments: str) -> str:
        return subprocess.check_output([self.program, *arguments], encoding="utf-8")

    def ask(self, verb: str, scores: list[Record], *flags: str) -> str:
        """Runs a verb that reads the files of cross-validations."""
        with tempfile.TemporaryDirectory() as folder:
            files = [Path(folder, f"{number}.json") for number in range(len(scores))]
            for file, content in zip(files, scores, strict=True):
                file.write_text(json.dumps(content), "utf-8")
            return self.argmine(verb, *map(str, files), *flags)

    def run(self, name: str, command: str, flags: list[str]) -> None:
        print(f"argmine {command}", file=sys.stderr)
        before = os.times()
        scores = json.loads(self.argmine(*command.split(), *flags, "--format", "json"))
        after = os.times()
        seconds = after.children_user + after.children_system - before.children_user - before.children_system
        self.runs[name] = {"name": name, "command": command, "cpu_seconds": round(seconds), "scores": scores}
        replace(
            self.path, "".join(json.dumps(run, separators=(",", ":")) + "\n" for run in self.runs.values())
        )

    def scores(self, row_name: str) -> Record | None:
        name, _, language = row_name.partition(":")
        if name not in self.runs:
            return None
        scores: Record = self.runs[name]["scores"]
        scores = scores.get("other_languages", {}).get(language, scores)
        return scores


def cells_of(row: Row, table: Table, results: Results) -> list[str]:
    scores, baseline = results.scores(row.name), results.scores(row.baseline)
    tests = (
        json.loads(results.ask("compare", [baseline, scores], "--format", "json"))
        if scores and baseline
        else {}
    )
    cells = []
    for column, name in enumerate(table.columns.values()):
        key = table.prefix + name
        cell = "not run"
        if scores:
            p = tests[key]["p"] if tests else 1
            stars = r"\*\*" if p < 0.005 else r"\*" if p < 0.05 else ""
            cell = f"{scores[key]:.{table.digits}f} ± {scores[key + '_std']:.{table.digits}f}{stars}"
        cells.append(f"{cell} ({row.paper.split()[column]})" if table.with_paper and row.paper else cell)
    return cells


def markdown(table: Table, results: Results) -> str:
    lines = [["", *table.columns], ["---"] * (len(table.columns) + 1)]
    lines += [[row.label, *cells_of(row, table, results)] for row in table.rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def write_page(page: Path, results: Results) -> None:
    marked = re.compile(r"(<!-- table: (\S+) -->\n\n).*?(<!-- end -->)", re.DOTALL)
    text = page.read_text("utf-8")
    replace(page, marked.sub(lambda m: f"{m[1]}{markdown(TABLES[m[2]], results)}\n{m[3]}", text))
    for code in LANGUAGES:
        if scores := results.scores(f"dbap-{code}"):
            replace(page.with_name(f"dbap-coefficients-{code}.svg"), results.ask("coefficients", [scores]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", required=True, help="the root of the Microtexts")
    parser.add_argument("--only", default="", help="run only the rows whose names match this pattern")
    parser.add_argument("--again", action="store_true", help="also run the rows that have a result")
    parser.add_argument("--threads")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bin/argmine")
    parser.add_argument("--results", type=Path, default=ROOT / "bench/dbap/results.jsonl")
    parser.add_argument("--page", type=Path, default=ROOT / "docs/dbap.md")
    options = parser.parse_args()

    results = Results(options.results, options.program)
    flags = ["--data", options.data, *(["--threads", options.threads] if options.threads else [])]
    commands = {row.name.partition(":")[0]: row.command for table in TABLES.values() for row in table.rows}
    for name, command in commands.items():
        done = results.runs.get(name, {}).get("command") == command
        if re.search(options.only, name) and (options.again or not done):
            results.run(name, command, flags)
    write_page(options.page, results)
    print(
        f"{len(commands.keys() & results.runs.keys())} of {len(commands)} runs are done; see {options.page}"
    )


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # argmine has said what is wrong
