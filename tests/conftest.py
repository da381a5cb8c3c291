"""What the Python tests share: small collections, and the examples of the docs."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def examples():
    return {path.stem: path.read_text() for path in (ROOT / "examples").glob("*.txt")}


@pytest.fixture(scope="session")
def records():
    """records(task, count) are short, and no two are alike."""

    def record(task, n):
        if task == "pairs":
            return {
                "id": f"r{n}",
                "review": f"1. Table {n} lacks a baseline.\n2. Why is the learning rate so high?",
                "rebuttal": f"1. We added a baseline to Table {n}.",
            }
        return {
            "id": f"t{n}",
            "text": f"We should plant {n} trees, because they cool the streets. They cost little.",
        }

    return lambda task, count: [record(task, n) for n in range(count)]


@pytest.fixture(scope="session")
def write_lines():
    """Writes dicts as JSON, and strings as they are."""

    def write(path, lines):
        path.write_text("".join(f"{line if isinstance(line, str) else json.dumps(line)}\n" for line in lines))
        return path

    return write


@pytest.fixture(scope="session")
def program():
    return ROOT / os.environ.get("ARGMINE_PROGRAM", "build/bin/argmine")


@pytest.fixture(scope="session")
def cli(program):
    """Runs a task of the command line with the lite model."""

    def run(task, *arguments, **options):
        command = [program, task, "--model", "lite", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, timeout=300, **options)

    return run


@pytest.fixture(scope="session")
def code_blocks():
    """The fenced blocks in one language of a page of the docs."""

    def find(page, language):
        blocks = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.M | re.S)
        assert blocks
        return blocks

    return find
