"""Makes the tarball and the wheels in dist/. `make package` runs it in the packaging environment."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from bundle import copy_libraries, copy_licences, needed_from
from isolate import OWN_RUNTIME, SYSTEM_RUNTIME, isolate
from split import OWN_LIBRARIES, PAPER_MODEL, TRAINING_LIBRARY, move_training_out

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = (ROOT / ".env").resolve()
STRIP = ENVIRONMENT / "bin/x86_64-conda-linux-gnu-strip"
PROGRAM = ROOT / "build/bin/argmine"
DIST = ROOT / "dist"
# The stable ABI starts with 3.12, so the project's Python serves all later versions, and this one 3.11.
PYTHONS = {"abi3": ENVIRONMENT / "bin/python", "cp311": Path(sys.executable)}


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=ROOT)


def make_tarball(libraries: dict[str, Path], scratch: Path) -> None:
    version = subprocess.run(
        [PROGRAM, "--version"], check=True, capture_output=True, text=True
    ).stdout.split()[1]
    root = scratch / f"argmine-{version}-linux-{platform.machine()}"
    for component in ("program", "torch", "library"):
        run("cmake", "--install", "build", "--component", component, "--prefix", root, "--strip")
    # The compiler adds the environment to every search path.
    for file in (root / "bin/argmine", *(root / name for name in OWN_LIBRARIES)):
        run("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", file)
    copy_libraries(libraries, root / "lib", STRIP)
    copy_licences(ENVIRONMENT, libraries, root / "share/argmine/licences")
    run("tar", "--owner=0", "--group=0", "-czf", DIST / f"{root.name}.tar.gz", "-C", scratch, root.name)


def isolated_copies(libraries: dict[str, Path], folder: Path) -> None:
    copy_libraries(libraries, folder, STRIP)
    (folder / SYSTEM_RUNTIME).resolve().rename(folder / OWN_RUNTIME)
    for library in folder.iterdir():
        if not library.is_symlink():
            isolate(library)


def make_wheel(python: Path, libraries: dict[str, Path], isolated: Path, scratch: Path) -> None:
    run(python, "-m", "pip", "wheel", "--verbose", "--no-deps", "--wheel-dir", scratch / "built", ".")
    run("wheel", "unpack", "--dest", scratch / "unpacked", *scratch.glob("built/*.whl"))
    (root,) = scratch.glob("unpacked/*")
    package = root / "argmine"
    for file in (
        *package.glob("_core*.so"),
        package / "bin/argmine",
        *(package / name for name in OWN_LIBRARIES),
    ):
        isolate(file)
        own = os.path.relpath(package / "lib", file.parent)
        run("patchelf", "--force-rpath", "--set-rpath", f"$ORIGIN/{own}:{isolated}", file)
    # One wheel of the training library serves every Python.
    if (scratch.parent / "training").exists():
        (package / TRAINING_LIBRARY).unlink()
        shutil.rmtree(package / PAPER_MODEL)
    copy_licences(ENVIRONMENT, libraries, root / "argmine/share/argmine/licences")
    run("wheel", "pack", "--dest-dir", scratch, root)
    # The C library's start-up code marks the program as x86-64-v2, as on every system built like RHEL 9.
    run(
        "auditwheel",
        "repair",
        "--disable-isa-ext-check",
        "-z",
        "0",
        "-w",
        scratch / "repaired",
        *scratch.glob("*.whl"),
    )
    run("wheel", "unpack", "--dest", scratch / "whole", *scratch.glob("repaired/*.whl"))
    (root,) = scratch.glob("whole/*")
    for folder in move_training_out(root, scratch.parent / "training"):
        run("wheel", "pack", "--dest-dir", DIST, folder)


def main() -> None:
    everything = ["tarball", *PYTHONS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=everything, default=everything)
    parts = parser.parse_args().only
    os.environ["PATH"] = os.pathsep.join([f"{sys.prefix}/bin", f"{ENVIRONMENT}/bin", os.environ["PATH"]])
    if parts == everything:
        shutil.rmtree(DIST, ignore_errors=True)
    DIST.mkdir(exist_ok=True)
    libraries = needed_from(ENVIRONMENT / "lib", PROGRAM, *(ROOT / "build" / name for name in OWN_LIBRARIES))
    with tempfile.TemporaryDirectory(dir=ROOT / "build") as name:
        scratch = Path(name)
        if "tarball" in parts:
            make_tarball(libraries, scratch)
        if wheels := [tag for tag in PYTHONS if tag in parts]:
            isolated_copies(libraries, scratch / "isolated")
        for tag in wheels:
            make_wheel(PYTHONS[tag], libraries, scratch / "isolated", scratch / tag)
    for file in sorted(DIST.iterdir()):
        print(f"{file.relative_to(ROOT)}  {file.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
