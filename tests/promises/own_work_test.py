"""Nothing that the user wrote is replaced, and nothing of their text is left behind."""

import shutil
import stat
import unittest

from program import ESSAY, REBUTTAL, REVIEW, ProgramTest, argmine

TINY = "tests/encoder/data/bert"


class OwnWork(ProgramTest):
    def train(self, folder, *flags, recipe="tree-lite", **options):
        trees = self.folder / "trees.jsonl"
        if not trees.exists():
            self.succeed("tree", ESSAY, "--model", "lite", "-o", trees)
        settings = ["--set", "training.iterations=1", "--set", "data.paraphrases=false"]
        return argmine("train", recipe, "--data", trees, "-o", folder, *settings, *flags, **options)

    def assert_refused(self, outcome, path, content):
        self.assertEqual(outcome.returncode, 2, outcome.stderr)
        self.assertIn(path.name, outcome.stderr)
        self.assertIn("--force", outcome.stderr)
        self.assertEqual(path.read_text(encoding="utf-8"), content)

    def test_training_keeps_the_users_files_unless_forced(self):
        for name, content in [("README.md", "# My project\n"), ("config.json", '{"port": 80}')]:
            path = self.write(name, content)
            self.assert_refused(self.train(self.folder), path, content)
            path.unlink()
        path = self.write("README.md", "# My project\n")
        self.assertEqual(self.train(self.folder, "--force").returncode, 0)
        self.assertIn("# tree-lite", path.read_text(encoding="utf-8"))

    def test_training_replaces_its_own_model_but_not_an_edited_card(self):
        model = shutil.copytree("tests/fixtures/format-1/tree-lite/model", self.folder / "model")
        for _ in range(2):
            self.assertEqual(self.train(model).returncode, 0)
        edited = (model / "README.md").read_text(encoding="utf-8") + "Tuned on class 7b.\n"
        card = self.write("model/README.md", edited)
        self.assert_refused(self.train(model), card, edited)

    def test_a_reply_that_was_filled_in_is_kept_unless_forced(self):
        reply = self.folder / "reply.md"
        command = ["pairs", "--review", REVIEW, "--model", "lite", "-o", reply]
        for _ in range(2):
            self.succeed(*command, "--format", "skeleton")
        skeleton = reply.read_text(encoding="utf-8")
        for filled in [skeleton.replace("TODO", "We have added it.", 1), skeleton + "Yours, Ada", "My notes"]:
            self.write("reply.md", filled)
            self.assert_refused(argmine(*command, "--format", "skeleton"), reply, filled)
        self.write("reply.md", skeleton + "Yours, Ada")
        for name in ["markdown", "json"]:
            self.assert_refused(argmine(*command, "--format", name), reply, skeleton + "Yours, Ada")
        self.succeed(*command, "--format", "skeleton", "--force")
        self.assertEqual(reply.read_text(encoding="utf-8"), skeleton)

    def test_a_report_on_a_filled_in_reply_may_be_written_again(self):
        skeleton = self.succeed("pairs", "--review", REVIEW, "--model", "lite", "--format", "skeleton")
        reply = self.write("reply.md", skeleton.replace("TODO", "We have added it."))
        for name in ["a.html", "a.jsonl", "a.md", "a.txt", "a.csv"]:
            for rebuttal in [reply, REBUTTAL]:
                self.succeed("pairs", REVIEW, rebuttal, "--model", "lite", "-o", self.folder / name)

    def test_only_training_caches_and_says_where_and_for_its_owner_alone(self):
        cache = self.folder / "cache"
        own = {"environment": {"XDG_CACHE_HOME": str(cache)}}
        model = self.folder / "model"
        flags = ["--encoder", TINY, "--set", "discourse.model=lite", "--set", "encoder.layers=[1]"]
        trained = self.train(model, *flags, recipe="tree-base", **own)
        self.assertEqual(trained.returncode, 0, trained.stderr)
        (kept,) = cache.glob("argmine/encodings/*")
        self.assertIn(str(kept), trained.stderr)
        self.assertEqual([stat.S_IMODE(path.stat().st_mode) for path in (kept, kept.parent)], [0o600, 0o700])

        shutil.rmtree(cache)
        self.succeed("evaluate", "tree", self.folder / "trees.jsonl", "--model", model, **own)
        self.assertFalse(cache.exists())
        trees = "tests/fixtures/format-1/discourse.jsonl"
        flags = ["--encoder", TINY, "--set", "encoder.layers=[1]", "--set", "training.epochs=1"]
        self.succeed("train", "discourse-base", "--data", trees, "-o", self.folder / "rst", *flags, **own)
        shutil.rmtree(cache)
        self.succeed("evaluate", "discourse", trees, "--model", self.folder / "rst", **own)
        self.assertFalse(cache.exists())


if __name__ == "__main__":
    unittest.main()
