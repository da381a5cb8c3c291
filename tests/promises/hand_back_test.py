"""What a chair, an author and a teacher take away."""

import csv
import io
import json
import pathlib
import unittest

from program import ESSAY, REBUTTAL, REVIEW, ProgramTest, argmine, lines_of, records_of
from workbooks import read_workbook, word_paragraphs

FORUM = "examples/forum.json"
REVIEWS = ["--review", "examples/draft/review-1.txt", "--review", "examples/draft/review-2.txt"]


class HandBack(ProgramTest):
    def mined(self, *arguments, form="json"):
        return self.succeed("pairs", *arguments, "--model", "lite", "--format", form)

    def test_the_ledger_holds_each_concern_once_by_its_standing(self):
        reviews = records_of(self.mined(FORUM))
        points = {p["number"]: p for r in reviews for p in r["review"]["arguments"] if p["kind"] != "praise"}
        ledger = reviews[0]["ledger"]
        self.assertCountEqual([number for row in ledger for number in row["points"]], points)
        standings = [row["standing"] for row in ledger]
        self.assertEqual(standings, sorted(standings, key=["open", "promised", "refused", "done"].index))
        for row in ledger:
            first = points[row["points"][0]]
            self.assertCountEqual(row["points"][1:], first.get("also_raised", []))
            if any(points[number]["status"] != "answered" for number in row["points"]):
                self.assertEqual(row["standing"], "open")
        self.assertTrue(any(len(row["points"]) > 1 for row in ledger))

    def test_every_format_has_the_ledger_with_corrections_and_the_authors_words(self):
        reviews = records_of(self.mined(FORUM))
        review, pair = next(
            (review, pair)
            for review in reviews
            for pair in review["pairs"]
            if review["review"]["arguments"][pair["review"]].get("outcome") == "done"
            and "also_raised" not in review["review"]["arguments"][pair["review"]]
        )
        point = review["review"]["arguments"][pair["review"]]
        point.update(outcome="declined", corrected=True, user_note="Ask at the meeting")
        saved = self.write("saved.jsonl", lines_of(reviews))
        for form in ["text", "markdown", "html"]:
            with self.subTest(form):
                written = self.succeed("convert", saved, "--format", form)
                self.assertIn("Ask at the meeting", written)
                self.assertIn("Where the concerns stand", written)
        table = csv.DictReader(io.StringIO(self.succeed("convert", saved, "--format", "csv")))
        row = next(row for row in table if row["point"] == point["number"])
        self.assertEqual((row["standing"], row["answered"]), ("declined or disputed", ""))
        self.succeed("convert", saved, "-o", self.folder / "a.xlsx")
        row = next(
            r for r in read_workbook(self.folder / "a.xlsx")["Ledger"] if r["points"] == point["number"]
        )
        self.assertEqual((row["state"], row["note"]), ("declined", "Ask at the meeting"))
        self.assertIn(
            row["authors"].removeprefix("… "), review["rebuttal"]["arguments"][pair["rebuttal"]]["text"]
        )
        self.assertNotEqual(row["authors"], "")

    def test_a_long_ledger_folds_after_ten_rows_and_later_notes_are_shown(self):
        notes = json.loads(pathlib.Path(FORUM).read_text(encoding="utf-8"))["notes"]
        by_id = {note["id"]: note for note in notes}
        by_id["review2"]["content"]["weaknesses"]["value"] = pathlib.Path(REVIEW).read_text(encoding="utf-8")
        answer = {"comment": {"value": "Merged cells are now in Appendix F."}}
        notes.append(
            {**by_id["reply2"], "id": "late", "replyto": "followUp1", "tcdate": 2 * 10**12, "content": answer}
        )
        forum = self.write("forum.json", json.dumps(notes))
        first = records_of(self.mined(forum))[0]
        self.assertGreater(len(first["ledger"]), 10)
        later = [(note["note"], note["by_authors"]) for note in first["later_notes"]]
        self.assertEqual(later, [("followUp1", False), ("late", True)])
        shown = self.mined(forum, form="html").split('<table class="ledger">')[1]
        self.assertEqual(shown.count("<tr class="), 10)
        self.assertIn("Reviewer k7Qm, later: Thank you for the new table.", shown)
        self.assertRegex(self.mined(forum, form="text"), r"The authors, later: Merged cells are now in")

    def test_a_saved_result_converts_to_what_the_run_would_have_written(self):
        texts = [pathlib.Path(name).read_text(encoding="utf-8") for name in (REVIEW, REBUTTAL)]
        pair = self.write("pair.jsonl", lines_of([dict(zip(["review", "rebuttal"], texts, strict=True))]))
        for source in [[pair], [FORUM], ["--letter", "examples/letter.txt"], REVIEWS]:
            saved = self.write("saved.jsonl", self.mined(*source))
            for form in ["json", "markdown", "skeleton"]:
                with self.subTest(source=source, form=form):
                    self.assertEqual(
                        self.succeed("convert", saved, "--format", form), self.mined(*source, form=form)
                    )

    def test_each_reply_is_measured_against_the_limit(self):
        reply = self.write("reply.txt", "We added café 🙂.\r\nDone.\r\n")
        (result,) = records_of(self.mined(REVIEW, reply, "--limit", 20))
        self.assertEqual([part["characters"] for part in result["lengths"]], [22])
        self.assertIn("2 over", self.mined(REVIEW, reply, "--limit", 20, form="text"))

    def test_the_skeleton_holds_every_request_in_each_of_its_forms(self):
        requests = [
            " ".join(review["review"]["text"][sentence["start"] : sentence["end"]].split())
            for review in records_of(self.mined(*REVIEWS))
            for sentence in review["review"]["sentences"]
            if sentence["labels"]["action"] == "request"
        ]
        self.assertGreater(len(requests), 3)
        for name in ["a.md", "a.docx", "a.tex"]:
            self.succeed(
                "pairs", *REVIEWS, "--model", "lite", "--format", "skeleton", "-o", self.folder / name
            )
            (read,) = records_of(self.mined(self.folder / name, "/dev/null"))
            for request in requests:
                self.assertIn(request[-40:], " ".join(read["review"]["text"].split()), name)

    def test_latex_commands_in_a_review_stay_text(self):
        review = self.write("review.txt", r"1. Please explain why \input{/secret} takes 50% of $x_1$.")
        written = self.mined(review, "/dev/null", form="latex")
        self.assertIn(r"\textbackslash{}input\{/secret\} takes 50\% of \$x\_1\$.", written)

    def test_a_word_file_that_may_have_been_written_in_is_kept(self):
        own = self.write("reply.docx", "mine")
        for command in [["pairs", *REVIEWS], ["tree", ESSAY]]:
            outcome = argmine(*command, "--model", "lite", "-o", own)
            self.assertEqual((outcome.returncode, own.read_text()), (2, "mine"))
        self.succeed("tree", ESSAY, "--model", "lite", "-o", own, "--force")
        self.assertEqual(word_paragraphs(own)[0], "Feedback: essay")

    def test_a_feedback_sheet_has_the_teachers_notes_and_the_texts_language(self):
        tree = json.loads(
            self.succeed("tree", "examples/essay-ru.txt", "--model", "lite", "--format", "json")
        )
        tree["user_note"], tree["units"][0]["user_note"] = "Хорошо <b>", "Поясни"
        saved = self.write("saved.json", json.dumps(tree))
        self.succeed("convert", saved, "-o", self.folder / "a.docx")
        paragraphs = word_paragraphs(self.folder / "a.docx")
        self.assertIn("Замечание учителя: Хорошо <b>", paragraphs)
        self.assertIn("Замечание учителя: Поясни", paragraphs)
        self.assertNotRegex(" ".join(paragraphs[1:]).replace("<b>", ""), "[A-Za-z]")
        self.assertIn("Хорошо &lt;b&gt;", self.succeed("convert", saved, "--format", "feedback"))

    def test_a_class_gets_a_sheet_for_each_essay(self):
        self.succeed(
            "tree", "examples/class.csv", "--model", "lite", "--format", "docx", "-o", f"{self.folder}/"
        )
        with pathlib.Path("examples/class.csv").open(encoding="utf-8") as table:
            names = [row["id"] for row in csv.DictReader(table)]
        for name in names:
            self.assertEqual(word_paragraphs(self.folder / f"{name}.feedback.docx")[0], f"Feedback: {name}")


if __name__ == "__main__":
    unittest.main()
