"""Long batches on the command line: kills, full disks, `--resume` and the progress bar."""

import json
import os
import pty
import re
import resource
import select
import subprocess
import time

import pytest


@pytest.fixture(scope="module")
def batch(cli, records, write_lines, tmp_path_factory):
    """batch(task) is a collection with bad records and repeated ids, and its results."""
    made = {}

    def make(task):
        if task not in made:
            lines = records(task, 40)
            lines[3] = '{"id": "torn'
            lines[7] = {"id": lines[8]["id"], "text": " ", "review": "", "rebuttal": ""}
            lines[12]["id"] = lines[11]["id"]
            del lines[14]["id"]
            path = write_lines(tmp_path_factory.mktemp(task) / "in.jsonl", lines)
            done = cli(task, path, "--format", "json", "--threads", 1)
            assert re.findall(rb"in.jsonl:(\d+)", done.stderr) == [b"4", b"8"]
            assert len(done.stdout.splitlines()) == 38
            made[task] = path, done.stdout
        return made[task]

    return make


def first_lines(content, count):
    return b"".join(content.splitlines(keepends=True)[:count])


@pytest.mark.parametrize("task", ["pairs", "tree", "discourse"])
def test_resume_keeps_whole_lines_and_replaces_a_torn_one(task, batch, cli, tmp_path):
    path, whole = batch(task)
    out = tmp_path / "out.jsonl"
    # The mark shows that stored results are kept, and not made again.
    marked = whole.replace(b'{"format":1,', b'{"format":1,"mark":1,', 1)
    out.write_bytes(first_lines(marked, 21)[:-40])
    assert cli(task, path, "-o", out, "--resume").returncode == 2
    assert out.read_bytes() == marked
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.parametrize(
    "left",
    [
        lambda whole: None,
        lambda whole: whole[:4],
        lambda whole: first_lines(whole, 3)[:-1],
        lambda whole: first_lines(whole, 3) + bytes(4096),
        lambda whole: whole,
    ],
    ids=["no file", "torn first line", "no line end", "zeros", "complete"],
)
def test_resume_from_any_state(left, batch, cli, tmp_path):
    path, whole = batch("tree")
    out = tmp_path / "out.jsonl"
    if left(whole) is not None:
        out.write_bytes(left(whole))
    cli("tree", path, "-o", out, "--resume")
    assert out.read_bytes() == whole


def test_a_killed_run_leaves_the_old_file_and_resume_finishes_it(batch, cli, program, tmp_path):
    path, _ = batch("pairs")
    lines = path.read_bytes()
    whole = cli("pairs", "-", "--format", "json", input=lines).stdout
    out, part = tmp_path / "out.jsonl", tmp_path / "out.jsonl.part"
    out.write_text("an earlier file\n")
    command = [program, "pairs", "-", "--model", "lite", "-o", out]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        process.stdin.write(first_lines(lines, 20))
        process.stdin.flush()
        while not part.exists() or part.read_bytes().count(b"\n") < 18:
            assert process.poll() is None
            time.sleep(0.02)
        assert b"another run" in cli("pairs", path, "-o", out, "--resume").stderr
        process.kill()
    assert out.read_text() == "an earlier file\n"
    cli("pairs", "-", "-o", out, "--resume", input=lines)
    assert out.read_bytes() == whole
    assert not part.exists()


def test_resume_after_a_full_disk(batch, cli, tmp_path):
    path, whole = batch("tree")
    out = tmp_path / "out.jsonl"

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(whole) // 2, len(whole) // 2))

    full = cli("tree", path, "-o", out, preexec_fn=small_disk)
    assert full.returncode == 1
    assert b"--resume" in full.stderr
    assert not out.exists()
    cli("tree", path, "-o", out, "--resume")
    assert out.read_bytes() == whole


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        (lambda whole, other: whole.replace(b"plant 5 ", b"fell 5 "), b"out.jsonl:5: cannot resume"),
        (lambda whole, other: whole.replace(b'"lite"', b'"base"'), b"out.jsonl:1: cannot resume"),
        (lambda whole, other: other, b"out.jsonl:1: cannot resume"),
        (lambda whole, other: whole + whole, b"out.jsonl:39: cannot resume"),
        (lambda whole, other: whole.replace(b"\n", b"\nx", 1), b"out.jsonl:2: cannot resume"),
        (lambda whole, other: b"my notes", b"something other"),
    ],
    ids=["other text", "other model", "other task", "longer", "damaged", "no results"],
)
def test_resume_refuses_another_file_and_leaves_it(stored, message, batch, cli, tmp_path):
    path, whole = batch("tree")
    out = tmp_path / "out.jsonl"
    out.write_bytes(content := stored(whole, batch("discourse")[1]))
    refused = cli("tree", path, "-o", out, "--resume")
    assert refused.returncode == 2
    assert refused.stderr.count(message) == 1
    assert out.read_bytes() == content


def test_resume_needs_a_json_file_outside_the_input(batch, cli, tmp_path):
    path, _ = batch("tree")
    for arguments in ([path], [path, "-o", tmp_path / "out.csv"], [tmp_path, "-o", tmp_path / "out.jsonl"]):
        refused = cli("tree", *arguments, "--resume")
        assert refused.returncode == 2
        assert b"--resume" in refused.stderr
    assert not list(tmp_path.iterdir())


def test_a_pipe_gets_each_answer_before_it_sends_the_next(program, records):
    command = [program, "tree", "-", "--model", "lite", "--format", "json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for record in records("tree", 2):
            process.stdin.write(json.dumps(record).encode() + b"\n")
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 120)[0]
            assert json.loads(process.stdout.readline())["id"] == record["id"]


def test_a_terminal_shows_the_rate_and_the_time_left(program, records, write_lines, tmp_path):
    path = write_lines(tmp_path / "in.jsonl", records("tree", 20_000))
    screen, terminal = pty.openpty()
    command = [program, "tree", path, "--model", "lite", "--threads", "1", "-o", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b"left" not in shown:
            shown += os.read(screen, 1000)
        process.kill()
    os.close(screen)
    assert re.search(rb"records .*\d+% .*\d/s, \d+:\d\d left", shown)
