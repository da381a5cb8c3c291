"""Installs what `make package` left in dist/, outside the checkout and with no conda on PATH.

ARGMINE_TEST_PYTHONS lists the interpreters to try, with colons between them. The default is the system's
python3 and the project's own.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"
PYTHONS = os.environ.get("ARGMINE_TEST_PYTHONS", f"/usr/bin/python3:{sys.executable}").split(":")
PYPI_LIMIT = 100 * 2**20
RUNS = {
    "pairs": ["examples/review.txt", "examples/rebuttal.txt"],
    "tree": ["examples/essay.txt"],
    "discourse": ["examples/essay.txt"],
}

ALL_TASKS = """
import json, argmine
review, rebuttal, essay = (argmine.read_text(f"examples/{n}.txt") for n in ("review", "rebuttal", "essay"))
print(json.dumps({
    "pairs": argmine.PairMiner("lite").mine(review, rebuttal, id="review").to_dict(),
    "tree": list(argmine.TreeParser("lite").parse_many([{"id": "essay", "text": essay}] * 4))[3].to_dict(),
    "discourse": argmine.DiscourseParser("lite").parse(essay, id="essay").to_dict(),
}))
"""

# It trains a tiny model, and predicts with it by libtorch's back end, in Python's own process.
TRAINING = """
import os, argmine
example = argmine.PairMiner("lite").mine("1. Why is the rate so high?", "1. We have lowered the rate.")
argmine.train("pairs-lite", [example], "mine", settings={"members": 1, "training.epochs": 1})
os.environ["ARGMINE_BACKEND"] = "libtorch"
assert argmine.PairMiner("mine").mine("Why?", "Because.").model == "mine"
del os.environ["ARGMINE_BACKEND"]
"""

TORCH = """
import torch
weights = torch.ones(300, 300, requires_grad=True)
(weights @ weights).sum().backward()
assert weights.grad.eq(600).all()
"""


def run(folder, *command, check=True):
    environment = {"PATH": SYSTEM_PATH, "HOME": str(folder)}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done


def pip_install(folder, *arguments):
    subprocess.run([folder / "venv/bin/pip", "install", "--quiet", "--no-compile", *arguments], check=True)


@pytest.fixture(scope="module")
def expected(cli):
    return {
        task: json.loads(cli(task, *files, "--format", "json", cwd=ROOT).stdout)
        for task, files in RUNS.items()
    }


@pytest.fixture(scope="module")
def workplace(tmp_path_factory):
    folders = []

    def make():
        folders.append(tmp_path_factory.mktemp("installed") / "a földer")
        shutil.copytree(ROOT / "examples", folders[-1] / "examples")
        return folders[-1]

    yield make
    for folder in folders:
        shutil.rmtree(folder)


@pytest.fixture(scope="module")
def with_wheel(workplace):
    """with_wheel(python, extra) is a folder whose virtual environment has the wheel that pip picks."""
    made = {}

    def install(python, extra=""):
        if (python, extra) not in made:
            folder = made[python, extra] = workplace()
            run(folder, python, "-m", "venv", "venv")
            pip_install(
                folder, "--no-index", "--find-links", ROOT / "dist", "--only-binary=:all:", f"argmine{extra}"
            )
        return made[python, extra]

    return install


@pytest.fixture(scope="module")
def unpacked(workplace):
    folder = workplace()
    (tarball,) = (ROOT / "dist").glob("*.tar.gz")
    (folder / "argmine").mkdir()
    run(folder, "tar", "-xf", tarball, "-C", "argmine", "--strip-components=1")
    return folder


def check_self_contained(folder, root, files, command):
    """The checkout is still on this machine, so only what is loaded shows that it is not used."""
    for file in files:
        libraries = run(folder, "ldd", file).stdout
        assert "not found" not in libraries
        assert str((ROOT / ".env").resolve()) not in libraries
    model = root / "share/argmine/models/tree-lite"
    hidden = model.rename(model.with_name("hidden"))
    refused = run(folder, *command, check=False)
    hidden.rename(model)
    assert f"{model}: no such model" in refused.stderr


@pytest.mark.parametrize("python", PYTHONS)
def test_the_wheel_runs_all_tasks(python, with_wheel, expected):
    folder = with_wheel(python)
    assert json.loads(run(folder, "venv/bin/python", "-c", ALL_TASKS).stdout) == expected
    for task, files in RUNS.items():
        done = run(folder, "venv/bin/argmine", task, *files, "--model", "lite", "--format", "json")
        assert json.loads(done.stdout) == expected[task]
    (package,) = folder.glob("venv/lib/python3.*/site-packages/argmine")
    files = [package / "bin/argmine", *package.glob("_core*.so")]
    check_self_contained(folder, package, files, ["venv/bin/python", "-c", ALL_TASKS])


def test_the_plain_wheel_is_small_and_names_the_extra_that_training_needs(with_wheel):
    for wheel in (ROOT / "dist").glob("*.whl"):
        assert wheel.stat().st_size <= (95e6 if wheel.name.startswith("argmine-") else PYPI_LIMIT)
    folder = with_wheel(PYTHONS[0])
    assert not list(folder.rglob("*torch*.so*"))
    for command in (["python", "-c", TRAINING], ["argmine", "pairs", *RUNS["pairs"], "--model", "pigeon"]):
        assert "argmine[train]" in run(folder, f"venv/bin/{command[0]}", *command[1:], check=False).stderr


@pytest.mark.parametrize("python", PYTHONS)
def test_the_extra_trains(python, with_wheel, expected):
    folder = with_wheel(python, "[train]")
    assert json.loads(run(folder, "venv/bin/python", "-c", TRAINING + ALL_TASKS).stdout) == expected
    assert "pigeon" in run(folder, "venv/bin/argmine", "models").stdout
    (package,) = folder.glob("venv/lib/python3.*/site-packages/argmine")
    check_self_contained(folder, package, package.glob("lib/*.so*"), ["venv/bin/python", "-c", ALL_TASKS])


def test_type_checkers_see_the_wheels_types(with_wheel, code_blocks):
    folder = with_wheel(PYTHONS[-1])
    (folder / "sound.py").write_text("\n".join(code_blocks("python.md", "python")))
    (folder / "slip.py").write_text('import argmine\n\nargmine.TreeParser().parse("Text.").units[0].hed\n')
    checker = [sys.executable, "-m", "mypy", "--python-executable", "venv/bin/python"]
    found = run(folder, *checker, "sound.py", "slip.py", check=False).stdout
    assert 'slip.py:3: error: "ArgumentUnit" has no attribute "hed"' in found
    assert "Found 1 error" in found


def test_the_wheel_shares_a_process_with_torch(with_wheel, expected):
    folder = with_wheel(PYTHONS[0], "[train]")
    pip_install(folder, "torch")
    for script in (TORCH + TRAINING + ALL_TASKS + TORCH, TRAINING + ALL_TASKS + TORCH + ALL_TASKS):
        for line in run(folder, "venv/bin/python", "-c", script).stdout.splitlines():
            assert json.loads(line) == expected


def test_the_tarballs_program_runs_all_tasks(unpacked, expected):
    for task, files in RUNS.items():
        done = run(unpacked, "argmine/bin/argmine", task, *files, "--model", "lite", "--format", "json")
        assert json.loads(done.stdout) == expected[task]
    (unpacked / "pairs.json").write_text(json.dumps(expected["pairs"]))
    settings = ["--set", "members=1", "--set", "training.epochs=1"]
    run(
        unpacked,
        "argmine/bin/argmine",
        "train",
        "pairs-lite",
        "--data",
        "pairs.json",
        *settings,
        "-o",
        "mine",
    )
    command = ["argmine/bin/argmine", "tree", "examples/essay.txt", "--model", "lite"]
    check_self_contained(
        unpacked, unpacked / "argmine", ["argmine/bin/argmine", "argmine/lib/libargmine_torch.so"], command
    )


def test_the_cpp_example_of_the_docs_builds_against_the_tarball(unpacked, code_blocks):
    (unpacked / "main.cpp").write_text(*code_blocks("cpp.md", "cpp"))
    (unpacked / "CMakeLists.txt").write_text(*code_blocks("cpp.md", "cmake"))
    run(unpacked, "cmake", "-B", "build", f"-DCMAKE_PREFIX_PATH={unpacked / 'argmine'}")
    run(unpacked, "cmake", "--build", "build")
    assert run(unpacked, "build/example").stdout == "".join(code_blocks("cpp.md", "text"))
    check_self_contained(unpacked, unpacked / "argmine", ["build/example"], ["build/example"])
