"""Prediction needs no libtorch, and gives the same with it."""

import pathlib
import shutil
import subprocess
import sys
import unittest

from program import ESSAY, PROGRAM, REBUTTAL, REVIEW, ProgramTest, argmine

PREDICTIONS = [["pairs", REVIEW, REBUTTAL], ["pairs", "--letter", "examples/letter.txt"], ["tree", ESSAY]]


class Libtorch(ProgramTest):
    def test_it_is_loaded_only_for_what_needs_it(self):
        def loads_it(*words, **more):
            return "libtorch" in argmine(*words, environment={"LD_DEBUG": "files", **more}).stderr

        for words in PREDICTIONS:
            self.assertFalse(loads_it(*words, "--model", "base"), words)
        self.assertTrue(loads_it(*PREDICTIONS[0], "--model", "pigeon"))
        self.assertTrue(loads_it(*PREDICTIONS[0], "--model", "lite", ARGMINE_BACKEND="libtorch"))

    def test_without_it_the_rest_says_what_to_install(self):
        for name in ("bin/argmine", "lib/libargmine.so.0"):
            (self.folder / name).parent.mkdir()
            shutil.copy(pathlib.Path(PROGRAM).parents[1] / name, self.folder / name)

        def plain(*words):
            return subprocess.run([self.folder / "bin/argmine", *words], capture_output=True, text=True)

        result = self.folder / "result.jsonl"
        for words in (
            [*PREDICTIONS[0], "--model", "lite", "-o", result],
            ["evaluate", "pairs", result, "--model", "lite"],
            ["probe", "The proof is wrong.", "We fixed the lemma.", "--method", "fast"],
        ):
            self.assertEqual(plain(*words).returncode, 0, words)
        for words in (
            ["train", "pairs-lite", "--data", result, "-o", self.folder / "model"],
            ["crossval", "pairs-lite", "--data", result],
            [*PREDICTIONS[0], "--model", "pigeon"],
            [*PREDICTIONS[0], "--device", "cuda"],
        ):
            outcome = plain(*words)
            self.assertEqual(outcome.returncode, 2, words)
            self.assertIn('pip install "argmine[train]"', outcome.stderr)

    def test_both_back_ends_give_the_same_results(self):
        outcome = subprocess.run(
            [sys.executable, "bench/backends/compare.py"], capture_output=True, text=True
        )
        self.assertEqual(outcome.returncode, 0, outcome.stdout + outcome.stderr)


if __name__ == "__main__":
    unittest.main()
