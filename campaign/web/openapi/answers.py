"""The API's answers have these shapes. A later version may add fields, so none of them is closed."""

from typing import Any, Literal, NotRequired, TypedDict


class Entry(TypedDict):
    seq: int
    time: str
    action: str
    audience: str
    text: str
    result: dict[str, Any]
    abandoned: NotRequired[bool]
    undone: NotRequired[bool]


class Done(TypedDict):
    entry: Entry


class Log(TypedDict):
    entries: list[Entry]


class Named(TypedDict):
    id: int
    name: str


class Table(Named):
    game: str
    day: int
    seq: int


class Seat(Named):
    role: str
    sheets: NotRequired[list[int]]


class Sheet(Named):
    """A sheet also has those of its game's fields that this seat may see."""

    kind: str


class Scene(TypedDict):
    title: str
    danger: str
    picture: NotRequired[int]


class ReadyCharacter(Named):
    line: str


class PreparedScene(TypedDict):
    id: int
    title: str


class State(TypedDict):
    table: Table
    settings: dict[str, Any]
    seat: Seat
    scene: Scene
    groups: list[Named]
    sheets: list[Sheet]
    seats: list[Seat]
    clocks: list[dict[str, Any]]
    ready: list[ReadyCharacter]
    prepared: list[PreparedScene]


class AwaitedThing(TypedDict):
    kind: str
    about: int
    text: str
    sheet: int | None


class Awaited(TypedDict):
    awaited: list[AwaitedThing]


class Note(TypedDict):
    id: int
    title: str
    text: str
    tags: list[str]
    shared: bool


class Notes(TypedDict):
    notes: list[Note]


class Action(TypedDict):
    id: str
    arguments: dict[str, dict[str, Any]]


class Actions(TypedDict):
    actions: list[Action]


class Picture(TypedDict):
    picture: int


class CatalogRow(TypedDict):
    values: dict[str, Any]
    origin: NotRequired[Literal["server", "changed", "own"]]  # Only a GM gets this and the next two.
    secret: NotRequired[bool]
    on: NotRequired[bool]


class Catalog(TypedDict):
    catalog: dict[str, list[CatalogRow]]


class PackLine(TypedDict):
    state: Literal["new", "changed", "lost", "same", "left-out"]
    what: str
    name: str


class Imported(TypedDict):
    lines: list[PackLine]
    entry: Entry | None


class Link(TypedDict):
    link: str


class Cause(TypedDict):
    code: str
    message: str
    dropping: NotRequired[str]
    question: NotRequired[str]


class Refusal(TypedDict):
    error: Cause


ANSWERS = (Done, Log, State, Awaited, Actions, Picture, Catalog, Imported, Link, Refusal)
