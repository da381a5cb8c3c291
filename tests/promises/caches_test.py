"""The Hugging Face cache and the cache of encodings: kept from release to release, and never in the way."""

import ctypes
import os
import pathlib
import resource
import shutil
import unittest

from program import REBUTTAL, REVIEW, ProgramTest, argmine

# `encodings` is what the first release left after Caches.train().
FIXTURE = pathlib.Path("tests/fixtures/cache")
COMMIT = "a" * 40
SETTINGS = [
    "encoder.name=owner/tiny",
    f"encoder.commit={COMMIT}",
    "members=1",
    "network.width=16",
    "network.channels=8",
    "data.variants=0",
    "training.epochs=1",
]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1024, 1024))


def obey_permissions():
    """Root may write anywhere, unless it gives that up."""
    drop_capability, override_permissions = 24, 1  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE
    ctypes.CDLL(None).prctl(drop_capability, override_permissions, 0, 0, 0)


class Caches(ProgramTest):
    def setUp(self):
        super().setUp()
        self.home = self.folder / "home"
        self.encodings = self.home / ".cache/argmine/encodings"
        self.snapshot = self.home / ".cache/huggingface/hub/models--owner--tiny/snapshots" / COMMIT
        shutil.copytree("tests/encoder/data/bert", self.snapshot)
        self.environment = dict.fromkeys(
            ["XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"], ""
        )
        self.environment |= {"HOME": str(self.home), "HF_HUB_OFFLINE": "1"}

    def run_at_home(self, *arguments, **options):
        flags = ["--threads", 1, "--precision", "float32"]
        return argmine(*arguments, *flags, environment=self.environment, **options)

    def train(self, name="model", status=0, **options):
        flags = [word for setting in [*SETTINGS, "data.misleading=0"] for word in ("--set", setting)]
        command = ["train", "pairs-base", "--data", FIXTURE / "reviews.txt", "-o", self.folder / name]
        outcome = self.run_at_home(*command, *flags, **options)
        self.assertEqual(outcome.returncode, status, outcome.stderr)
        return outcome.stderr

    def mine(self, **options):
        flags = ["--model", self.folder / "model", "--labels", "none"]
        return self.run_at_home("pairs", REVIEW, REBUTTAL, *flags, **options)

    def weights(self, name="model"):
        return (self.folder / name / "weights.safetensors").read_bytes()

    def test_the_first_releases_encodings_are_all_reused(self):
        shutil.copytree(FIXTURE / "encodings", self.encodings)
        self.train()
        # With the encoder's last numbers changed, a text that was encoded afresh would train another model.
        weights = self.snapshot / "model.safetensors"
        weights.write_bytes(weights.read_bytes()[:-100_000] + bytes(100_000))
        self.train("warm")
        self.assertEqual(contents(self.encodings), contents(FIXTURE / "encodings"))
        self.assertEqual(self.weights("warm"), self.weights())
        shutil.rmtree(self.encodings)
        self.train("cold")
        self.assertNotEqual(self.weights("cold"), self.weights())

    def test_damaged_encodings_are_made_again(self):
        self.train()
        (path,) = self.encodings.iterdir()
        whole = path.read_bytes()
        half = len(whole) // 2
        for name, left in [
            ("cut", whole[:half]),
            ("hole", whole[:half] + bytes(2000) + whole[half + 2000 :]),
        ]:
            path.write_bytes(left)
            self.train(name)
            self.assertEqual(self.weights(name), self.weights())

    def test_a_full_disk_under_the_encodings_is_named_and_they_are_finished_later(self):
        self.assertIn(
            ".bin: cannot write: File too large; going on", self.train(status=1, preexec_fn=fill_the_disk)
        )
        self.train()
        resumed = contents(self.encodings)
        shutil.rmtree(self.encodings)
        self.train("fresh")
        self.assertEqual(resumed, contents(self.encodings))
        self.assertEqual(self.weights(), self.weights("fresh"))

    def test_a_read_only_home_with_the_encoder_cached_mines_and_trains(self):
        self.train()
        usual = self.mine().stdout
        for path in [self.home, *self.home.rglob("*")]:
            path.chmod(0o555)
        outcome = self.mine(preexec_fn=obey_permissions)
        self.assertEqual((outcome.returncode, outcome.stdout, outcome.stderr), (0, usual, ""))
        notices = self.train("again", preexec_fn=obey_permissions)
        # One for the training and one for the finished model, each of which opens the cache; none for a text.
        self.assertEqual(notices.count("Permission denied; going on"), 2, notices)
        self.assertEqual(self.weights("again"), self.weights())

    def test_offline_a_damaged_encoder_is_named_and_left_alone(self):
        self.train()
        for name in ["config.json", "tokenizer.json", "model.safetensors"]:
            path = self.snapshot / name
            whole = path.read_bytes()
            for left in [whole[: len(whole) // 2], whole[:100] + bytes(100) + whole[200:]]:
                path.write_bytes(left)
                outcome = self.mine()
                self.assertGreater(outcome.returncode, 0)
                self.assertIn(os.fspath(path), outcome.stderr)
                self.assertEqual(path.read_bytes(), left)
            path.write_bytes(whole)


if __name__ == "__main__":
    unittest.main()
