"""What an earlier release stored opens whole. Never write the fixtures again to make this pass."""

import os
import pathlib
import shutil
import unittest
from unittest import mock

from program import ProgramTest, argmine, records_of
from stored import KINDS, on_a_paragraph, own_caches, prediction, training

RELEASES = sorted(pathlib.Path("tests/fixtures").glob("format-*"))


class Stored(ProgramTest):
    def setUp(self):
        super().setUp()
        self.enterContext(mock.patch.dict(os.environ, own_caches(self.folder)))

    def assert_holds(self, now, then, place="result"):
        """Fields may have been added, and processors round differently."""
        if isinstance(then, dict):
            for key in then.keys() - {"model"}:
                self.assert_holds(now[key], then[key], f"{place}.{key}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), place)
            for index, pair in enumerate(zip(now, then, strict=True)):
                self.assert_holds(*pair, f"{place}[{index}]")
        elif isinstance(then, float):
            self.assertAlmostEqual(now, then, delta=0.02, msg=place)
        else:
            self.assertEqual(now, then, place)

    def assert_gives_its_result(self, model, stored):
        now = self.succeed(*prediction(stored.name, stored.parent, model), "--format", "json")
        then = records_of((stored / "result.jsonl").read_text(encoding="utf-8"))
        if KINDS[stored.name].verb == "tree":
            # In a longer text, the shipped essay model has a say too, and that may change.
            now = self.succeed(*on_a_paragraph(stored.name, stored.parent, model), "--format", "json")
            then = records_of((stored / "paragraph.jsonl").read_text(encoding="utf-8"))
        if stored.name.startswith("labels"):
            # The rest of its result came from the shipped pair model, which may change.
            then = [
                {side: {"sentences": r[side]["sentences"]} for side in ("review", "rebuttal")} for r in then
            ]
        self.assert_holds(records_of(now), then)

    def each(self, pattern):
        found = [path for release in RELEASES for path in sorted(release.glob(pattern))]
        self.assertTrue(found)
        return found

    def test_a_model_gives_the_result_that_it_gave(self):
        for model in self.each("*/model"):
            with self.subTest(model):
                self.assert_gives_its_result(model, model.parent)

    def test_a_checkpoint_resumes_to_that_model(self):
        for number, stopped in enumerate(self.each("*/stopped")):
            with self.subTest(stopped):
                output = shutil.copytree(stopped, self.folder / str(number))
                command = training(stopped.parent.name, stopped.parent.parent, output)
                outcome = argmine(*command)
                self.assertEqual(outcome.returncode, 0, outcome.stderr)
                self.assertIn("resuming after epoch", outcome.stderr)
                self.assert_gives_its_result(output, stopped.parent)

    def test_a_result_scores_in_full_against_itself(self):
        for verb, score in [("pairs", "ape_f1"), ("tree", "las"), ("discourse", "full_f1")]:
            for path in self.each(f"{verb}.jsonl"):
                scores = self.succeed("evaluate", verb, path, "--predictions", path, "--format", "json")
                self.assertEqual(records_of(scores)[0][score], 100)

    def test_a_stored_tree_is_read_whole(self):
        for path in self.each("tree.jsonl") + self.each("discourse.jsonl"):
            now = records_of(self.succeed("convert", path, "--format", "json"))
            self.assert_holds(now, records_of(path.read_text(encoding="utf-8")))


if __name__ == "__main__":
    unittest.main()
