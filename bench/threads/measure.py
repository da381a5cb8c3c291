"""measure.py PROGRAM DATA [MODEL...]: scores sentence labels, their uses, drafts and checklists."""

import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Record = dict[str, Any]
Figures = dict[str, float]

QUESTIONS = ("review_action", "aspect", "polarity", "stance", "rebuttal_action", "outcome")


@dataclass
class Program:
    path: str
    model: str

    def __call__(self, *words: str | Path, given: str = "") -> list[Record]:
        command = [self.path, *map(str, words), "--model", self.model, "--format", "json"]
        done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", check=False)
        if done.returncode != 0:
            sys.exit(done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]


def percent(marks: list[bool]) -> float:
    return round(100 * sum(marks) / max(1, len(marks)), 1)


def sentences_of(point: Record) -> range:
    return range(point["first"], point["last"] + 1)


def presses(sentence: Record) -> bool:
    return bool(sentence["review_action"] == "arg_request" or sentence["polarity"] == "pol_negative")


def save_reviews(texts: list[str], folder: str) -> list[str | Path]:
    files = [Path(folder) / f"{chr(ord('a') + i % 26)}{'x' * (i // 26)}.txt" for i in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text, "utf-8")
    return ["--review", *files]


def praise_points(run: Program, folder: Path) -> Figures:
    """A point is wrongly called praise where the annotators saw a request or a criticism in it."""
    golds = [json.loads(file.read_text("utf-8")) for file in sorted(folder.glob("*.json"))]
    wrong = [
        any(presses(gold["review_sentences"][i]) for i in sentences_of(point))
        for gold, result in zip(golds, run("pairs", folder), strict=True)
        for point in result["review"]["arguments"]
        if point["kind"] == "praise"
    ]
    return {"praise_points": len(wrong), "praise_points_wrong": sum(wrong)}


def checklist(run: Program, folder: Path) -> Figures:
    """How many of the annotators' sentences of each kind lie inside a numbered point."""
    reviews = [json.loads(f.read_text("utf-8"))["review_sentences"] for f in sorted(folder.glob("*.json"))]
    pieces = [[sentence["text"] + (sentence["suffix"] or " ") for sentence in review] for review in reviews]
    with tempfile.TemporaryDirectory() as scratch:
        results = run("pairs", *save_reviews(["".join(review) for review in pieces], scratch))
    listed: dict[str, list[bool]] = {"requests": [], "criticisms": [], "praise": []}
    for review, texts, result in zip(reviews, pieces, results, strict=True):
        points = [point for point in result["review"]["arguments"] if "number" in point]
        start = 0
        for sentence, text in zip(review, texts, strict=True):
            middle = start + len(sentence["text"]) // 2
            start += len(text)
            inside = any(point["start"] <= middle < point["end"] for point in points)
            if presses(sentence):
                listed["requests" if sentence["review_action"] == "arg_request" else "criticisms"].append(
                    inside
                )
            elif sentence["polarity"] == "pol_positive":
                listed["praise"].append(inside)
    return {f"checklist_{kind}": percent(marks) for kind, marks in listed.items()}


def drafts(run: Program, file: Path) -> Figures:
    """Joins the rebuttals three at a time under plain headings, and compares each with its pairs apart."""

    def paired(result: Record) -> list[tuple[str, str]]:
        points, replies = result["review"]["arguments"], result["rebuttal"]["arguments"]
        return [(points[p["review"]]["text"], replies[p["rebuttal"]]["text"]) for p in result["pairs"]]

    lite = Program(run.path, "lite")
    texts = [{side: r[side]["text"] for side in ("review", "rebuttal")} for r in lite("pairs", file)]
    apart = run("pairs", "-", given="".join(json.dumps(record) + "\n" for record in texts))
    same: list[bool] = []
    for first in range(0, len(texts) - 2, 3):
        three = texts[first : first + 3]
        draft = "".join(f"Reviewer {i + 1}\n\n{record['rebuttal']}\n\n" for i, record in enumerate(three))
        with tempfile.TemporaryDirectory() as scratch:
            reviews = save_reviews([record["review"] for record in three], scratch)
            joined = run("pairs", *reviews, "--rebuttal", "-", given=draft)
        same += [paired(a) == paired(b) for a, b in zip(apart[first : first + 3], joined, strict=True)]
    return {"joined_rebuttals": len(same), "joined_with_same_pairs": sum(same)}


def measure(run: Program, data: Path) -> Figures:
    disapere, rr = data / "disapere/dev", data / "rr/submission/dev.txt"
    scores = run("evaluate", "labels", disapere)[0]
    figures: Figures = {f"{question}_f1": scores[f"{question}_f1"] for question in QUESTIONS}
    figures["review_f1"] = run("evaluate", "pairs", rr)[0]["review_f1"]
    figures["review_alone_f1"] = run("evaluate", "pairs", rr, "--variant", "no-rebuttal")[0]["review_f1"]
    return figures | praise_points(run, disapere) | checklist(run, disapere) | drafts(run, rr)


def main(program: str, data: Path, models: list[str]) -> None:
    columns = {model: measure(Program(program, model), data) for model in models}
    print(f"{'':26}" + "".join(f"{model:>8}" for model in models))
    for key in columns[models[0]]:
        print(f"{key:26}" + "".join(f"{figures[key]:>8}" for figures in columns.values()))
    print(json.dumps({f"{model}_{k}": v for model, figures in columns.items() for k, v in figures.items()}))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), sys.argv[3:] or ["lite", "base"])
