"""argmine.ray on a local cluster of two workers, beside the command line."""

import json
import os
import signal
import tempfile
from pathlib import Path

import pytest

# The cluster stays on the loopback address and reports nothing. Ray reads these when it is imported.
os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0"}
# The default starts 32 processes to read one Parquet file.
os.environ["RAY_DATA_PARQUET_FOOTER_NUM_ACTORS"] = "1"

import argmine.ray
import pyarrow.parquet
import ray

# Ray's own copy, which is there without being installed.
import psutil  # isort: skip


@pytest.fixture(scope="module", autouse=True)
def cluster():
    with tempfile.TemporaryDirectory() as home, pytest.MonkeyPatch.context() as patch:
        # Without this file Ray asks the clouds' metadata servers where it runs, even with statistics off.
        Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}\n")
        patch.setenv("HOME", home)
        # The third place is for reading and writing.
        ray.init("local", num_cpus=3, resources={"TPU": 0}, include_dashboard=False, _temp_dir=home)
        assert ray.util.get_node_ip_address() == "127.0.0.1"
        yield
        ray.shutdown()


def lines_in(folder):
    return [line for file in sorted(Path(folder).iterdir()) for line in file.read_bytes().splitlines()]


def workers():
    """The stage's processes, among this test's own descendants."""
    found = []
    for process in psutil.Process().children(recursive=True):
        try:
            if "MapWorker" in " ".join(process.cmdline()):
                found.append(process)
        except psutil.NoSuchProcess:
            continue
    return found


def test_pairs_equal_the_command_line_and_bad_records_become_rows(cli, records, write_lines, tmp_path):
    given = records("pairs", 300)
    given[5] = {"id": "empty", "review": "", "rebuttal": ""}
    given[9] = '{"id": "torn'
    given[11] = json.dumps({**given[11], "rebuttal": "One.\u2028Two."}, ensure_ascii=False)
    path = write_lines(tmp_path / "in.jsonl", given)
    argmine.ray.write(argmine.ray.pairs(argmine.ray.read(path), "lite", workers=2), tmp_path / "out")

    lines = lines_in(tmp_path / "out")
    errors = {row["id"]: row["error"] for row in map(json.loads, lines) if "error" in row}
    assert errors.keys() == {"empty", None}
    assert "in.jsonl:6: " in errors["empty"]
    assert "in.jsonl:10: " in errors[None]
    results = [line for line in lines if line.startswith(b'{"format"')]
    assert sorted(results) == sorted(cli("pairs", path, "--format", "json").stdout.splitlines())


def test_parquet_in_and_out(cli, records, write_lines, tmp_path):
    given = [{"id": each["id"], "units": each["text"].split(", ")} for each in records("discourse", 50)]
    table = pyarrow.Table.from_pylist([*given, {"id": "none", "units": None}])
    pyarrow.parquet.write_table(table, tmp_path / "in.parquet")
    stage = argmine.ray.discourse(argmine.ray.read(tmp_path / "in.parquet"), "lite", workers=1)
    argmine.ray.write(stage, tmp_path / "out", "parquet")

    rows = {row["id"]: row for row in pyarrow.parquet.read_table(tmp_path / "out").to_pylist()}
    assert "units" in rows.pop("none")["error"]
    expected = cli("discourse", write_lines(tmp_path / "in.jsonl", given), "--format", "json").stdout
    assert [rows[each["id"]]["result"] for each in given] == expected.decode().splitlines()
    with pytest.raises(ValueError, match="exists"):
        argmine.ray.write(stage, tmp_path / "out", "parquet")


def test_a_worker_killed_midway_loses_and_repeats_nothing(cli, records, write_lines, tmp_path):
    path = write_lines(tmp_path / "in.jsonl", records("tree", 3000))
    before = set(workers())
    results = []
    for row in argmine.ray.tree(argmine.ray.read(path), "lite", workers=2).iter_rows():
        if not results:
            pool = [process for process in workers() if process not in before]
            assert len(pool) == 2
            pool[0].send_signal(signal.SIGKILL)
        results.append(row["result"].encode())
    assert not pool[0].is_running() or pool[0].status() == psutil.STATUS_ZOMBIE
    assert sorted(results) == sorted(cli("tree", path, "--format", "json").stdout.splitlines())


def test_the_example_of_the_docs_runs(code_blocks, records, write_lines, tmp_path, monkeypatch):
    write_lines(tmp_path / "reviews.jsonl", records("pairs", 3))
    monkeypatch.chdir(tmp_path)
    exec("\n".join(code_blocks("batches.md", "python")), {})
    assert sorted(json.loads(line)["id"] for line in lines_in(tmp_path / "pairs")) == ["r0", "r1", "r2"]
