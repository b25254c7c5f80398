"""A document as rows of the database, and back. No value that is read is trusted to be as it was written."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from math import inf
from typing import Any, NamedTuple, Self
from uuid import uuid4

from aradash.store.database import readable
from aradash.text import Document, Part, PartKind, Span
from aradash.text.document import NO_LABELS, Labels
from aradash.text.tokens import tokenise

LABEL_COLUMNS = ", ".join(Labels._fields)
LISTED_COLUMNS = f"id, name, saved, words, segment, digest, folded_name, checksum, {LABEL_COLUMNS}"
"""Of the tables `texts` and `details`, as `saved_text` takes them."""
SEARCHABLE = "sha256(CAST(folded AS BLOB)) IS digest"
"""True in SQL while a text's normalised words are the ones that were saved."""

_PAGE_FIELDS = ("page_starts", "unread_pages", "ocr_pages", "note_pages")
# A later tokeniser may count words a little differently. A text that is further off was cut or overwritten.
_WORD_COUNT_TOLERANCE = 0.1
_CHARACTERS_SPLIT_AT_ONCE = 30_000  # their arrays fit the processor's cache


@dataclass(frozen=True)
class SavedText:
    id: str
    name: str
    saved: datetime | None
    """In this machine's time zone. None only for a damaged text."""
    words: int
    damaged: bool
    """As far as can be told without loading it."""
    segment: str = field(repr=False)
    digest: str = field(repr=False)
    labels: Labels = NO_LABELS

    @property
    def saved_on(self) -> str:
        """The day, as 2030-12-31."""
        return self.saved.date().isoformat() if self.saved else "?"


class Dated(NamedTuple):
    """A text, and when it was first saved."""

    document: Document
    saved: datetime

    @property
    def stamp(self) -> str:
        return self.saved.astimezone(UTC).isoformat(timespec="seconds")


@dataclass(frozen=True)
class NewText:
    """A text ready to be saved. It keeps none of the token arrays, which are most of a document's size."""

    document: Document
    words: int
    digest: str
    folded: str
    saved: str

    @classmethod
    def of(cls, text: Dated) -> Self:
        # As typed, so that what was saved holds whatever a later vocabulary makes of its word breaks.
        document, typed = text.document, text.document.typed_tokens
        return cls(replace(document), len(typed), document.content_digest, typed.folded, text.stamp)

    def insert(self, connection: sqlite3.Connection, collection: int, segment: str) -> bool:
        """False if the collection already has these words under this name."""
        document = self.document
        names = document.name, tokenise(document.name).folded
        inserted = connection.execute(
            "INSERT INTO texts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            (
                document.id,
                collection,
                segment,
                *names,
                self.saved,
                self.words,
                self.digest,
                document.checksum,
            ),
        ).rowcount
        if inserted:
            row = document.id, self.folded, write_layout(document), document.text
            connection.execute("INSERT INTO contents VALUES (?, ?, ?, ?)", row)
            details = document.id, document.url, *document.labels
            connection.execute("INSERT INTO details VALUES (?, ?, ?, ?, ?)", details)
        return bool(inserted)


def check_layout(document: Document) -> None:
    """Raises ValueError if its parts or pages do not fit its text."""
    _layout(write_layout(document), len(document.text))


def own_copies(texts: Iterable[Dated], labels: Labels) -> Iterator[Dated]:
    """Under new ids, and already split into words. `labels` fill in those that a text lacks."""
    texts = iter(texts)
    while True:
        copies, characters = [], 0
        for document, saved in texts:
            copies.append(Dated(_own_copy(document, labels), saved))
            if (characters := characters + len(document.text) + 1) >= _CHARACTERS_SPLIT_AT_ONCE:
                break
        if not copies:
            return
        Document.tokenise_together(copy.document for copy in copies)
        yield from copies


def _own_copy(document: Document, labels: Labels) -> Document:
    name, text, url = map(storable, (document.name, document.text, document.url))
    if any(document.labels):
        labels = Labels(*(storable(own) or given for own, given in zip(document.labels, labels, strict=True)))
    copy = replace(document, id=uuid4().hex, name=name, text=text, url=url, labels=labels)
    if "typed_tokens" in vars(document):
        vars(copy)["typed_tokens"] = document.typed_tokens
    return copy


def storable(text: str) -> str:
    """SQLite takes no lone surrogate. Each becomes one "?", so offsets stay."""
    try:
        text.encode("utf-32")
    except UnicodeEncodeError:
        return text.encode("utf-8", "replace").decode()
    return text


def saved_text(row: Sequence[Any]) -> SavedText:
    """From `LISTED_COLUMNS`, followed by whether its row of `contents` seems sound."""
    text_id, name, saved, words, segment, digest, folded_name, checksum, *labels, has_contents = row
    all_text = all(isinstance(each, str) for each in (text_id, name, segment, digest, folded_name, checksum))
    moment, words = _moment(saved), words if isinstance(words, int) else 0
    # The segment becomes part of a folder's name.
    sound = has_contents and all_text and segment.isalnum() and moment and words > 0
    return SavedText(
        readable(text_id), readable(name), moment, words, not sound, segment, digest, labels_of(labels)
    )


def labels_of(values: Iterable[Any]) -> Labels:
    return Labels(*(readable(value or "") for value in values))


def _moment(saved: Any) -> datetime | None:
    try:
        return datetime.fromisoformat(saved).astimezone()
    except (TypeError, ValueError, OverflowError, OSError):
        return None


def load_documents(
    connection: sqlite3.Connection, ids: Iterable[str], on_damage: Callable[[str], None]
) -> Iterator[Document]:
    """Those of the texts that still exist and are sound. `on_damage` gets the id of each damaged one."""
    query = f"""SELECT name, checksum, layout, text, words, {SEARCHABLE}, url, {LABEL_COLUMNS}
        FROM texts LEFT JOIN contents USING (id) LEFT JOIN details USING (id) WHERE id = ?"""
    for text_id in ids:
        if row := connection.execute(query, (text_id,)).fetchone():
            if document := _sound_document(text_id, *row):
                yield document
            else:
                on_damage(text_id)


def remains(connection: sqlite3.Connection, text_id: str) -> str:
    """What can still be read of a damaged text."""
    row = connection.execute("SELECT text FROM contents WHERE id = ?", (text_id,)).fetchone()
    return readable(row[0]) if row else ""


def _sound_document(
    text_id: str,
    name: Any,
    checksum: Any,
    layout: Any,
    text: Any,
    words: Any,
    searchable: bool,
    *details: Any,
) -> Document | None:
    if not (searchable and isinstance(name, str) and isinstance(text, str) and isinstance(words, int)):
        return None
    fields = read_layout(layout, len(text))
    if fields is None:
        return None
    document = Document(name, text, checksum=checksum, id=text_id, **fields, **details_of(*details))
    return document if abs(len(document.typed_tokens) - words) <= _WORD_COUNT_TOLERANCE * words else None


def details_of(url: Any, *labels: Any) -> dict[str, Any]:
    return {"url": readable(url or ""), "labels": labels_of(labels)}


def write_layout(document: Document) -> str:
    pages = {name: getattr(document, name) for name in (*_PAGE_FIELDS, "page_labels", "unread_pictures")}
    return json.dumps({"parts": [(kind, *span) for kind, span in document.parts], **pages}, default=int)


def read_layout(saved: Any, length: int) -> dict[str, Any] | None:
    """The fields of a document whose text has `length` characters, or None if they are damaged."""
    try:
        return _layout(saved, length)
    except (ValueError, TypeError, KeyError, RecursionError):
        return None


def _layout(saved: str, length: int) -> dict[str, Any]:
    layout = json.loads(saved)
    parts = tuple(Part(PartKind(kind), Span(start, end)) for kind, start, end in layout["parts"])
    fields = {key: tuple(layout[key]) for key in _PAGE_FIELDS}
    fields["note_pages"] = tuple((offset, page) for offset, page in layout["note_pages"])
    note_starts = [offset for offset, _ in fields["note_pages"]]
    for offsets in (fields["page_starts"], note_starts, *(part.span for part in parts)):
        if not _all_within(offsets, 0, length) or list(offsets) != sorted(offsets):
            raise ValueError("offsets that do not fit the text")
    pages = [*fields["unread_pages"], *fields["ocr_pages"], *(page for _, page in fields["note_pages"])]
    if not _all_within(pages, 1, len(fields["page_starts"]) or inf):
        raise ValueError("pages that the text does not have")
    # The first release saved no labels.
    labels = tuple(layout.get("page_labels", ()))
    if len(labels) not in (0, len(fields["page_starts"])) or not all(
        isinstance(each, str) for each in labels
    ):
        raise ValueError("labels that do not fit the pages")
    pictures = tuple((offset, page) for offset, page in layout.get("unread_pictures", ()))
    if not all(
        _all_within([offset], 0, length) and _all_within([page], 0, len(fields["page_starts"]))
        for offset, page in pictures
    ):
        raise ValueError("pictures that do not fit the text")
    return {"parts": parts, "page_labels": labels, "unread_pictures": pictures, **fields}


def _all_within(numbers: Iterable[Any], lowest: int, highest: float) -> bool:
    return all(isinstance(number, int) and lowest <= number <= highest for number in numbers)
