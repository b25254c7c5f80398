"""A text as it was read."""

from bisect import bisect_right
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple
from uuid import uuid4

from aradash.text.span import Span
from aradash.text.tokens import Tokens, tokenise


class PartKind(StrEnum):
    HEADING = "heading"
    TABLE = "table"
    FOOTNOTE = "footnote"
    """A note's own text, which follows the body."""
    FOOTNOTE_MARK = "footnote_mark"
    """Where the body refers to a note."""
    RUNNING_HEAD = "running_head"
    """A page's header, footer or number."""
    HIDDEN = "hidden"
    """Text that takes no room on the page."""
    WHITE = "white"
    """Text that takes room on the page but cannot be seen."""


_BLANK_PARTS = (PartKind.FOOTNOTE_MARK, PartKind.RUNNING_HEAD, PartKind.WHITE)


class Part(NamedTuple):
    """A stretch that the file's format marks out."""

    kind: PartKind
    span: Span


@dataclass(frozen=True, eq=False)
class Document:
    """One upload. Two uploads are two documents, even with the same name and content."""

    name: str
    text: str = field(repr=False)
    parts: tuple[Part, ...] = field(default=(), repr=False)
    page_starts: tuple[int, ...] = field(default=(), repr=False)
    """The offset at which each page begins; empty for a format without pages."""
    unread_pages: tuple[int, ...] = ()
    """Scanned or garbled pages that gave no text, counted from 1."""
    ocr_pages: tuple[int, ...] = ()
    """Pages that were read from their picture, counted from 1."""
    checksum: str = ""
    """SHA-256 of the file's bytes."""
    note_pages: tuple[tuple[int, int], ...] = field(default=(), repr=False)
    """Footnotes follow the body but keep their pages: each page's first offset there, and its number."""
    id: str = field(default_factory=lambda: uuid4().hex)

    @cached_property
    def tokens(self) -> Tokens:
        """The words that a reader sees: no hidden text, running heads or footnote marks."""
        return tokenise(self.text, erased=self.spans(PartKind.HIDDEN), blanked=self.spans(*_BLANK_PARTS))

    @cached_property
    def content_digest(self) -> str:
        """Equal for documents with the same words, whatever their format and spelling."""
        return sha256(self.tokens.folded.encode()).hexdigest()

    def spans(self, *kinds: PartKind) -> list[Span]:
        return [part.span for part in self.parts if part.kind in kinds]

    def page_at(self, offset: int) -> int | None:
        """The page that holds a character, counted from 1."""
        if place := bisect_right(self.note_pages, offset, key=lambda start: start[0]):
            return self.note_pages[place - 1][1]
        return bisect_right(self.page_starts, offset) or None
