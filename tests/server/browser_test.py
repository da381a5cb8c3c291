"""The page and the reports, in a real browser."""

import csv
import json
import unittest

from browsing import HOSTILE, BrowserTest
from playwright.sync_api import expect
from running import example


def squeezed(text):
    return " ".join(text.split())


class Page(BrowserTest):
    def follow_the_first_link(self):
        """Clicks it, checks that both ends light up, and returns their ids."""
        link = self.page.locator("[data-part] a.jump").first
        source = link.evaluate("link => link.closest('[data-part]').id")
        target = link.get_attribute("href")[1:]
        link.click()
        self.assertEqual(
            {lit.get_attribute("id") for lit in self.page.locator(".lit").all()}, {source, target}
        )
        expect(self.page.locator(f"#{target}")).to_be_focused()
        expect(self.page.locator(f"#{target}")).to_be_in_viewport()
        return source, target

    def test_pairs_are_linked_and_stay_in_place_after_emoji(self):
        self.analyse(
            "Review and rebuttal", "🙂👩‍🔬 " + example("review.txt"), "🙏🙏 " + example("rebuttal.txt")
        )
        result = json.loads(self.download("JSON").read_text(encoding="utf-8"))
        self.page.locator("math").evaluate_all(
            "all => all.forEach(math => math.replaceWith(`$${math.getAttribute('alttext')}$`))"
        )
        for side, letter in [("review", "p"), ("rebuttal", "a")]:
            for n, argument in enumerate(result[side]["arguments"]):
                shown = " ".join(self.page.locator(f"#d0r0{letter}{n} > p").all_text_contents())
                self.assertEqual(shown, squeezed(result[side]["text"][argument["start"] : argument["end"]]))
        pair = result["pairs"][0]
        linked = (f"d0r0p{pair['review']}", f"d0r0a{pair['rebuttal']}")
        self.assertEqual(self.follow_the_first_link(), linked)
        with self.download("CSV").open(encoding="utf-8-sig", newline="") as table:
            statuses = [row["status"] for row in csv.DictReader(table)]
        self.assertEqual(statuses, [point["status"] for point in result["review"]["arguments"]])

        self.page.goto(self.download("Report (HTML)").as_uri())
        self.assertEqual(self.follow_the_first_link(), linked)

    def test_a_tree_is_linked_and_stays_in_place_after_emoji(self):
        self.analyse("Essays", example("essay.txt").replace(". ", " 🙂👩‍🔬. ", 2))
        tree = json.loads(self.download("JSON").read_text(encoding="utf-8"))
        for n, unit in enumerate(tree["units"]):
            expected = f"{n + 1}{squeezed(tree['text'][unit['start'] : unit['end']])}"
            self.assertEqual(self.page.locator(f"#d0t{n}").text_content(), expected)
        self.assertEqual(self.follow_the_first_link(), ("d0t0", "d0u0"))
        expect(self.page.locator(".picture svg")).to_be_hidden()
        self.page.get_by_text("Discourse tree: how the clauses relate").click()
        expect(self.page.locator(".picture svg")).to_be_visible()
        self.assertIn("<svg", self.download("Picture (SVG)").read_text(encoding="utf-8"))

    def test_markup_in_the_text_stays_text(self):
        self.analyse("Essays", f"We should ban {HOSTILE} everywhere. It is dangerous.")
        report, picture = self.download("Report (HTML)"), self.download("Picture (SVG)")
        for address in [None, report.as_uri(), picture.as_uri()]:
            if address:
                self.page.goto(address)
            self.assertIn("<script>", self.page.locator(":root").text_content())
            self.assertEqual(self.page.locator("main img, main script, svg script, parsererror").count(), 0)
            self.assertIsNone(self.page.evaluate("window.hacked"))

    def test_several_essays_get_an_index(self):
        self.page.get_by_label("Essays", exact=True).check()
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Choose files: Essays").click()
        chooser.value.set_files(["examples/essay.txt", "examples/essay-ru.txt"])
        self.analyse("Essays")
        expect(self.page.locator("table.essays tbody th")).to_have_text(["essay", "essay-ru"])

    def test_a_dropped_forum_gets_an_overview(self):
        self.page.get_by_label("OpenReview forum").check()
        drop = "text => { const d = new DataTransfer(); d.items.add(new File([text], 'f.json')); return d; }"
        dropped = self.page.evaluate_handle(drop, example("forum.json"))
        self.page.locator(".box:visible").dispatch_event("drop", {"dataTransfer": dropped})
        self.analyse("OpenReview forum")
        expect(self.page.get_by_role("heading", name="By reviewer")).to_be_visible()

    def test_every_example_works_by_keyboard_on_a_dark_phone(self):
        self.page.set_viewport_size({"width": 375, "height": 700})
        self.page.emulate_media(color_scheme="dark")
        for _ in self.page.locator("#modes input:not([value=saved])").all():
            self.page.get_by_role("button", name="Try an example").focus()
            with self.page.expect_response("**/v1/report"):
                self.page.keyboard.press("Enter")
            expect(self.page.locator("#result")).to_be_focused()
            self.assertLessEqual(self.page.evaluate("document.documentElement.scrollWidth"), 375)
            self.page.locator("#modes input:checked").focus()
            self.page.keyboard.press("ArrowRight")
        background = self.page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/g)")
        self.assertEqual(len(background), 3)
        self.assertLess(max(map(int, background)), 60)

    def test_a_refusal_is_shown_and_the_text_is_kept(self):
        self.page.get_by_label("OpenReview forum").check()
        self.page.locator("textarea:visible").fill("{not JSON")
        self.page.get_by_role("button", name="Analyse").click()
        expect(self.page.get_by_role("alert")).to_contain_text("Pasted text")
        expect(self.page.locator("textarea:visible")).to_have_value("{not JSON")


if __name__ == "__main__":
    unittest.main()
