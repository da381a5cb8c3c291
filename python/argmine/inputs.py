"""Turns what callers give into the input lines and documents that the library reads."""

from __future__ import annotations

import io
import json
import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from .errors import InputError, log

if TYPE_CHECKING:
    from . import _core

FilePath: TypeAlias = str | os.PathLike[str]
# A str is the text itself, a path is a file, and a tuple is a name with a text or a file's bytes.
Document: TypeAlias = str | os.PathLike[str] | tuple[str, str | bytes]

_SURROGATE = "the text has a lone surrogate, so it was decoded with the wrong encoding"
_COLUMNS = ("id", "review", "rebuttal", "text")
_FIELDS = {"id", "review", "rebuttal", "text", "units", "language"}


class Line(NamedTuple):
    content: bytes | InputError  # JSON, or why there is none
    place: str
    id: str  # for a record that has none


def _plain(value: Any) -> Any:
    if hasattr(value, "tolist"):  # NumPy's and pandas' arrays and numbers
        return value.tolist()
    raise TypeError(f"it holds a {type(value).__name__}, where text is needed")


def _own(value: Any) -> Any:
    """A value of the user's own, in a form that JSON can hold."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {str(key): _own(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_own(each) for each in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, str | int) else str(value)


def encode(record: Any) -> bytes | InputError:
    """A mapping, a text, or a tuple of a review and its rebuttal, as a line of JSON."""
    if isinstance(record, str):
        record = {"text": record}
    elif isinstance(record, tuple) and len(record) == 2:
        record = {"review": record[0], "rebuttal": record[1]}
    elif not isinstance(record, Mapping):
        return InputError(f"a record must be a dict, a text or a tuple of two, not {type(record).__name__}")
    # A table's empty cell is NaN.
    fields = {
        key: None if isinstance(value, float) and math.isnan(value) else value
        for key, value in record.items()
        if str(key).lower() in _FIELDS
    }
    fields |= {str(key): _own(value) for key, value in record.items() if str(key).lower() not in _FIELDS}
    try:
        return json.dumps(fields, ensure_ascii=False, default=_plain).encode()
    except TypeError as error:
        return InputError(str(error))
    except UnicodeEncodeError:
        return InputError(_SURROGATE)


def _file_lines(
    path: FilePath, encoding: str | None, reviews: bool, columns: Mapping[str, str]
) -> Iterator[Line]:
    from . import _core

    if unknown := columns.keys() - set(_COLUMNS):
        raise InputError(f"columns takes {', '.join(_COLUMNS)}, and not {min(unknown)!r}")
    # Opened here, so that a missing file fails the call and not the first step of the iterator.
    try:
        reader = _core.Records.open(
            os.fsencode(path), encoding or "", reviews, [columns.get(c, "") for c in _COLUMNS]
        )
    except InputError as error:
        raise InputError(re.sub(r"--(\w+)-column$", r'columns={"\1": NAME}', str(error))) from None

    def read() -> Iterator[Line]:
        number = 0
        while True:
            number += 1
            try:
                line = reader.next()
            except InputError as error:
                yield Line(error, "", "")
                continue
            if line is None:
                return
            yield Line(*line, str(number))

    return read()


def lines_of(
    records: Iterable[Any] | FilePath,
    encoding: str | None = None,
    reviews: bool = False,
    columns: Mapping[str, str] | None = None,
) -> Iterator[Line]:
    if isinstance(records, str | os.PathLike):
        return _file_lines(records, encoding, reviews, columns or {})
    if columns:
        raise TypeError("columns names the columns of a file; rename a record's keys instead")
    # Iterating over these gives keys, column names or lines, which would pass for texts.
    if isinstance(records, Mapping | io.IOBase) or hasattr(records, "columns"):
        raise TypeError(
            f"cannot take records from a {type(records).__name__}; give a list of them, "
            'a file\'s path, or frame.to_dict("records")'
        )
    return (Line(encode(record), f"record {n}", str(n)) for n, record in enumerate(records, 1))


def open_document(source: Document, name: str, encoding: str | None) -> _core.Document:
    """`name` is for a bare text."""
    from . import _core

    content: str | bytes
    if isinstance(source, os.PathLike):
        Path(source).stat()  # A missing file is Python's own error.
        return _core.Document.read(
            os.fsencode(Path(source).absolute() if str(source) == "-" else source), encoding or ""
        )
    if isinstance(source, tuple):
        name, content = source
    else:
        content = source
    name = name.encode(errors="replace").decode()
    if isinstance(content, bytes):
        return _core.Document.from_bytes(name, content, encoding or "")
    try:
        content.encode()
    except UnicodeEncodeError:
        raise InputError(f"{name}: {_SURROGATE}") from None
    return _core.Document(name, content)


def read_text(path: FilePath, *, encoding: str | None = None) -> str:
    """The text of a Word, LaTeX or PDF file, or of a text file: UTF-8, unless `encoding` names another."""
    document = open_document(Path(path), "", encoding)
    for notice in document.notices:
        log.warning("%s", notice)
    return document.text
