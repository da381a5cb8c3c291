"""Parts a wheel: argmine predicts, and the extra `train` adds argmine-train (libtorch) and argmine-pigeon.

They are repaired as one, so that all name the libraries that they share alike. PIGEON's model has a wheel of
its own, since PyPI takes none above 100 MiB.
"""

import re
import shutil
from pathlib import Path

from bundle import needed_from

TRAINING_LIBRARY = "lib/libargmine_torch.so"
OWN_LIBRARIES = ["lib/libargmine.so.0", TRAINING_LIBRARY]
PAPER_MODEL = "share/argmine/models/pigeon"  # it runs on libtorch


def move_to_wheel(root: Path, files: list[Path], folder: Path, name: str, summary: str) -> Path:
    """Moves files of the unpacked wheel `root` into a new one under `folder`, which serves every Python."""
    (record,) = root.glob("*.dist-info")
    version = record.stem.removeprefix("argmine-")
    for file in files:
        place = folder / name / file.relative_to(root)
        place.parent.mkdir(parents=True, exist_ok=True)
        file.rename(place)
    own = folder / name / f"argmine_{name}-{version}.dist-info"
    shutil.copytree(record / "licenses", own / "licenses")
    (own / "METADATA").write_text(
        f"Metadata-Version: 2.4\nName: argmine-{name}\nVersion: {version}\nLicense-File: LICENSE\n"
        f"Summary: {summary}\nRequires-Dist: argmine=={version}\n"
    )
    (own / "WHEEL").write_text(re.sub(r"Tag: \w+-\w+-", "Tag: py3-none-", (record / "WHEEL").read_text()))
    return folder / name


def move_training_out(root: Path, training: Path) -> list[Path]:
    """`root` is an unpacked wheel. Returns the folders to pack: itself, and any made under `training`."""
    package, libraries = root / "argmine", root / "argmine.libs"
    (record,) = root.glob("*.dist-info")
    version = record.stem.removeprefix("argmine-")
    extra = "Provides-Extra: train\n"
    needs = [f'Requires-Dist: argmine-{name}=={version}; extra == "train"\n' for name in ("train", "pigeon")]
    (record / "METADATA").write_text((record / "METADATA").read_text().replace(extra, extra + "".join(needs)))
    if not (package / TRAINING_LIBRARY).exists():
        return [root]

    kept = needed_from(
        libraries, *package.glob("_core*.so"), package / "bin/argmine", package / OWN_LIBRARIES[0]
    )
    torch = [package / TRAINING_LIBRARY, *(file for file in libraries.iterdir() if file.name not in kept)]
    return [
        root,
        move_to_wheel(root, torch, training, "train", "Training and the papers' networks for argmine"),
        move_to_wheel(root, [package / PAPER_MODEL], training, "pigeon", "A trained PIGEON for argmine"),
    ]
