"""A training that is killed and run again ends with the weights of one that was left alone."""

import os
import pathlib
import signal
import subprocess
import time
import unittest

from program import PROGRAM, ProgramTest, argmine

ESSAYS = sorted(pathlib.Path("tests/trees/texts").glob("*.txt"))
# It takes 48 tokens at once, which is less than the longest unit of the essays.
ENCODER = ["--encoder", "tests/encoder/data/deberta-v2", "--set", "encoder.layers=[1]"]


class Resumption(ProgramTest):
    def kill_and_repeat(self, task, recipe, flags, sign):
        """Kills the training once a file matches `sign`. Returns the notices of the second run."""
        data = self.folder / "data.jsonl"
        self.succeed(task, *ESSAYS, "--model", "lite", "-o", data)
        command = ["train", recipe, "--data", data, "--threads", "1", *flags, "-o"]
        whole, cut = self.folder / "whole", self.folder / "cut"
        self.succeed(*command, whole / "model", environment={"XDG_CACHE_HOME": str(whole / "cache")})

        command.append(cut / "model")
        cache = {"XDG_CACHE_HOME": str(cut / "cache")}
        with subprocess.Popen(
            [PROGRAM, *command], env=os.environ | cache, stderr=subprocess.DEVNULL
        ) as child:
            while child.poll() is None and not any(cut.glob(sign)):
                time.sleep(0.001)
            child.kill()
        self.assertEqual(child.returncode, -signal.SIGKILL)

        again = argmine(*command, environment=cache)
        self.assertEqual(again.returncode, 0, again.stderr)
        weights = "model/weights.safetensors"
        self.assertTrue((cut / weights).read_bytes() == (whole / weights).read_bytes())
        return again.stderr

    def test_a_tree_model_starts_afresh_on_a_half_written_cache(self):
        self.kill_and_repeat(
            "tree",
            "tree-base",
            [*ENCODER, *settings("discourse.model=lite")],
            "cache/argmine/encodings/*.bin",
        )

    def test_a_discourse_model_resumes(self):
        flags = settings("training.epochs=6", "network.word_width=32", "network.unit_width=32")
        notices = self.kill_and_repeat("discourse", "discourse-lite", flags, "model/checkpoint.safetensors")
        self.assertIn("resuming after epoch", notices)

    def test_a_biaffine_model_resumes_with_its_encoder_s_dropout(self):
        flags = [
            *ENCODER,
            *settings("discourse.model=lite", "encoder.first_tuned_layer=1", "training.epochs=4"),
        ]
        notices = self.kill_and_repeat("tree", "dbap-lora", flags, "model/*/biaffine.safetensors")
        self.assertIn("resuming after epoch", notices)


def settings(*pairs):
    return [word for pair in pairs for word in ("--set", pair)]


if __name__ == "__main__":
    unittest.main()
