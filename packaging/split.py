"""Parts a wheel in two: argmine, which predicts, and argmine-train, which adds libtorch and PIGEON to it.

They are repaired as one, so that both name the libraries that they share alike.
"""

import re
import shutil
from pathlib import Path

from bundle import needed_from

TRAINING_LIBRARY = "lib/libargmine_torch.so"
OWN_LIBRARIES = ["lib/libargmine.so.0", TRAINING_LIBRARY]
PAPER_MODEL = "share/argmine/models/pigeon"  # it runs on libtorch


def move_training_out(root: Path, training: Path) -> list[Path]:
    """`root` is an unpacked wheel. Returns the folders to pack, with `training` if anything moved there."""
    package, libraries = root / "argmine", root / "argmine.libs"
    (record,) = root.glob("*.dist-info")
    version = record.stem.removeprefix("argmine-")
    extra = "Provides-Extra: train\n"
    metadata = (record / "METADATA").read_text()
    (record / "METADATA").write_text(
        metadata.replace(extra, f'{extra}Requires-Dist: argmine-train=={version}; extra == "train"\n')
    )
    if not (package / TRAINING_LIBRARY).exists():
        return [root]

    kept = needed_from(
        libraries, *package.glob("_core*.so"), package / "bin/argmine", package / OWN_LIBRARIES[0]
    )
    for file in [
        package / TRAINING_LIBRARY,
        package / PAPER_MODEL,
        *(file for file in libraries.iterdir() if file.name not in kept),
    ]:
        place = training / file.relative_to(root)
        place.parent.mkdir(parents=True, exist_ok=True)
        file.rename(place)
    own = training / f"argmine_train-{version}.dist-info"
    shutil.copytree(record / "licenses", own / "licenses")
    (own / "METADATA").write_text(
        f"Metadata-Version: 2.4\nName: argmine-train\nVersion: {version}\nLicense-File: LICENSE\n"
        f"Summary: Training and the papers' models for argmine\nRequires-Dist: argmine=={version}\n"
    )
    (own / "WHEEL").write_text(re.sub(r"Tag: \w+-\w+-", "Tag: py3-none-", (record / "WHEEL").read_text()))
    return [root, training]
