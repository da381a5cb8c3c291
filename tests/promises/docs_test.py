"""The manual names only pages, headings, make targets and flags that exist."""

import functools
import pathlib
import re
import unittest

from program import argmine

PAGES = {
    page: page.read_text(encoding="utf-8")
    for page in map(pathlib.Path, ["README.md", *pathlib.Path("docs").glob("*.md")])
}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def found(pattern):
    matches = [(page, match) for page, text in PAGES.items() for match in re.findall(pattern, text, re.M)]
    assert matches
    return matches


@functools.cache
def help_of(command):
    return argmine(*command.split(), "--help", check=True).stdout


class Docs(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page, (path, anchor) in found(r"\]\(([^)#:]*)(?:#([^)]*))?\)"):
            target = page.parent / path if path else page
            self.assertTrue(target.exists(), f"{page}: {path}")
            if anchor:
                self.assertIn(anchor, anchors(target), f"{page}: {path}")

    def test_make_has_each_target(self):
        files = [pathlib.Path("Makefile"), *pathlib.Path().glob("[bt]e*/*/*.mk")]
        targets = re.findall(r"^([a-z-]+):", "\n".join(path.read_text() for path in files), re.M)
        for page, target in found(r"(?:^|`)make ([a-z-]+)(?=[ `\n])"):
            self.assertIn(target, targets, page)

    def test_each_verb_has_the_flags_that_it_is_shown_with(self):
        for page, (command, rest) in found(r"(?:^|`)argmine (evaluate [a-z]+|[a-z]+) ([^`#\n]*--[^`#\n]*)"):
            for flag in re.findall(r"(?<= )--[a-z-]+", f" {rest}"):
                self.assertRegex(help_of(command), rf"{flag}\b", f"{page}: {command}")


if __name__ == "__main__":
    unittest.main()
