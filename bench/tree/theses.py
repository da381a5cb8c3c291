"""Counts how often each model finds the thesis of the essays in a folder, beside a simple rule."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Tree = dict[str, Any]
Span = tuple[int, int]


def parse(program: str, model: str, files: list[Path]) -> list[Tree]:
    command = [program, "tree", "--model", model, "--format", "json", *map(str, files)]
    output = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return [json.loads(line) for line in output.splitlines()]


def central_claim(tree: Tree) -> Span | None:
    root = next(unit for unit in tree["units"] if unit["head"] is None)
    return (root["start"], root["end"]) if tree["clear_claim"] else None


def last_sentence_of_introduction(tree: Tree) -> Span:
    """The introduction is the first paragraph with a unit in it, so the rule too skips titles."""
    start = tree["units"][0]["start"]
    paragraph = tree["text"][start:].split("\n")[0]
    sentence = re.split(r"(?<=[.!?]) ", paragraph)[-1]
    return start + len(paragraph) - len(sentence), start + len(paragraph)


def is_right(answer: Span | None, tree: Tree, thesis: str | None) -> bool:
    """An answer must cover most of the thesis, or be no answer where there is none."""
    if answer is None or thesis is None:
        return answer is None and thesis is None
    start: int = tree["text"].index(thesis)
    return 2 * (min(answer[1], start + len(thesis)) - max(answer[0], start)) > len(thesis)


def main(program: str, folder: Path) -> None:
    theses: dict[str, str | None] = json.loads((folder / "theses.json").read_text("utf-8"))["theses"]
    files = [folder / f"{name}.txt" for name in theses]
    right: dict[str, dict[str, bool]] = {}
    for model in ("base", "lite"):
        trees = parse(program, model, files)
        right[model] = {tree["id"]: is_right(central_claim(tree), tree, theses[tree["id"]]) for tree in trees}
    right["rule"] = {t["id"]: is_right(last_sentence_of_introduction(t), t, theses[t["id"]]) for t in trees}

    print(f"{'essay':30}" + "".join(f"{method:>7}" for method in right))
    for name in theses:
        print(f"{name:30}" + "".join(f"{'right' if marks[name] else '-':>7}" for marks in right.values()))
    without = [name for name, thesis in theses.items() if thesis is None]
    figures = {"with_thesis": len(theses) - len(without), "without_thesis": len(without)}
    for method, marks in right.items():
        figures[f"{method}_said_none"] = sum(marks[name] for name in without)
        figures[f"{method}_found"] = sum(marks.values()) - figures[f"{method}_said_none"]
    print(json.dumps(figures))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
