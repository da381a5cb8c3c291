"""A spreadsheet, however it was saved, gives the result of a clean one or names the cause."""

import csv
import io
import unittest
import zipfile

from program import ProgramTest, argmine, lines_of, records_of
from workbooks import DATE_STYLE, PADDED_STYLE, read_workbook, write_workbook

FIRST = 'We should plant trees; they give shade, and "clean" air.\n\nSome say that they cost too much.'
SECOND = "Нужно сажать деревья. Они дают тень."
ROWS = [["id", "group", "text"], ["Anna", "9a", FIRST], ["Борис", "=1+1", SECOND]]
READ = [("Anna", FIRST, {"group": "9a"}), ("Борис", SECOND, {"group": "=1+1"})]
REVIEW = "1. Please add error bars to Table 2.\n2. Why is the baseline missing?"
REPLY = "1. We have added error bars to Table 2."


def separated(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


class Tables(ProgramTest):
    def saved(self, name, text, encoding="utf-8"):
        (self.folder / name).write_bytes(text.encode(encoding))
        return self.folder / name

    def read(self, *arguments, verb="tree"):
        trees = records_of(self.succeed(verb, *arguments, "--model", "lite", "--format", "json"))
        return [(tree["id"], tree["text"], tree.get("fields")) for tree in trees]

    def refusal(self, *arguments, verb="tree"):
        outcome = argmine(verb, *arguments, "--model", "lite", "--format", "json")
        self.assertEqual(outcome.returncode, 2, outcome.stdout)
        return outcome.stderr

    def table(self, verb, path, form):
        written = self.succeed(verb, path, "--model", "lite", "--format", form)
        return list(csv.DictReader(io.StringIO(written.removeprefix("\ufeff"))))

    def test_every_usual_way_of_saving_gives_the_same_records(self):
        header, anna, boris = ROWS
        ways = {
            "clean.csv": separated(ROWS),
            "unix.csv": separated(ROWS, lineterminator="\n").rstrip("\n"),
            "semicolons.csv": separated(ROWS, delimiter=";"),
            "tabs.tsv": separated(ROWS, delimiter="\t"),
            "tabs.csv": separated(ROWS, delimiter="\t"),
            "quoted.CSV": separated(ROWS, quoting=csv.QUOTE_ALL),
            "windows.csv": "\ufeff" + separated(ROWS, lineterminator="\n").replace("\n", "\r\n"),
            "capitals.csv": separated([[" ID", "group", "Text "], anna, boris]),
            "title.csv": "Essays of class 9, spring; first drafts\n\n" + separated(ROWS),
            "padded title.csv": separated([["Text", "", ""], ["", "", ""], *ROWS], delimiter=";"),
            "empty rows.csv": separated([header, [], anna, ["", "", ""], boris, []]),
            "empty columns.csv": separated([["", *row, ""] for row in ROWS]),
            "header again.csv": separated([header, anna, header, boris]),
            "spaced.csv": separated(ROWS).replace(",9a,", ", 9a, "),
            "hint.csv": "sep=;\n" + separated(ROWS, delimiter=";"),
            "reordered.csv": separated([row[::-1] for row in ROWS]),
        }
        for name, text in ways.items():
            with self.subTest(name):
                self.assertEqual(self.read(self.saved(name, text)), READ)
        self.assertEqual(self.read(self.saved("wide.tsv", ways["tabs.tsv"], "utf-16")), READ)
        cyrillic = self.saved("cyrillic.csv", ways["clean.csv"], "cp1251")
        self.assertIn("--encoding", self.refusal(cyrillic))
        self.assertEqual(self.read(cyrillic, "--encoding", "windows-1251"), READ)
        book = write_workbook(self.folder / "a.xlsx", {"One": [["Essays"], [], header, anna, [], boris]})
        self.assertEqual(self.read(book), READ)
        self.assertEqual(self.read(book, verb="discourse"), READ)

    def test_a_column_of_another_name_is_asked_for(self):
        path = self.saved("a.csv", separated([["Pupil", "group", "Essay"], *ROWS[1:]]))
        self.assertRegex(self.refusal(path), r"a\.csv: .*Pupil, group, Essay.*--text-column")
        self.assertEqual(self.read(path, "--text-column", "essay", "--id-column", "pupil"), READ)

    def test_a_rebuttal_under_another_name_is_not_taken_for_a_missing_one(self):
        path = self.saved("a.csv", separated([["review", "Response"], [REVIEW, REPLY]]))
        self.assertIn("--rebuttal-column", self.refusal(path, verb="pairs"))
        named = self.succeed(
            "pairs", path, "--rebuttal-column", "response", "--model", "lite", "--format", "json"
        )
        self.assertEqual(records_of(named)[0]["rebuttal"]["text"], REPLY)

    def test_what_is_ambiguous_is_refused_with_its_place(self):
        cases = {
            'a.csv:1: 2 columns are called "text"': "text,Text\nWe should.,We must.\n",
            "a.csv:2: the row has 3 cells and the header 2": "id,text\na,We should, I think.\n",
            "a.csv:3: a cell opens with a quotation mark that is never": 'id,text\na,We do.\nb,"We must.\n',
        }
        for message, text in cases.items():
            with self.subTest(message):
                self.assertIn(message, self.refusal(self.saved("a.csv", text)))

    def test_a_workbook_gives_its_cells_as_they_show_and_names_the_sheets_that_it_skips(self):
        cells = [(f's="{PADDED_STYLE}"', "<v>7</v>"), (f's="{DATE_STYLE}"', "<v>45000</v>"), SECOND]
        sheets = {"Notes": [["Mark by Friday"]], "Class": [["id", "day", "text"], cells], "Old": ROWS}
        path = write_workbook(self.folder / "a.xlsx", sheets, hidden=["Old"])
        self.assertEqual(self.read(path), [("007", SECOND, {"day": "2023-03-15"})])
        notices = argmine("tree", path, "--model", "lite").stderr
        self.assertIn('"Notes" was not read', notices)
        self.assertIn('"Old" was not read: it is hidden', notices)

    def test_a_workbook_that_unzips_to_gigabytes_is_refused_by_its_stated_size(self):
        path = write_workbook(self.folder / "a.xlsx", {"One": ROWS})
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr("xl/worksheets/large.xml", "<worksheet/>")
            archive.getinfo("xl/worksheets/large.xml").file_size = 2_000_000_000
        self.assertRegex(self.refusal(path), r"a\.xlsx: the workbook, unpacked.* limit")

    def test_a_workbook_that_understates_its_size_is_refused(self):
        path = write_workbook(self.folder / "a.xlsx", {"One": ROWS * 1000})
        with zipfile.ZipFile(path, "a") as archive:
            archive.getinfo("xl/worksheets/0.xml").file_size = 5000
            archive.comment = b"rewrites the directory"
        self.assertIn("more than its stated size", self.refusal(path))

    def test_the_users_columns_and_fields_reach_every_table_as_text(self):
        lines = self.write("a.jsonl", lines_of({"id": i, "text": text, **own} for i, text, own in READ))
        for path in [self.saved("a.csv", separated(ROWS)), lines]:
            self.assertEqual([row["group"] for row in self.table("tree", path, "documents")], ["9a", "'=1+1"])
            self.succeed("tree", path, "--model", "lite", "-o", self.folder / "out.xlsx")
            book = read_workbook(self.folder / "out.xlsx")
            self.assertEqual([row["group"] for row in book["Essays"]], ["9a", "=1+1"])
            self.assertEqual({row["group"] for row in book["Units"]}, {"9a", "=1+1"})

    def test_no_review_drops_out_and_a_missing_rebuttal_is_told_from_an_ignored_point(self):
        rows = [
            ["id", "review", "rebuttal"],
            ["a", REVIEW, REPLY],
            ["b", REVIEW, ""],
            ["c", "Ok.", "Thanks."],
        ]
        path = self.saved("a.csv", separated(rows))
        reviews = self.table("pairs", path, "documents")
        self.assertEqual([row["rebuttal"] for row in reviews], ["given", "missing", "given"])
        self.assertEqual([row["unanswered"] for row in reviews], ["1", "", "0"])
        points = self.table("pairs", path, "csv")
        self.assertEqual([row["id"] for row in points], ["a", "a", "b", "b", "c"])
        self.assertEqual(points[0]["kind"], "request")
        self.assertIn("aspect", points[0])


if __name__ == "__main__":
    unittest.main()
