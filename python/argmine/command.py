"""`train` and `evaluate`.

They run the `argmine` program, so they take every recipe and flag that it does, and Ctrl-C or a crash ends
only that process.
"""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias

from .errors import Error, InputError, log
from .inputs import FilePath
from .results import Result

PROGRAM = Path(__file__).parent / "bin" / "argmine"

# A file or a folder, or a list of these, or of results and dicts in the JSON format.
Data: TypeAlias = FilePath | Iterable[FilePath | Result | Mapping[str, Any]]


def _paths(data: Data, spare: Path) -> list[str]:
    """What is in memory goes to the file `spare`."""
    paths: list[FilePath] = []
    with spare.open("w", encoding="utf-8") as records:
        for item in [data] if isinstance(data, str | os.PathLike) else data:
            if isinstance(item, str | os.PathLike):
                paths.append(item)
            else:
                print(json.dumps(item.to_dict() if isinstance(item, Result) else dict(item)), file=records)
    if spare.stat().st_size > 0 or not paths:
        paths.append(spare)
    return [os.path.abspath(path) for path in paths]


def _flags(values: Mapping[str, Any]) -> list[str]:
    flags = {f"--{name.replace('_', '-')}": value for name, value in values.items()}
    given = {flag: value for flag, value in flags.items() if value is not None and value is not False}
    return [flag if value is True else f"{flag}={value}" for flag, value in given.items()]


def _scores(arguments: list[str]) -> dict[str, Any]:
    errors = []
    with tempfile.TemporaryFile() as output:
        with subprocess.Popen(
            [PROGRAM, *arguments, "--format=json"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                for line in process.stderr or ():
                    if line.startswith("argmine: ") and not line.startswith("argmine: error: "):
                        log.warning("%s", line.removeprefix("argmine: ").rstrip())
                    else:
                        errors.append(line.removeprefix("argmine: error: ").rstrip())
            except BaseException:
                process.kill()
                process.wait()
                raise
        if process.returncode != 0:
            message = "\n".join(errors) or f"argmine ended with status {process.returncode}"
            raise InputError(message) if process.returncode == 2 else Error(message)
        output.seek(0)
        scores: dict[str, Any] = json.load(output)
    return scores


def train(
    recipe: FilePath,
    data: Data,
    output: FilePath,
    *,
    dev: Data | None = None,
    start_from: FilePath | None = None,
    settings: Mapping[str, Any] | None = None,
    **flags: Any,
) -> dict[str, Any]:
    """Trains a model into the folder `output`, and returns its dev scores. Call it again to resume.

    `settings` changes the recipe, as in {"training.epochs": 3}. Other keywords are flags of `argmine train`.
    """
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["train", os.fspath(recipe), *_flags({"output": output, "from": start_from, **flags})]
        for key, value in (settings or {}).items():
            arguments += ["--set", f"{key}={value if isinstance(value, str | Path) else json.dumps(value)}"]
        arguments += ["--data", *_paths(data, Path(folder, "train.jsonl"))]
        if dev is not None:
            arguments += ["--dev", *_paths(dev, Path(folder, "dev.jsonl"))]
        return _scores(arguments)


def evaluate(
    task: Literal["pairs", "tree", "discourse", "labels"],
    gold: Data,
    *,
    model: FilePath | None = None,
    predictions: Data | None = None,
    **flags: Any,
) -> dict[str, Any]:
    """Scores a model, or given predictions, in percent. Other keywords are flags of `argmine evaluate`."""
    with tempfile.TemporaryDirectory() as folder:
        arguments = ["evaluate", task, *_paths(gold, Path(folder, "gold.jsonl"))]
        if predictions is not None:
            arguments += ["--predictions", *_paths(predictions, Path(folder, "predictions.jsonl"))]
        return _scores(arguments + _flags({"model": model, **flags}))
