"""Trouble from outside ends in a clear message, and nothing stored is lost."""

import functools
import os
import resource
import shutil
import signal
import unittest

from program import ESSAY, REBUTTAL, REVIEW, ProgramTest, argmine, lines_of

COMMANDS = [("pairs", REVIEW, REBUTTAL), ("tree", ESSAY), ("discourse", ESSAY)]


def fill_the_disk(room=1024):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))


def cap_memory():
    if "ASAN_OPTIONS" not in os.environ:  # AddressSanitizer reserves terabytes of addresses.
        resource.setrlimit(resource.RLIMIT_AS, (4_000_000_000, 4_000_000_000))


class Faults(ProgramTest):
    def test_a_full_disk_is_named_and_the_old_file_stays(self):
        for command in COMMANDS:
            old = self.write("old.html", "yesterday's report")
            outcome = argmine(*command, "--model", "lite", "-o", old, preexec_fn=fill_the_disk)
            self.assertEqual(outcome.returncode, 1)
            self.assertIn("old.html: cannot write", outcome.stderr)
            self.assertEqual(old.read_text(), "yesterday's report")
            self.assertEqual(list(self.folder.iterdir()), [old])

    def test_a_disk_that_fills_between_a_models_files_leaves_the_old_model(self):
        model = shutil.copytree("models/tree-lite", self.folder / "model")
        before = self.succeed("tree", ESSAY, "--model", model, "--format", "json")
        # There is room for the weights, but not for so long a card.
        recipe = self.write("wordy.toml", f"extends = 'tree-lite'\ncard.summary = '{'word ' * 100_000}'")
        command = ["train", recipe, "--data", self.write("trees.jsonl", before), "--from", model, "-o", model]
        outcome = argmine(*command, preexec_fn=lambda: fill_the_disk(400_000))
        self.assertEqual(outcome.returncode, 1)
        self.assertIn("README.md: cannot write", outcome.stderr)
        self.assertEqual(self.succeed("tree", ESSAY, "--model", model, "--format", "json"), before)
        self.succeed(*command)
        self.assertEqual(sorted(os.listdir(model)), sorted(os.listdir("models/tree-lite")))

    def test_a_model_opens_after_a_kill_between_the_moves_of_its_files(self):
        model = shutil.copytree("models/tree-lite", self.folder / "model")
        (model / ".saving").mkdir()
        (model / "config.json").rename(model / ".saving/config.json")
        shutil.copy("models/tree-base/config.json", model)
        self.assertIn("central claim", self.succeed("tree", ESSAY, "--model", model))

    def test_a_full_standard_output_is_an_error(self):
        with open("/dev/full", "w") as full:
            outcome = argmine(*COMMANDS[0], "--model", "lite", stdout=full)
        self.assertEqual(outcome.returncode, 1)
        self.assertIn("standard output: cannot write", outcome.stderr)

    def test_a_closed_pipe_ends_the_program_quietly(self):
        reading, writing = os.pipe()
        os.close(reading)
        outcome = argmine(*COMMANDS[0], "--model", "lite", stdout=writing)
        os.close(writing)
        self.assertEqual((outcome.returncode, outcome.stderr), (-signal.SIGPIPE, ""))

    def test_with_a_home_that_cannot_be_written_and_no_network_the_default_is_lite(self):
        home = str(self.write("home", "a file, so that not even root can make a folder in it"))
        nowhere = {"HOME": home, "HF_HUB_OFFLINE": "1"}
        nowhere |= {name: f"{home}/cache" for name in ["XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"]}
        for command in COMMANDS:
            outcome = argmine(*command, environment=nowhere)
            self.assertEqual(outcome.returncode, 0, outcome.stderr)
            self.assertIn("lite", outcome.stderr)

    def test_a_truncated_model_is_named(self):
        for command in COMMANDS:
            for name in ["weights.safetensors", "config.json"]:
                model = shutil.copytree(f"models/{command[0]}-lite", self.folder / f"{command[0]}-{name}")
                os.truncate(model / name, (model / name).stat().st_size // 2)
                outcome = argmine(*command, "--model", model)
                self.assertEqual(outcome.returncode, 2)
                self.assertIn(str(model / name), outcome.stderr)

    @unittest.skipIf("ASAN_OPTIONS" in os.environ, "AddressSanitizer cannot start under a cap")
    def test_too_little_memory_is_named(self):
        points = [f"Point {number} is weak here." for number in range(1900)]
        # The lower cap stops a tensor, and the higher a plain array. OpenBLAS has words of its own.
        for megabytes, message in [(410, "out of memory|OpenBLAS error: Memory"), (700, "out of memory")]:
            cap = (megabytes * 10**6,) * 2
            outcome = argmine(
                *["pairs", "-", "--model", "lite", "--threads", "1"],
                given=lines_of([{"review": points, "rebuttal": points}]),
                environment={"OMP_NUM_THREADS": "1"},
                preexec_fn=functools.partial(resource.setrlimit, resource.RLIMIT_DATA, cap),
            )
            self.assertEqual(outcome.returncode, 1, outcome.stderr)
            self.assertRegex(outcome.stderr, message)

    def test_past_a_limit_the_refusal_names_it_under_a_memory_cap(self):
        deep = '{"id": ' + "[" * 100_000 + "]" * 100_000 + "}\n"
        cases = [
            ("pairs", "a.jsonl", lines_of([{"review": ["No."] * 2001, "rebuttal": ""}]), "2,?000"),
            ("pairs", "b.jsonl", lines_of([{"review": "a" * 5_000_001, "rebuttal": ""}]), "5 MB"),
            ("pairs", "c.jsonl", deep, "200"),
            ("tree", "d.txt", "word " * 20_001, "20,?000"),
            ("discourse", "e.txt", "word " * 20_001, "20,?000"),
            ("tree", "f.txt", "a" * 5_000_001, "5 MB"),
            ("tree", "g.xml", "<arggraph>" + "<a>" * 100_000 + "</a>" * 100_000 + "</arggraph>", "200"),
        ]
        for task, name, text, limit in cases:
            outcome = argmine(task, self.write(name, text), "--model", "lite", preexec_fn=cap_memory)
            self.assertEqual(outcome.returncode, 2, outcome.stderr)
            self.assertRegex(outcome.stderr, f"{name}.*{limit}")


if __name__ == "__main__":
    unittest.main()
