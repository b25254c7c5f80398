"""A collection as it stood when it was opened."""

import sqlite3
from collections import defaultdict
from functools import cached_property

from aradash.matching.index import SourceIndex
from aradash.store.database import Database
from aradash.store.errors import StoreError, StoreProblem
from aradash.store.segments import IndexCache
from aradash.store.texts import SavedText, load_document, saved_text
from aradash.text import Document


class Collection:
    """Opening reads only the list of texts. It holds no connection, so threads may share it."""

    def __init__(self, database: Database, name: str, revision: str, rows: list[tuple]) -> None:
        self.name = name
        self.revision = revision
        """Changes with every write, and never repeats."""
        self._database = database
        self._segments: dict[str, list[str]] = defaultdict(list)
        self._by_digest: dict[str, list[list]] = defaultdict(list)
        self._ids: dict[str, None] = {}
        for segment, digest, *entry in rows:
            self._ids[entry[0]] = None
            self._segments[segment].append(entry[0])
            self._by_digest[digest].append(entry)

    @property
    def size(self) -> int:
        """How many texts it holds."""
        return len(self._ids)

    @cached_property
    def indexes(self) -> tuple[SourceIndex, ...]:
        """For `find_matches`. Loaded on first use, and rebuilt if missing, stale or damaged."""
        cache = IndexCache(self._database)
        return tuple(cache.get(segment, text_ids) for segment, text_ids in self._segments.items())

    def __contains__(self, source_id: object) -> bool:
        return source_id in self._ids

    def document(self, source_id: str) -> Document:
        """KeyError for an id that was not in the collection; StoreError for a text deleted since."""
        if source_id not in self:
            raise KeyError(source_id)
        with self._database.reading() as connection:
            return self._load(connection, source_id)

    def documents(self) -> list[Document]:
        """Every text, in the order of saving."""
        with self._database.reading() as connection:
            return [self._load(connection, text_id) for text_id in self._ids]

    def identical(self, document: Document) -> list[SavedText]:
        """The saved texts with the same words, oldest first. A saved text is not its own twin."""
        entries = self._by_digest.get(document.content_digest, ())
        return [saved_text(*entry) for entry in entries if entry[0] != document.id]

    def _load(self, connection: sqlite3.Connection, text_id: str) -> Document:
        if document := load_document(connection, text_id):
            return document
        raise StoreError(StoreProblem.TEXT_REMOVED, name=self.name)
