"""The file of results, which has a JSON line for each finished run, and the statistics over it."""

import json
import os
import random
from itertools import compress
from operator import sub
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

Record = dict[str, Any]


class Results:
    def __init__(self, path: Path) -> None:
        self.path = path
        lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
        self.records: list[Record] = [json.loads(line) for line in lines]

    def runs(self, name: str, corpus: str) -> list[Record]:
        """One for each seed."""
        return [record for record in self.records if (record["name"], record["corpus"]) == (name, corpus)]

    def put(self, record: Record) -> None:
        """Replaces any record of the same run. The file is written whole or not at all."""
        run = ("name", "corpus", "seed")
        self.records = [old for old in self.records if any(old[key] != record[key] for key in run)] + [record]
        partial = self.path.with_suffix(".part")
        lines = (json.dumps(each, ensure_ascii=False, separators=(",", ":")) + "\n" for each in self.records)
        partial.write_text("".join(lines), encoding="utf-8")
        os.replace(partial, self.path)


def mean(runs: list[Record], key: str) -> float:
    return fmean(run["test"][key] for run in runs)


def score(runs: list[Record], key: str) -> str:
    spread = f" ± {stdev(run['test'][key] for run in runs):.1f}" if len(runs) > 1 else ""
    return f"{mean(runs, key):.1f}{spread}"


def counts(runs: list[Record]) -> tuple[list[float], list[float]]:
    """Each test document's correct pairs, and its predicted plus gold pairs, averaged over the seeds."""
    correct, total = (
        zip(*(map(int, run[key].split()) for run in runs), strict=True) for key in ("correct", "total")
    )
    return list(map(fmean, correct)), list(map(fmean, total))


def p_value(first: list[Record], second: list[Record], trials: int = 2000) -> float:
    """A paired, two-sided randomisation test of APE F1: each document's counts change sides by chance."""
    (a_correct, a_total), (b_correct, b_total) = counts(first), counts(second)
    of_correct, of_total = list(map(sub, b_correct, a_correct)), list(map(sub, b_total, a_total))
    sums = [sum(column) for column in (a_correct, a_total, b_correct, b_total)]

    def gap(swapped: bytes) -> float:
        correct, total = sum(compress(of_correct, swapped)), sum(compress(of_total, swapped))
        return float(abs((sums[0] + correct) / (sums[1] + total) - (sums[2] - correct) / (sums[3] - total)))

    observed = gap(b"") - 1e-12
    chance, parity = random.Random(1), bytes([0, 1] * 128)
    as_large = sum(gap(chance.randbytes(len(a_total)).translate(parity)) >= observed for _ in range(trials))
    return (as_large + 1) / (trials + 1)
