"""Texts at the limits, and of odd shapes, get their trees under a 4 GB cap."""

import json
import unittest

from faults_test import cap_memory
from program import ProgramTest, lines_of

SENTENCE = "We should walk to school, because it costs us nothing. "


class Limits(ProgramTest):
    def result_of(self, task, record):
        command = [task, "-", "--model", "lite", "--format", "json", "--threads", "1"]
        return json.loads(self.succeed(*command, given=lines_of([record]), preexec_fn=cap_memory))

    def test_odd_shapes_get_one_tree_over_the_whole_text(self):
        texts = {
            "20,000 words in one paragraph": SENTENCE * 2000,
            "a megabyte in one word": "abcde" * 200_000,
            "2,000 one-word lines": "word\n" * 2000,
        }
        for task in ["tree", "discourse"]:
            for name, text in texts.items():
                with self.subTest(task=task, text=name):
                    result = self.result_of(task, {"text": text})
                    units = result["units"]
                    parts = sorted(units + result.get("left_out", []), key=lambda part: part["start"])
                    self.assertEqual([unit["head"] for unit in units].count(None), 1)
                    self.assertEqual(" ".join(part["text"] for part in parts).split(), text.split())


if __name__ == "__main__":
    unittest.main()
