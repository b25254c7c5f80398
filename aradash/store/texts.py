"""A document as rows of the database, and back."""

import json
import sqlite3
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Self
from uuid import uuid4

from aradash.text import Document, Part, PartKind, Span
from aradash.text.tokens import tokenise

_PAGE_FIELDS = ("page_starts", "unread_pages", "ocr_pages", "note_pages")


@dataclass(frozen=True)
class SavedText:
    id: str
    name: str
    saved: datetime
    """In this machine's time zone."""
    words: int

    @property
    def saved_on(self) -> str:
        """The day, as 2030-12-31."""
        return self.saved.date().isoformat()


@dataclass(frozen=True)
class NewText:
    """A text ready to be saved. It keeps none of the token arrays, which are most of a document's size."""

    document: Document
    words: int
    digest: str
    folded: str

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(replace(document), len(document.tokens), document.content_digest, document.tokens.folded)

    def insert(self, connection: sqlite3.Connection, collection: int, segment: str) -> bool:
        """False if the collection already has these words under this name."""
        document, now = self.document, datetime.now(UTC).isoformat(timespec="seconds")
        names = document.name, tokenise(document.name).folded
        inserted = connection.execute(
            "INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            (document.id, collection, segment, *names, now, self.words, self.digest, document.checksum),
        ).rowcount
        if inserted:
            pages = {name: getattr(document, name) for name in _PAGE_FIELDS}
            layout = json.dumps(
                {"parts": [(kind, *span) for kind, span in document.parts], **pages}, default=int
            )
            row = document.id, self.folded, layout, document.text
            connection.execute("INSERT INTO contents VALUES (?, ?, ?, ?)", row)
        return bool(inserted)


def own_copy(document: Document) -> Document:
    return replace(document, id=uuid4().hex, name=storable(document.name), text=storable(document.text))


def storable(text: str) -> str:
    """SQLite takes no lone surrogate. Each becomes one "?", so offsets stay."""
    return text.encode("utf-8", "replace").decode()


def load_document(connection: sqlite3.Connection, text_id: str) -> Document | None:
    query = "SELECT name, checksum, layout, text FROM texts JOIN contents USING (id) WHERE id = ?"
    if not (row := connection.execute(query, (text_id,)).fetchone()):
        return None
    name, checksum, layout, text = row
    layout = json.loads(layout)
    parts = tuple(Part(PartKind(kind), Span(start, end)) for kind, start, end in layout["parts"])
    pages = {key: tuple(layout[key]) for key in _PAGE_FIELDS}
    pages["note_pages"] = tuple(map(tuple, pages["note_pages"]))
    return Document(name, text, parts, checksum=checksum, id=text_id, **pages)


def saved_text(text_id: str, name: str, saved: str, words: int) -> SavedText:
    return SavedText(text_id, name, datetime.fromisoformat(saved).astimezone(), words)
