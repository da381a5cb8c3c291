"""Runs the built program."""

import json
import os
import pathlib
import subprocess
import tempfile
import unittest

PROGRAM = str(pathlib.Path(os.environ.get("ARGMINE_PROGRAM", "build/bin/argmine")).resolve())
REVIEW, REBUTTAL, ESSAY = "examples/review.txt", "examples/rebuttal.txt", "examples/essay.txt"


def argmine(*arguments, given="", environment=None, **options):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)],
        input=given,
        encoding="utf-8",
        env={**os.environ, **(environment or {})},
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options},
    )


def lines_of(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def records_of(lines):
    return [json.loads(line) for line in lines.split("\n") if line]


class ProgramTest(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(suffix=" café")))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def succeed(self, *arguments, **options):
        outcome = argmine(*arguments, **options)
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        return outcome.stdout
