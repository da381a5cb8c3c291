"""What holds of every result, on seeded jumbles of the examples' sentences and of awkward text."""

import functools
import pathlib
import random
import re
import unittest

from program import ESSAY, REBUTTAL, REVIEW, ProgramTest, argmine, lines_of, records_of

AWKWARD = [
    "🙂👩‍🔬",
    "cafe\u0301",
    "数据很少。",
    "$x_1. Y$",
    "> quoted",
    "W2:",
    "3.",
    "et al. (2021)",
    "<b>&amp;",
    "[SEP]",
]
GAPS = [" ", " ", " ", "\n", "\n\n", "\r\n", "\u00a0", "\t", "\u2028", "\n- "]


def jumble(chance, path):
    sentences = re.split(r"(?<=[.?])\s+", pathlib.Path(path).read_text(encoding="utf-8").strip())
    pieces = chance.sample(sentences, chance.randint(1, min(8, len(sentences)))) + chance.sample(AWKWARD, 2)
    chance.shuffle(pieces)
    return "".join(chance.choice(GAPS) + piece for piece in pieces)


@functools.cache
def inputs(task):
    chance = random.Random(task)
    if task == "pairs":
        return [{"review": jumble(chance, REVIEW), "rebuttal": jumble(chance, REBUTTAL)} for _ in range(40)]
    return [{"text": jumble(chance, chance.choice([ESSAY, "examples/essay-ru.txt"]))} for _ in range(40)]


def analyse(task, records, *flags):
    outcome = argmine(task, "-", "--model", "lite", "--format", "json", *flags, given=lines_of(records))
    assert outcome.returncode == 0, outcome.stderr
    return [{**result, "id": "any"} for result in records_of(outcome.stdout)]


@functools.cache
def results(task):
    return analyse(task, inputs(task), "--threads", "1")


def structure(tree):
    units = [(unit["text"].split(), unit["head"], unit.get("function")) for unit in tree["units"]]
    return units, tree.get("nodes")


class Properties(ProgramTest):
    def check_spans(self, spans, text):
        done = 0
        for span in spans:
            self.assertTrue(done <= span["start"] < span["end"] <= len(text), span)
            done = span["end"]
            if "text" in span:
                self.assertEqual(text[span["start"] : span["end"]], span["text"])

    def test_arguments_slice_the_given_text_and_never_overlap(self):
        self.assertTrue(any(result["pairs"] for result in results("pairs")))
        for given, result in zip(inputs("pairs"), results("pairs"), strict=True):
            for side in ["review", "rebuttal"]:
                self.assertEqual(result[side]["text"], given[side])
                self.check_spans(result[side]["sentences"], given[side])
                self.check_spans(result[side]["arguments"], given[side])
            paired = {pair["review"] for pair in result["pairs"]}
            for n, point in enumerate(result["review"]["arguments"]):
                self.assertEqual(n in result["unanswered"], point["status"] == "unanswered")
                if point["status"] != "unsure":
                    self.assertEqual(n in paired, point["status"] == "answered")

    def test_a_tree_slices_the_given_text_and_has_one_root_and_no_cycle(self):
        for task in ["tree", "discourse"]:
            for given, tree in zip(inputs(task), results(task), strict=True):
                self.check_spans(tree["units"], given["text"])
                heads = [unit["head"] for unit in tree["units"]]
                self.assertEqual(heads.count(None), 1)
                for head in heads:
                    for _ in heads:
                        head = None if head is None else heads[head]
                    self.assertIsNone(head)

    def test_results_depend_on_neither_the_threads_nor_the_other_documents(self):
        for task in ["pairs", "tree", "discourse"]:
            self.assertEqual(analyse(task, inputs(task)[::-3], "--threads", "3"), results(task)[::-3])

    def test_each_writer_and_its_reader_agree(self):
        for task, name in [
            ("tree", "json"),
            ("tree", "brat"),
            ("tree", "xml"),
            ("discourse", "json"),
            ("discourse", "rs3"),
        ]:
            with self.subTest(task=task, format=name):
                trees = [{**tree, "id": f"t{n:02}"} for n, tree in enumerate(results(task))]
                folder = f"{self.folder}/{task}-{name}/"
                self.succeed("convert", "-", "--format", name, "-o", folder, given=lines_of(trees))
                read = records_of(self.succeed("convert", folder, "--format", "json"))
                for after, before in zip(read, trees, strict=True):
                    self.assertEqual(structure(after), structure(before))

    def test_our_pairs_score_in_full_against_themselves(self):
        documents = [{**result, "id": str(n)} for n, result in enumerate(results("pairs"))]
        path = self.write("pairs.jsonl", lines_of(documents))
        scores = records_of(
            self.succeed("evaluate", "pairs", path, "--predictions", path, "--format", "json")
        )[0]
        self.assertEqual((scores["am_f1"], scores["ape_f1"]), (100, 100))


if __name__ == "__main__":
    unittest.main()
