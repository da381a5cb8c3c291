"""Correcting a result in a real browser, on the page and in the offline report."""

import csv
import json
import subprocess
import unittest

from browsing import HOSTILE, BrowserTest
from playwright.sync_api import expect
from running import PROGRAM, example

# Each redrawn part as tags, classes and text, without the controls.
OUTLINE = """parts => parts.map(part => {
  const copy = part.cloneNode(true);
  for (const control of copy.querySelectorAll(".control")) control.remove();
  const tags = [...copy.querySelectorAll("*")].map(tag => [tag.tagName, tag.id, ...tag.classList].join());
  return [tags, copy.textContent.replace(/\\s+/g, "")];
})"""


def records_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def run(*arguments):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, encoding="utf-8", check=True)


class Corrections(BrowserTest):
    def correct(self, button, note=None, action="Apply", **choices):
        self.page.get_by_role("button", name=button, exact=True).first.click()
        dialog = self.page.get_by_role("dialog")
        for name, value in choices.items():
            dialog.locator(f"select[name={name}]").select_option(
                **value if isinstance(value, dict) else {"value": value}
            )
        if note:
            dialog.get_by_label("Your note").fill(note)
        dialog.get_by_role("button", name=action).click()
        expect(dialog).to_have_count(0)

    def outline(self):
        return self.page.locator("[data-live]").evaluate_all(OUTLINE)

    def reopen(self, saved):
        """What the scripts drew must be what the program draws from the saved file."""
        drawn = self.outline()
        self.page.goto(self.server.url)
        self.page.get_by_label("Saved result").check()
        self.page.locator(".box:visible input[type=file]").set_input_files(saved)
        self.analyse("Saved result")
        self.assertGreater(len(drawn), 0)
        self.maxDiff = 4000
        for read, shown in zip(self.outline(), drawn, strict=True):
            self.assertEqual(read, shown)

    def trains(self, recipe, saved):
        small = ["--set", "training.epochs=1", "--set", "members=1"]
        run("train", recipe, "--from", "lite", "--data", saved, *small, "-o", self.folder / "model")
        self.assertTrue((self.folder / "model/config.json").exists())

    def test_a_corrected_pair_reaches_every_download_opens_again_and_trains(self):
        self.analyse("Review and rebuttal", example("review.txt"), example("rebuttal.txt"))
        (before,) = records_in(self.download("JSON"))
        pair, ignored = before["pairs"][0], before["unanswered"][-1]
        self.correct(f"Correct Point {pair['review'] + 1}", HOSTILE, status="unanswered")
        self.page.get_by_role("button", name=f"Correct Point {ignored + 1}", exact=True).click()
        self.page.get_by_role("dialog").get_by_role("checkbox").nth(pair["rebuttal"]).check()
        self.page.keyboard.press("Enter")

        with self.download("CSV").open(encoding="utf-8-sig", newline="") as table:
            row = list(csv.DictReader(table))[pair["review"]]
        self.assertEqual((row["status"], row["answered"], row["note"]), ("unanswered", "", HOSTILE))
        saved = self.download("JSON")
        self.reopen(saved)
        expect(self.page.locator(f"#d0r0p{pair['review']}")).to_contain_text(HOSTILE)
        self.assertNotIn("%", self.page.locator(f"#d0r0p{ignored} .caption").text_content())
        self.assertIsNone(self.page.evaluate("window.hacked"))
        (after,) = records_in(self.download("JSON"))
        self.assertIn({"review": ignored, "rebuttal": pair["rebuttal"], "corrected": True}, after["pairs"])
        self.assertEqual(after["unanswered"], sorted({*before["unanswered"], pair["review"]} - {ignored}))
        self.trains("pairs-lite", saved)

    def test_a_forums_points_are_split_dismissed_and_added_in_the_offline_report(self):
        run("pairs", "examples/forum.json", "--model", "lite", "-o", self.folder / "forum.html")
        self.page.goto((self.folder / "forum.html").as_uri())
        before = records_in(self.download("Save JSON", "button"))
        points = [point for record in before for point in record["review"]["arguments"] if "number" in point]
        long = next(point for point in points if point["last"] > point["first"])
        gone = next(point for point in points if point is not long)
        self.correct(f"Correct {long['number']}", split={"index": 1})
        self.correct(f"Correct {gone['number']}", "A summary", "Dismiss")
        self.correct("Add a point", "Missed", "Add")

        self.page.goto(self.download("Save this report", "button").as_uri())
        saved = self.download("Save JSON", "button")
        self.reopen(saved)
        after = records_in(self.download("JSON"))
        own = [p for record in after for p in record["review"]["arguments"] if p.get("corrected")]
        self.assertEqual(len(own), 3)
        self.assertLess({long["start"], long["end"]}, {p[end] for p in own for end in ("start", "end")})
        listed = [number for row in after[0]["ledger"] for number in row["points"]]
        self.assertLess({point["number"] for point in own}, set(listed))
        self.assertNotIn(gone["number"], listed)
        self.trains("pairs-lite", saved)

    def test_a_tree_corrected_in_the_offline_report_opens_again_and_trains(self):
        run("tree", "examples/essay.txt", "--model", "lite", "-o", self.folder / "essay.html")
        self.page.goto((self.folder / "essay.html").as_uri())
        (before,) = records_in(self.download("Save JSON", "button"))
        old = next(i for i, unit in enumerate(before["units"]) if unit["head"] is None)
        new, moved = [i for i, unit in enumerate(before["units"]) if unit["kind"] == "reason"][:2]
        self.correct(f"Correct unit {new + 1}", kind="thesis")
        self.correct(
            f"Correct unit {moved + 1}", "Weak", kind="counter-argument", link="attack", head=str(old)
        )
        self.correct("Note on the whole text", "Well done")

        saved = self.download("Save JSON", "button")
        self.reopen(saved)
        (after,) = records_in(self.download("JSON"))
        self.assertEqual([i for i, unit in enumerate(after["units"]) if unit["head"] is None], [new])
        unit = after["units"][moved]
        self.assertEqual((unit["head"], unit["function"], unit["role"]), (old, "attack", "opp"))
        self.assertEqual(
            (unit["corrected"], unit["user_note"], unit.get("probability")), (True, "Weak", None)
        )
        self.assertIn("Well done", self.download("Feedback to print").read_text(encoding="utf-8"))
        self.trains("essay-lite", saved)

    def test_undo_works_by_keyboard_and_unsaved_work_is_guarded(self):
        self.analyse("Essays", example("essay.txt"))
        first = self.outline()
        self.page.get_by_role("button", name="Correct unit 2", exact=True).focus()
        self.page.keyboard.press("Enter")
        self.page.get_by_label("Your note").fill("Look again")
        self.page.keyboard.press("Control+Enter")
        self.assertNotEqual(self.outline(), first)
        self.page.keyboard.press("Control+z")
        self.assertEqual(self.outline(), first)
        self.page.keyboard.press("Control+y")
        asked = []
        self.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
        with self.page.expect_event("dialog"):
            self.page.evaluate("setTimeout(() => location.reload())")
        self.assertEqual(asked, ["beforeunload"])
        expect(self.page.locator("#view")).to_contain_text("Look again")

    def test_the_class_table_sorts_and_filters_by_findings(self):
        self.analyse("Spreadsheet", example("class.csv"))
        trees = records_in(self.download("JSON"))
        names = self.page.locator("table.essays tbody th:visible")
        for _ in range(2):
            self.page.locator("table.essays thead button").first.click()
        expect(names).to_have_text(sorted((tree["id"] for tree in trees), reverse=True))
        self.page.get_by_label("Show").select_option("no_thesis")
        expect(names).to_have_text(["Clara"])

    def test_tables_and_formulas_are_typeset_and_their_text_stays_text(self):
        reply = (
            "1. We ran the baseline, with $\\alpha^2 = \\frac{1}{2}$. It costs $5 or $6.\n\n"
            f"| Model | F1 |\n|---|---:|\n| {HOSTILE} | 71.2 |\n"
        )
        self.analyse("Review and rebuttal", "1. Please run the baseline.", reply)
        expect(self.page.locator(".pane td")).to_have_text([HOSTILE, "71.2"])
        expect(self.page.locator(".pane math")).to_have_count(1)
        expect(self.page.locator(".pane math mfrac")).to_have_text("12")
        expect(self.page.locator(".pane math msup")).to_have_text("α2")
        self.assertIsNone(self.page.evaluate("window.hacked"))


if __name__ == "__main__":
    unittest.main()
