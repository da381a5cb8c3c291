"""Gathers the shared libraries that argmine needs, with their licences, from the project's environment."""

import json
import shutil
import subprocess
from pathlib import Path


def needed_from(folder: Path, *programs: Path) -> dict[str, Path]:
    """The folder's libraries that the programs load, by each name under which they are asked for."""
    found: dict[str, Path] = {}
    waiting = list(programs)
    while waiting:
        command: list[str | Path] = ["patchelf", "--print-needed", waiting.pop()]
        for name in subprocess.run(command, check=True, capture_output=True, text=True).stdout.split():
            if name not in found and (folder / name).exists():
                found[name] = (folder / name).resolve()
                waiting.append(found[name])
    return found


def copy_libraries(libraries: dict[str, Path], folder: Path, strip: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for source in set(libraries.values()):
        subprocess.run([strip, "--strip-unneeded", "-o", folder / source.name, source], check=True)
    for name, source in libraries.items():
        if name != source.name:
            (folder / name).symlink_to(source.name)


def copy_licences(environment: Path, libraries: dict[str, Path], folder: Path) -> None:
    """A folder for each package that a library comes from, and a list of them all."""
    files = {str(path.relative_to(environment)) for path in libraries.values()}
    folder.mkdir(parents=True)
    listed = []
    for record in sorted(environment.glob("conda-meta/*.json")):
        package = json.loads(record.read_text())
        if files.isdisjoint(package["files"]):
            continue
        listed.append(f"{package['name']} {package['version']}: {package.get('license', 'see its folder')}\n")
        texts = Path(package.get("extracted_package_dir", ""), "info/licenses")
        if texts.is_dir():
            shutil.copytree(texts, folder / package["name"])
    (folder / "LIBRARIES.txt").write_text("".join(listed))
