"""The models. Each may be shared between threads, and releases the GIL while it works."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypedDict, TypeVar, Unpack

from .errors import InputError
from .inputs import Document, FilePath, Line, encode, lines_of, open_document
from .results import ArgumentPairs, ArgumentTree, DiscourseTree, Result, Thread

# Running text, or its sentences or units, which are kept as they are.
Passage: TypeAlias = str | Sequence[str]
OnError: TypeAlias = Callable[[InputError], object] | None
Language: TypeAlias = Literal["en", "ru"] | None

_BATCH_BYTES = 8_000_000

R = TypeVar("R", bound=Result)


class Options(TypedDict, total=False):
    """How a model runs, as the command line's flags of the same names."""

    threads: int
    device: str
    precision: Literal["float32", "bfloat16", "int8"]
    encoder: str


def _batches(lines: Iterable[Line], size: int) -> Iterator[list[Line]]:
    batch: list[Line] = []
    held = 0
    for line in lines:
        batch.append(line)
        held += len(line.content) if isinstance(line.content, bytes) else 0
        if len(batch) == size or held >= _BATCH_BYTES:
            yield batch
            batch, held = [], 0
    if batch:
        yield batch


class Model(Generic[R]):
    _task: ClassVar[str]
    _result: type[R]

    def __init__(self, model: FilePath | None = None, **options: Unpack[Options]) -> None:
        """`model` is "lite", "base" or a folder. None is `base`, or `lite` where its encoder can't be had."""
        self._open(model, options)

    def _open(self, model: FilePath | None, options: Options, **own: str) -> None:
        from . import _core

        if unknown := options.keys() - Options.__annotations__.keys():
            raise TypeError(f"{type(self).__name__}() takes no option {min(unknown)!r}")
        threads = options.get("threads", 0)
        if not 0 <= threads <= 1024:
            raise InputError(f"threads must be from 1 to 1024, or 0 for every core, not {threads}")
        self._settings: dict[str, Any] = {**options, **own}
        self._native = _core.Model.open(
            self._task,
            os.fsencode(model or ""),
            threads,
            options.get("device", "cpu"),
            options.get("precision", ""),
            os.fsencode(options.get("encoder", "")),
            os.fsencode(own.get("labels", "")),
        )

    @property
    def model(self) -> str:
        """The one that was loaded: "lite", "base" or the folder."""
        return os.fsdecode(self._native.name())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.model!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        # The weights stay on disk, and the other process loads them itself.
        return functools.partial(type(self), **self._settings), (self.model,)

    def _attempts(self, lines: Iterable[Line]) -> Iterator[R | InputError]:
        """A result or an error for each line, in order."""
        for batch in _batches(lines, self._native.batch_size()):
            sound = [(line.content, line.id) for line in batch if isinstance(line.content, bytes)]
            done = iter(self._native.run(sound, self._settings.get("relations", "")))
            for line in batch:
                attempt = next(done) if isinstance(line.content, bytes) else line.content
                if isinstance(attempt, InputError):
                    yield InputError(f"{line.place}: {attempt}") if line.place else attempt
                else:
                    yield self._result(attempt)

    def _each(self, lines: Iterable[Line], on_error: OnError) -> Iterator[R]:
        for attempt in self._attempts(lines):
            if not isinstance(attempt, InputError):
                yield attempt
            elif on_error is None:
                raise attempt
            else:
                on_error(attempt)

    def _one(self, record: Mapping[str, Any]) -> R:
        return next(self._each([Line(encode(record), "", "")], None))


class PairMiner(Model[ArgumentPairs]):
    """Pairs the points of a peer review with the parts of the rebuttal that answer them."""

    _task = "pairs"
    _result = ArgumentPairs

    def __init__(
        self, model: FilePath | None = None, *, labels: FilePath | None = None, **options: Unpack[Options]
    ) -> None:
        """`model` is "lite", "base" or a folder. None is `base`, or `lite` where its encoder can't be had.

        `labels` names the model for the sentences' labels in the same way, or is "none".
        """
        self._open(model, options, labels=os.fspath(labels or ""))

    def mine(self, review: Passage, rebuttal: Passage = "", *, id: str = "") -> ArgumentPairs:
        """With no rebuttal, every point is unanswered."""
        return self._one({"id": id, "review": review, "rebuttal": rebuttal})

    def mine_many(
        self,
        records: Iterable[Mapping[str, Any] | tuple[Passage, Passage]] | FilePath,
        *,
        on_error: OnError = None,
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> Iterator[ArgumentPairs]:
        """Streams the results in order, on every core. A path is JSON Lines, CSV, TSV or .xlsx.

        Text files are UTF-8 or `encoding`. `columns` maps a field to its column, where that has another name.
        A bad record raises InputError; with `on_error`, that gets the error and the work goes on.
        """
        return self._each(lines_of(records, encoding, reviews=True, columns=columns), on_error)


class Parser(Model[R]):
    def parse(self, text: Passage, *, id: str = "", language: Language = None) -> R:
        """`text` is running text, or a list of units. The language is detected unless it is given."""
        if language not in (None, "en", "ru"):
            raise InputError(f"the language {language!r} is not en or ru")
        return self._one({"id": id, "language": language, "text" if isinstance(text, str) else "units": text})

    def parse_many(
        self,
        records: Iterable[Mapping[str, Any] | str] | FilePath,
        *,
        on_error: OnError = None,
        encoding: str | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> Iterator[R]:
        """Streams the results in order, on every core. A path is JSON Lines, CSV, TSV or .xlsx.

        Text files are UTF-8 or `encoding`. `columns` maps a field to its column, where that has another name.
        A bad record raises InputError; with `on_error`, that gets the error and the work goes on.
        """
        return self._each(lines_of(records, encoding, columns=columns), on_error)


class TreeParser(Parser[ArgumentTree]):
    """Finds the argument tree of an English or Russian text."""

    _task = "tree"
    _result = ArgumentTree


class DiscourseParser(Parser[DiscourseTree]):
    """Finds the RST tree of an English or Russian text."""

    _task = "discourse"
    _result = DiscourseTree

    def __init__(
        self, model: FilePath | None = None, *, relations: str | None = None, **options: Unpack[Options]
    ) -> None:
        """`model` is "lite", "base" or a folder. None is `base`, or `lite` where its encoder can't be had.

        `relations` is "gum" or "rrt". None is gum for English and rrt for Russian.
        """
        self._open(model, options, relations=relations or "")


class ThreadMiner:
    """Mines several reviews of one paper.

    A document is a text, a `pathlib.Path`, or a tuple of a name and either a text or a file's bytes.
    Text files are UTF-8, unless `encoding` names another.
    """

    def __init__(self, miner: PairMiner, *, encoding: str | None = None) -> None:
        self.miner = miner
        self.encoding = encoding

    def _mine(self, kind: str, reviews: Sequence[Document], main: Document | None) -> list[Thread]:
        if isinstance(reviews, str | os.PathLike):
            raise TypeError("reviews must be a list of documents")
        documents = [
            open_document(review, f"review {n}", self.encoding) for n, review in enumerate(reviews, 1)
        ]
        reply = None if main is None else open_document(main, f"the {kind}", self.encoding)
        return [Thread(thread) for thread in self.miner._native.mine_threads(kind, documents, reply)]

    def mine_reviews(self, reviews: Sequence[Document]) -> Thread:
        """A numbered checklist: every point is unanswered."""
        return self._mine("reviews", reviews, None)[0]

    def mine_draft(self, reviews: Sequence[Document], draft: Document) -> Thread:
        """Splits the draft at its reviewers' headings, and pairs each review with its own part."""
        return self._mine("draft", reviews, draft)[0]

    def mine_letter(self, letter: Document, reviews: Sequence[Document] = ()) -> Thread:
        """Separates the comments that a letter quotes from its replies."""
        return self._mine("letter", reviews, letter)[0]

    def mine_forums(self, saved: Document) -> list[Thread]:
        """A thread for each forum in saved OpenReview notes."""
        return self._mine("forum", (), saved)
