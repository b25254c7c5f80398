"""What a printed report is made of. The HTML and the PDF template each draw every kind of block."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

RunStyle = Literal["plain", "shared", "uncounted", "differs", "context", "mark"]


class Run(NamedTuple):
    """Words in one style."""

    text: str
    style: RunStyle = "plain"


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["plain", "lead", "quiet", "notice"] = "plain"


@dataclass(frozen=True)
class Tile:
    label: str
    figure: str
    sentences: Sequence[str]
    alert: bool = False


@dataclass(frozen=True)
class Tiles:
    tiles: Sequence[Tile]


@dataclass(frozen=True)
class Cell:
    text: str
    detail: str = ""
    """A smaller second line."""
    style: Literal["plain", "alert", "code", "quote"] = "plain"
    share: float | None = None
    """Drawn as a bar."""
    colour: str = ""
    """The bar's."""


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    widths: Sequence[float]
    """Relative to each other."""
    rows: Sequence[Sequence[Cell]]

    @classmethod
    def of(cls, columns: dict[str, float], rows: Sequence[Sequence[Cell | str]]) -> "Table":
        cells = [[Cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]
        return cls(list(columns), list(columns.values()), cells)


@dataclass(frozen=True)
class Chart:
    svg: str
    description: str


@dataclass(frozen=True)
class Strip:
    """Where passages fall along a text."""

    marks: Sequence[tuple[float, float, str, str]]
    """Each one's start and length as shares of the text, its colour and its number."""
    start: str
    end: str


@dataclass(frozen=True)
class Legend:
    runs: Sequence[Run]
    colour: str


@dataclass(frozen=True)
class Side:
    """One column of a card."""

    label: str
    direction: str


@dataclass(frozen=True)
class Card:
    """A numbered passage, alone or beside its partner."""

    number: int
    colour: str
    facts: str
    sides: Sequence[Side]
    rows: Sequence[Sequence[Sequence[Run]] | str]
    """A row has the runs of each side, or says how much was left out there."""
    remarks: Sequence[str] = ()


Block = Heading | Paragraph | Tiles | Table | Chart | Strip | Legend | Card


@dataclass(frozen=True)
class Report:
    language: str
    direction: str
    title: str
    subject: str
    byline: str
    footer: str
    blocks: Sequence[Block]


def kind_of(block: Any) -> str:
    """How the templates name a block's class."""
    return type(block).__name__.lower()
