"""What the program writes replaces nothing of value, and its messages reach the right place unharmed."""

import os
import pathlib
import shutil
import subprocess
import unittest

from program import ESSAY, PROGRAM, REBUTTAL, REVIEW, ProgramTest, argmine, lines_of, records_of

LITE = ["--model", "lite", "--threads", "1"]
TASKS = ["pairs", "tree", "discourse"]
# Each TASK.jsonl.part is what the first release left when the disk filled up in the third result of
# `argmine TASK records.jsonl --model lite -o TASK.jsonl`.
BATCH = pathlib.Path("tests/fixtures/batch")


class Files(ProgramTest):
    def test_the_first_releases_interrupted_batches_are_resumed(self):
        for task in TASKS:
            left = (BATCH / f"{task}.jsonl.part").read_bytes()
            # The mark shows that stored results are kept, and not made again.
            for stored in [left, left.replace(b"}\n", b',"mark":1}\n')]:
                (self.folder / "out.jsonl.part").write_bytes(stored)
                self.succeed(
                    task, BATCH / "records.jsonl", *LITE, "-o", self.folder / "out.jsonl", "--resume"
                )
                done = (self.folder / "out.jsonl").read_bytes()
                self.assertEqual(done.splitlines()[:2], stored.splitlines()[:2])
                self.assertEqual(
                    [result["id"] for result in records_of(done.decode())], ["r2", "r3", "r4", "r5"]
                )

    def test_a_run_with_only_bad_records_leaves_the_old_file(self):
        bad = self.write("bad.jsonl", lines_of([{"review": " ", "rebuttal": "", "text": " "}]))
        for task in TASKS:
            for name in ["old.jsonl", "old.csv"]:
                old = self.write(name, "yesterday's results")
                self.assertEqual(argmine(task, bad, *LITE, "-o", old).returncode, 2)
                self.assertEqual(old.read_text(), "yesterday's results")

    def test_the_file_behind_standard_input_is_not_overwritten(self):
        essay = shutil.copy(ESSAY, self.folder)
        with open(essay) as given:
            outcome = argmine("tree", "-", *LITE, "-o", essay, given=None, stdin=given)
        self.assertIn("would overwrite it", outcome.stderr)
        self.assertEqual(pathlib.Path(essay).read_bytes(), pathlib.Path(ESSAY).read_bytes())

    def test_the_text_beside_a_brat_file_is_not_overwritten(self):
        self.succeed("tree", ESSAY, *LITE, "-o", self.folder / "essay.ann")
        text = (self.folder / "essay.txt").read_bytes()
        outcome = argmine("convert", self.folder / "essay.ann", "-o", self.folder / "essay.txt")
        self.assertIn("would overwrite it", outcome.stderr)
        self.assertEqual((self.folder / "essay.txt").read_bytes(), text)

    def test_a_kill_before_the_first_result_leaves_no_file(self):
        os.mkfifo(pipe := self.folder / "in.jsonl")
        command = [PROGRAM, "pairs", pipe, *LITE, "-o", self.folder / "report.html"]
        with subprocess.Popen(command) as process, open(pipe, "w"):
            process.kill()
        self.assertEqual(list(self.folder.iterdir()), [pipe])


class Streams(ProgramTest):
    def test_with_standard_error_closed_no_notice_lands_among_the_results(self):
        records = self.write("in.jsonl", "{torn\n" + (BATCH / "records.jsonl").read_text(encoding="utf-8"))
        out = self.folder / "out.jsonl"
        outcome = argmine("tree", records, *LITE, "-o", out, preexec_fn=lambda: os.close(2))
        self.assertEqual(outcome.returncode, 2)
        self.assertEqual(len(records_of(out.read_text(encoding="utf-8"))), 4)

    def test_with_standard_error_full_the_status_is_still_right(self):
        with open("/dev/full", "w") as full:
            self.assertEqual(argmine("tree", self.folder / "gone.txt", stderr=full).returncode, 2)

    def test_training_reports_scores_that_cannot_be_written(self):
        data = "tests/fixtures/cache/reviews.txt"
        dev = self.write("dev.txt", "Why?\tB-Review\tB-1\tReview\t7\nSo.\tB-Reply\tB-1\tReply\t7\n")
        command = ["train", "pairs-lite", "--data", data, "--dev", dev, "-o", self.folder / "model"]
        settings = ["--set", "members=1", "--set", "training.epochs=1", "--threads", 1]
        with open("/dev/full", "w") as full:
            outcome = argmine(*command, *settings, stdout=full)
        self.assertEqual(outcome.returncode, 1)
        self.assertIn("standard output: cannot write", outcome.stderr)

    def test_a_message_keeps_a_names_spaces_and_drops_its_terminal_codes(self):
        records = self.write("two  spaces\x1b[2J.jsonl", "{torn\n")
        for path in [records, f"{records}.gone"]:
            self.assertIn("two  spaces\ufffd[2J.jsonl", argmine("tree", path, *LITE).stderr)

    def test_a_name_that_is_not_utf8_is_shown(self):
        review = shutil.copy(REVIEW, self.folder / os.fsdecode(b"r\xe9sum\xe9.txt"))
        (result,) = records_of(self.succeed("pairs", review, REBUTTAL, *LITE, "--format", "json"))
        self.assertEqual(result["id"], "r\ufffdsum\ufffd")
        self.assertIn("r\ufffdsum\ufffd.txt.gone: cannot open", argmine("tree", f"{review}.gone").stderr)


if __name__ == "__main__":
    unittest.main()
