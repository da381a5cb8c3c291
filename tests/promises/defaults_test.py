"""The default models, with their real encoders. A download that fails is a failure here."""

import json
import unittest

from program import ESSAY, REBUTTAL, REVIEW, ProgramTest

SHADE = "Cities should plant more trees, because they give shade. Admittedly, they cost money."
SHADE_RU = "Городам нужно сажать больше деревьев, потому что они дают тень. Конечно, это стоит денег."


class Defaults(ProgramTest):
    def result(self, *arguments, given=""):
        result = json.loads(self.succeed(*arguments, "--format", "json", given=given))
        self.assertEqual(result["model"], "base")
        return result

    def test_pairs(self):
        self.assertGreaterEqual(len(self.result("pairs", REVIEW, REBUTTAL)["pairs"]), 3)

    def test_tree_in_both_languages(self):
        for text in [SHADE, SHADE_RU]:
            units = self.result("tree", self.write("a.txt", text))["units"]
            self.assertEqual([unit["function"] for unit in units[:2]], ["claim", "support"])
            self.assertEqual([unit["head"] for unit in units[:2]], [None, 0])

    def test_discourse(self):
        units = self.result("discourse", self.write("a.txt", SHADE))["units"]
        self.assertEqual(
            [SHADE[unit["start"] :].split()[0] for unit in units], ["Cities", "because", "Admittedly,"]
        )
        essay = self.result("discourse", ESSAY)
        self.assertEqual(len(essay["nodes"]), len(essay["units"]) - 1)


if __name__ == "__main__":
    unittest.main()
