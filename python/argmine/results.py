"""Results, whose attributes are the fields of the JSON format. Offsets slice Python strings."""

from __future__ import annotations

import functools
import html
import json
import reprlib
import typing
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from . import _core


@functools.cache
def _declared(kind: type) -> dict[str, Any]:
    return typing.get_type_hints(kind)


def _wrap(value: Any, hint: Any) -> Any:
    if isinstance(value, dict):
        if hint == dict[str, Any] | None:  # the user's own
            return value
        kinds = [k for k in (hint, *typing.get_args(hint)) if isinstance(k, type) and issubclass(k, Fields)]
        return (kinds[0] if kinds else Fields)(value)
    if isinstance(value, list):
        item = next(iter(typing.get_args(hint)), None)
        return [_wrap(each, item) for each in value]
    return value


def _absent(hint: Any) -> Any:
    """What a field is where the JSON leaves it out."""
    return [] if typing.get_origin(hint) is list else False if hint is bool else None


class Fields:
    """A JSON object with read-only attributes. Fields that no subclass declares are there too."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.__dict__["_fields"] = fields

    def to_dict(self) -> dict[str, Any]:
        """A copy as plain dicts and lists, equal to what `--format json` writes."""
        copy: dict[str, Any] = json.loads(json.dumps(self._fields))
        return copy

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._fields == other._fields

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={reprlib.repr(value)}" for name, value in self._fields.items())
        return f"{type(self).__name__}({shown})"

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *typing.get_type_hints(type(self)), *self._fields})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._fields,)

    if TYPE_CHECKING:  # Type checkers must not see __getattr__, or they would accept any name.

        @property
        def _fields(self) -> dict[str, Any]: ...

    else:

        def __getattr__(self, name):
            hints = _declared(type(self))
            if name.startswith("_") or (name not in hints and name not in self._fields):
                raise AttributeError(f"{type(self).__name__} has no field {name!r}", name=name, obj=self)
            hint = hints.get(name)
            value = _wrap(self._fields[name], hint) if name in self._fields else _absent(hint)
            self.__dict__[name] = value
            return value

        def __setattr__(self, name, value):
            raise AttributeError("results are read-only; change a copy from to_dict()")


class Result(Fields):
    """A whole document's result."""

    def __init__(self, native: _core.Result, fields: dict[str, Any] | None = None) -> None:
        self.__dict__["_native"] = native
        self.__dict__["_given"] = fields

    if TYPE_CHECKING:

        @property
        def _native(self) -> _core.Result: ...
        @property
        def _given(self) -> dict[str, Any] | None: ...

    @functools.cached_property
    def _fields(self) -> dict[str, Any]:
        return self._given or json.loads(self.export("json"))

    @property
    def formats(self) -> list[str]:
        """The names that `export` takes. `argmine.save` also writes Word files and workbooks."""
        return [name for name in self._native.formats() if name not in ("docx", "xlsx")]

    def export(self, format: str, *, limit: int = 0) -> str:
        """The result as the command line's `--format` and `--limit` write it."""
        return self._native.write(format, limit)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._native.same_as(other._native)

    def __str__(self) -> str:
        return self.export("text")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._native, self._given)

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles and ids apart from the notebook's. Without a base of its own, its
        # links would lead to the notebook's address.
        page = self.export("html").replace("<head>", '<head><base href="about:srcdoc">', 1)
        return (
            '<div style="height: 36em; resize: vertical; overflow: hidden">'
            '<iframe title="argmine" sandbox="allow-scripts allow-forms allow-downloads" '
            'style="width: 100%; height: 100%; border: 0" '
            f'srcdoc="{html.escape(page)}"></iframe></div>'
        )


class Span(Fields):
    start: int
    end: int


class Labels(Fields):
    action: str | None
    aspect: str | None
    polarity: str | None
    stance: str | None


class Sentence(Span):
    labels: Labels | None


class Argument(Span):
    first: int
    last: int
    text: str
    probability: float


class Point(Argument):
    answered: float
    status: Literal["answered", "unsure", "unanswered"]
    kind: Literal["request", "criticism", "remark", "praise"] | None
    aspect: str | None
    number: str | None
    outcome: Literal["done", "promised", "explained", "declined", "disputed"] | None
    open_requests: list[int]
    left_out: bool
    also_raised: list[str]


class Reply(Argument):
    stance: str | None
    action: str | None
    refers_to: str | None
    note: str | None


class Review(Fields):
    text: str
    sentences: list[Sentence]
    arguments: list[Point]


class Rebuttal(Fields):
    text: str
    sentences: list[Sentence]
    arguments: list[Reply]


class Pair(Fields):
    review: int
    rebuttal: int
    probability: float


class OpenPoint(Fields):
    review: int
    gap: Literal["left_out", "unanswered", "unsure", "elsewhere"]


class CrossReference(Fields):
    sentence: int
    to: str


class RebuttalPart(Span):
    title: str
    general: bool
    note: str | None


class Section(Fields):
    heading: str
    line: int
    reason: str
    comments: int | None
    told_by: str | None


class UnusedText(Fields):
    line: int
    text: str
    reason: str


class LaterNote(Fields):
    note: str
    by_authors: bool
    text: str


class LedgerRow(Fields):
    standing: Literal["open", "promised", "refused", "done"]
    points: list[str]


class ArgumentPairs(Result):
    """A review's points, the rebuttal's replies, and which answers which."""

    format: int
    id: str
    model: str
    review: Review
    rebuttal: Rebuttal
    pairs: list[Pair]
    unanswered: list[int]
    to_answer: list[OpenPoint]
    cross_references: list[CrossReference]
    mismatch: Literal["unrelated", "swapped", "same"] | None
    reviewer: str | None
    rating: str | None
    follow_up: str | None
    parts: list[RebuttalPart]
    forum: str | None
    title: str | None
    split: list[Section]
    not_used: list[UnusedText]
    later_notes: list[LaterNote]
    ledger: list[LedgerRow]
    no_rebuttal: bool
    input: Literal["reviews", "draft", "letter", "forum"] | None
    notices: list[str]
    fields: dict[str, Any] | None


class Thread(Result):
    """Several reviews of one paper, with what the authors wrote back."""

    notices: list[str]

    @functools.cached_property
    def _fields(self) -> dict[str, Any]:
        reviews = [json.loads(line) for line in self.export("json").splitlines()]
        return {"reviews": reviews, "notices": self._native.notices()}

    @functools.cached_property
    def reviews(self) -> list[ArgumentPairs]:
        return [ArgumentPairs(self._native.review(i), each) for i, each in enumerate(self._fields["reviews"])]


class ArgumentUnit(Span):
    text: str
    head: int | None
    function: Literal["claim", "support", "attack"]
    role: Literal["pro", "opp"]
    probability: float
    restatement: bool
    kind: Literal[
        "lead", "thesis", "reason", "evidence", "counter-argument", "rebuttal", "conclusion", "none"
    ]
    needs_work: bool


class Finding(Fields):
    kind: str
    unit: int | None


class LeftOut(Span):
    text: str
    reason: str


class ArgumentTree(Result):
    """A text's central claim, and what supports and attacks it."""

    format: int
    id: str
    model: str
    language: str
    text: str
    units: list[ArgumentUnit]
    clear_claim: bool
    left_out: list[LeftOut]
    findings: list[Finding]
    fields: dict[str, Any] | None


class DiscourseUnit(Span):
    text: str
    head: int | None
    relation: str


class DiscourseNode(Fields):
    first: int
    last: int
    nuclearity: Literal["NS", "SN", "NN"]
    relation: str


class DiscourseTree(Result):
    """A text's clauses, and how they relate in Rhetorical Structure Theory."""

    format: int
    id: str
    model: str
    language: str
    text: str
    units: list[DiscourseUnit]
    nodes: list[DiscourseNode]
    fields: dict[str, Any] | None
