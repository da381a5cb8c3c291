"""Each file is read as what it is."""

import json
import pathlib
import unittest

from program import ESSAY, REBUTTAL, REVIEW, ProgramTest, argmine, records_of

LITE = ("--model", "lite")


class Inputs(ProgramTest):
    def test_two_forum_files_are_two_forums(self):
        first = pathlib.Path("examples/forum.json").read_text(encoding="utf-8")
        forum = json.loads(first)["notes"][0]["forum"]
        second = self.write("second.json", first.replace(f'"{forum}"', '"other"'))
        records = records_of(self.succeed("pairs", "examples/forum.json", second, *LITE, "--format", "json"))
        half = len(records) // 2
        self.assertEqual([record["forum"] for record in records], [forum] * half + ["other"] * half)

    def assert_is_no_prose(self, path):
        for command in [
            ("pairs", path, REBUTTAL),
            ("pairs", REVIEW, path),
            ("pairs", "--letter", path),
            ("pairs", "--review", path),
            ("pairs", "--review", REVIEW, "--rebuttal", path),
        ]:
            outcome = argmine(*command, *LITE)
            self.assertEqual(outcome.returncode, 2, command)
            self.assertRegex(outcome.stderr, f"{path.name}: is .*, not prose")

    def test_a_forum_or_a_table_is_not_prose(self):
        self.assert_is_no_prose(pathlib.Path("examples/forum.json"))
        table = self.write("class.txt", "Name;Essay\nAda;We should walk. It is free.\n")
        self.assert_is_no_prose(table)
        self.assertIn("--text-column", argmine("tree", table, *LITE).stderr)

    def test_a_saved_result_is_not_prose(self):
        made = {
            ("pairs", REVIEW, REBUTTAL): ["text", "html", "markdown", "csv"],
            ("pairs", "examples/forum.json"): ["text"],
            ("pairs", "--review", REVIEW): ["text"],
            ("tree", ESSAY): ["text", "markdown", "svg", "dot", "argdown", "brat", "xaif"],
            ("discourse", ESSAY): ["text", "rsd", "rs3"],
        }
        for command, formats in made.items():
            for name in formats:
                saved = self.write("saved.txt", self.succeed(*command, *LITE, "--format", name))
                outcome = argmine("pairs", saved, REBUTTAL, *LITE)
                self.assertIn("not prose", outcome.stderr, (command, name))

    def test_another_encoding_is_named_by_the_user(self):
        text = "Łódź and Plzeň should plant trees. They give shade."
        path = self.folder / "essay.txt"
        path.write_bytes(text.encode("cp1250"))
        for command in [("tree", path), ("discourse", path), ("pairs", "--review", path)]:
            outcome = argmine(*command, *LITE)
            self.assertEqual(outcome.returncode, 2)
            self.assertRegex(outcome.stderr, "essay.txt: column 1: the byte 0xA3 .* UTF-8, .* --encoding")
            self.assertIn(text, self.succeed(*command, *LITE, "--encoding", "cp1250", "--format", "json"))

    def test_latex_reads_the_files_in_its_own_folder_and_no_others(self):
        self.write("secret.tex", "The password is swordfish.")
        (self.folder / "letter/parts").mkdir(parents=True)
        (self.folder / "letter/link.tex").symlink_to(self.folder / "secret.tex")
        self.write("letter/own.cls", r"\newcommand{\dose}{five grams}")
        self.write("letter/parts/one.tex", r"The dose of \dose{} is too high.")
        body = r"\input{parts/one} \input{../secret} \input{link} \input{%s}" % (self.folder / "secret")
        main = self.write(
            "letter/main.tex", r"\documentclass{own}\begin{document}" + body + r"\end{document}"
        )
        (record,) = records_of(self.succeed("pairs", "--review", main, *LITE, "--format", "json"))
        self.assertEqual(record["review"]["text"], "The dose of five grams is too high.")


if __name__ == "__main__":
    unittest.main()
