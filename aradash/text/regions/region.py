"""What a region is."""

from dataclasses import dataclass
from enum import StrEnum

from aradash.text.span import Span


class RegionKind(StrEnum):
    QURAN = "quran"
    FORMULA = "formula"
    QUOTATION = "quotation"
    REFERENCES = "references"


@dataclass(frozen=True)
class Verses:
    """The verses `first` to `last` of one sura, in the numbering of Hafs."""

    sura: int
    arabic_name: str
    english_name: str
    first: int
    last: int


@dataclass(frozen=True)
class Region:
    """A stretch whose wording a writer is expected to share with others."""

    kind: RegionKind
    span: Span
    verses: Verses | None = None
