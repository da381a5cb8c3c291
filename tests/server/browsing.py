"""Opens the server's page in a real browser, and fails a test whose page throws or calls another host."""

import os
import pathlib
import shutil
import tempfile
import unittest

from playwright.sync_api import expect, sync_playwright
from running import Server

HOSTILE = '<script>window.hacked = 1</script> <img src=x onerror="window.hacked = 1">'


class BrowserTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        program = os.environ.get("CHROMIUM") or shutil.which("chromium")
        if not program:
            raise RuntimeError("install Debian's chromium, or name a Chromium in $CHROMIUM")
        cls.server = Server()
        cls.addClassCleanup(cls.server.stop)
        cls.browser = cls.enterClassContext(sync_playwright()).chromium.launch(executable_path=program)
        cls.addClassCleanup(cls.browser.close)
        expect.set_options(timeout=60_000)

    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.page = self.browser.new_page(viewport={"width": 1200, "height": 700})
        self.addCleanup(self.page.close)
        self.page.set_default_timeout(60_000)
        self.errors, self.requests = [], []
        self.page.on("pageerror", lambda error: self.errors.append(error.message))
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.goto(self.server.url)

    def tearDown(self):
        self.assertEqual(self.errors, [])
        self.assertEqual(
            [u for u in self.requests if not u.startswith((self.server.url, "file:", "blob:"))], []
        )

    def analyse(self, mode, *texts):
        self.page.get_by_label(mode, exact=True).check()
        for area, text in zip(self.page.locator("textarea:visible").all(), texts, strict=False):
            area.fill(text)
        self.page.get_by_role("button", name="Analyse").click()
        expect(self.page.locator("#view article").first).to_be_visible()

    def download(self, label, role="link"):
        with self.page.expect_download() as pending:
            self.page.get_by_role(role, name=label, exact=True).click()
        path = self.folder / pending.value.suggested_filename
        pending.value.save_as(path)
        return path
