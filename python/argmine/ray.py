"""Ray Data stages for the three tasks. They need the extra `ray`.

    records = argmine.ray.read("reviews/")
    argmine.ray.write(argmine.ray.pairs(records, "lite", workers=8), "pairs/")

A stage gives a row for each record, with three columns of text: `id`; `result`, which is the line that
`--format json` writes; and `error`. One of the last two is null.
"""

from __future__ import annotations

import io
import json
import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

try:
    import pyarrow
    import ray.data
    from ray.data.datasource import BlockBasedFileDatasink, FileBasedDatasource
except ImportError as missing:
    raise ImportError('argmine.ray needs Ray Data: pip install "ray[data]" typing-extensions') from missing

from .errors import InputError
from .inputs import FilePath, Line, encode
from .models import DiscourseParser, Model, PairMiner, TreeParser

Format: TypeAlias = Literal["jsonl", "parquet"]
# A number of workers, or the least and the most. None lets Ray start as many as the cluster has room for.
Workers: TypeAlias = int | tuple[int, int] | None

# What a killed worker loses, and the grain at which work is shared out.
_BLOCK_ROWS = 256
_LINE, _PLACE = "argmine_line", "argmine_place"
_ROWS = pyarrow.schema([(name, pyarrow.string()) for name in ("id", "result", "error")])


class _Lines(FileBasedDatasource):  # type: ignore[misc]
    """Leaves each line unparsed, since Ray's JSON reader gives up a whole file for one broken line."""

    def _read_stream(self, file: Any, path: str) -> Iterator[Any]:
        block: dict[str, list[Any]] = {_LINE: [], _PLACE: []}
        for number, line in enumerate(io.BufferedReader(file), 1):
            if line.strip():
                block[_LINE].append(line.rstrip())
                block[_PLACE].append(f"{path}:{number}")
            if len(block[_LINE]) == _BLOCK_ROWS:
                yield pyarrow.table(block)
                block = {_LINE: [], _PLACE: []}
        if block[_LINE]:
            yield pyarrow.table(block)


class _Results(BlockBasedFileDatasink):  # type: ignore[misc]
    def write_block_to_file(self, block: Any, file: Any) -> None:
        for row in block.to_arrow().to_pylist():
            line = row["result"] or json.dumps({"id": row["id"], "error": row["error"]})
            file.write(f"{line}\n".encode())


def _id_in(row: Mapping[str, Any]) -> str | None:
    """A bad record's id, where it can still be read."""
    try:
        found = (json.loads(row[_LINE]) if _LINE in row else row).get("id")
    except (ValueError, AttributeError, RecursionError):
        return None
    return None if found is None else str(found).encode(errors="replace").decode()


class _Stage:
    def __init__(self, kind: type[Model[Any]], model: str, options: dict[str, Any]) -> None:
        self._model = kind(model, **options)

    def __call__(self, batch: Any) -> Any:
        rows = batch.to_pylist()
        lines = [
            Line(row[_LINE], row[_PLACE], row[_PLACE]) if _LINE in row else Line(encode(row), "", "")
            for row in rows
        ]
        done = [
            {"id": _id_in(row), "error": str(attempt)}
            if isinstance(attempt, InputError)
            else {"id": attempt.id, "result": attempt.export("json").rstrip("\n")}
            for row, attempt in zip(rows, self._model._attempts(lines), strict=True)
        ]
        return pyarrow.Table.from_pylist(done, schema=_ROWS)


def _stage(
    kind: type[Model[Any]],
    records: ray.data.Dataset,
    model: FilePath,
    workers: Workers,
    options: dict[str, Any],
) -> ray.data.Dataset:
    options = {"threads": 1, **options}
    least, most = workers if isinstance(workers, tuple) else (workers or 1, workers)
    return records.repartition(target_num_rows_per_block=_BLOCK_ROWS).map_batches(
        _Stage,
        fn_constructor_args=(kind, os.fspath(model), options),
        compute=ray.data.ActorPoolStrategy(min_size=least, max_size=most),
        batch_format="pyarrow",
        num_cpus=options["threads"],
    )


def pairs(
    records: ray.data.Dataset, model: FilePath = "base", *, workers: Workers = None, **options: Any
) -> ray.data.Dataset:
    """Mines rows with `review` and `rebuttal`. Each worker opens one PairMiner with these options."""
    return _stage(PairMiner, records, model, workers, options)


def tree(
    records: ray.data.Dataset, model: FilePath = "base", *, workers: Workers = None, **options: Any
) -> ray.data.Dataset:
    """Parses rows with `text` or `units`. Each worker opens one TreeParser with these options."""
    return _stage(TreeParser, records, model, workers, options)


def discourse(
    records: ray.data.Dataset, model: FilePath = "base", *, workers: Workers = None, **options: Any
) -> ray.data.Dataset:
    """Parses rows with `text` or `units`. Each worker opens one DiscourseParser with these options."""
    return _stage(DiscourseParser, records, model, workers, options)


def _anchored(path: FilePath) -> str:
    """A worker's current folder need not be the caller's."""
    name = os.fspath(path)
    return name if "://" in name else os.path.abspath(name)


def _is_parquet(format: str) -> bool:
    if format not in ("jsonl", "parquet"):
        raise InputError(f"the format {format!r} is not jsonl or parquet")
    return format == "parquet"


def read(paths: FilePath | Sequence[FilePath], format: Format | None = None) -> ray.data.Dataset:
    """Files or folders, wherever Ray can reach them. They are JSON Lines unless named *.parquet."""
    names = [_anchored(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    if _is_parquet(format or ("parquet" if names[0].rstrip("/").endswith(".parquet") else "jsonl")):
        return ray.data.read_parquet(names)
    return ray.data.read_datasource(_Lines(names))


def write(rows: ray.data.Dataset, folder: FilePath, format: Format = "jsonl") -> None:
    """Runs the stage into a new folder. In JSON Lines, a row is its result, or {"id", "error"}."""
    # Ray's default would add to an earlier run's files, and so give records twice.
    mode = ray.data.SaveMode.ERROR
    if _is_parquet(format):
        rows.write_parquet(_anchored(folder), mode=mode)
    else:
        rows.write_datasink(_Results(_anchored(folder), file_format="jsonl", mode=mode))
