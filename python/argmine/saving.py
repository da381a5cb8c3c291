"""Writes results to a file, in any format of the command line."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path

from .errors import InputError
from .inputs import FilePath
from .results import Result

_FORMATS = {"jsonl": "json", "txt": "text", "md": "markdown", "htm": "html", "tex": "latex", "ann": "brat"}


def save(
    results: Result | Iterable[Result],
    path: FilePath,
    format: str | None = None,
    *,
    limit: int = 0,
    force: bool = False,
) -> None:
    """Writes them to one file, whose extension picks the format unless `format` names it.

    A skeleton or a Word file, which you may have written in, is replaced only with `force`.
    """
    from . import _core

    file = Path(path)
    extension = file.suffix[1:].lower()
    if format is None or (format == "skeleton" and extension in ("docx", "tex")):
        format = _FORMATS.get(extension, extension)
    natives = [result._native for result in ([results] if isinstance(results, Result) else results)]
    content = _core.Result.file_of(natives, format, limit)
    if (
        format in ("skeleton", "docx", "latex")
        and not force
        and file.exists()
        and file.read_bytes() != content
    ):
        raise InputError(f"{file}: may hold writing of yours, which this would replace; give force=True")
    part = file.with_name(f"{file.name}.{os.getpid()}.part")
    try:
        part.write_bytes(content)
        part.replace(file)
    finally:
        part.unlink(missing_ok=True)
