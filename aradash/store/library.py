"""The user's collections."""

import os
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from platformdirs import user_data_path

from aradash.matching.index import SourceIndex
from aradash.store.archive import zip_texts
from aradash.store.collection import Collection
from aradash.store.database import Database
from aradash.store.errors import StoreError, StoreProblem
from aradash.store.segments import IndexCache, batches, merge_small, new_segment, reassign
from aradash.store.texts import NewText, SavedText, load_document, own_copy, saved_text, storable
from aradash.text import Document, Progress, no_progress
from aradash.text.tokens import tokenise

LONGEST_NAME = 200


@dataclass(frozen=True)
class CollectionSummary:
    name: str
    size: int
    """How many texts it holds."""
    words: int
    revision: str


@dataclass(frozen=True)
class Added:
    added: int
    already_there: int
    """Texts that the collection had, with the same name and the same words."""
    empty: int
    """Texts without a word, which are not saved."""


class _Prepared(NamedTuple):
    segment: str
    texts: list[NewText]
    source_index: SourceIndex


class Library:
    """Every method may raise StoreError. A change is made whole or not at all; only `add` creates files."""

    def __init__(self, folder: Path | str | None = None) -> None:
        chosen = folder or os.environ.get("ARADASH_HOME") or user_data_path("aradash", appauthor=False)
        self.folder = Path(chosen).expanduser().absolute()
        self._database = Database(self.folder)
        self._cache = IndexCache(self._database)

    def collections(self) -> list[CollectionSummary]:
        """In the order of their names."""
        query = """SELECT c.name, count(t.id), coalesce(sum(t.words), 0), c.revision
            FROM collections c LEFT JOIN texts t ON t.collection = c.id
            GROUP BY c.id ORDER BY c.name COLLATE NOCASE"""
        with self._database.reading() as connection:
            return [CollectionSummary(*row) for row in connection.execute(query)]

    def open(self, name: str) -> Collection:
        query = (
            "SELECT segment, digest, id, name, saved, words FROM texts WHERE collection = ? ORDER BY rowid"
        )
        with self._database.reading() as connection:
            collection, revision = _find(connection, name)
            rows = connection.execute(query, (collection,)).fetchall()
        return Collection(self._database, tidy_name(name), revision, rows)

    def texts(self, name: str, query: str = "", limit: int | None = None) -> list[SavedText]:
        """The texts whose name or content holds `query` in any spelling, newest first."""
        search = """SELECT id, name, saved, words FROM texts t
            WHERE collection = :collection AND (instr(name, :typed) OR :folded != '' AND (
                instr(folded_name, :folded) OR (SELECT instr(folded, :folded) FROM contents WHERE id = t.id)
            )) ORDER BY rowid DESC LIMIT :limit"""
        values = {
            "typed": tidy_name(query),
            "folded": tokenise(query).folded,
            "limit": -1 if limit is None else limit,
        }
        with self._database.reading() as connection:
            rows = connection.execute(search, {"collection": _find(connection, name)[0], **values})
            return [saved_text(*row) for row in rows]

    def add(self, name: str, documents: Iterable[Document], *, progress: Progress = no_progress) -> Added:
        """Creates the collection if need be. If `progress` raises, nothing is saved."""
        name, offered = _valid(name), list(documents)
        query = "SELECT digest, t.name FROM texts t JOIN collections c ON c.id = collection WHERE c.name = ?"
        with self._database.reading() as connection:
            known = set(connection.execute(query, (name,)))
        empty = 0

        def fresh() -> Iterator[Document]:
            nonlocal empty
            for number, document in enumerate(map(own_copy, offered)):
                progress(number / len(offered))
                if not len(document.tokens):
                    empty += 1
                elif (key := (document.content_digest, document.name)) not in known:
                    known.add(key)
                    yield document

        # The slow work comes before the lock, so that other readers and writers hardly wait.
        prepared = [
            _Prepared(new_segment(), list(map(NewText.of, batch)), SourceIndex.build(batch))
            for batch in batches(fresh())
        ]
        progress(1)
        with self._database.writing(create=True) as connection:
            row = name, uuid4().hex
            connection.execute(
                "INSERT INTO collections (name, revision) VALUES (?, ?) ON CONFLICT DO NOTHING", row
            )
            collection = _find(connection, name)[0]
            added = sum(
                text.insert(connection, collection, segment)
                for segment, texts, _ in prepared
                for text in texts
            )
            merged = merge_small(connection, collection)
            if added:
                _revise(connection, collection)
        for segment, texts, index in prepared:
            self._cache.keep(segment, [text.document.id for text in texts], index)
        self._cache.build(merged)
        return Added(added, len(offered) - added - empty, empty)

    def rename(self, name: str, new_name: str) -> None:
        new_name = _valid(new_name)
        with self._database.writing() as connection:
            collection = _find(connection, name)[0]
            update = "UPDATE OR IGNORE collections SET name = ? WHERE id = ?"
            if not connection.execute(update, (new_name, collection)).rowcount:
                raise StoreError(StoreProblem.NAME_TAKEN, name=new_name)
            _revise(connection, collection)

    def remove(self, name: str) -> None:
        """Delete the collection, its texts and its index from the disk."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM collections WHERE id = ?", (_find(connection, name)[0],))
            # Before the commit, so that no crash leaves the index of a deleted text behind.
            self._cache.sweep(connection)
        self._database.compact()

    def remove_texts(self, name: str, ids: Iterable[str]) -> int:
        """Delete texts from the disk. Returns how many of them the collection had."""
        with self._database.writing() as connection:
            collection = _find(connection, name)[0]
            segment_of = dict(
                connection.execute("SELECT id, segment FROM texts WHERE collection = ?", (collection,))
            )
            doomed = segment_of.keys() & ids
            if not doomed:
                return 0
            connection.executemany("DELETE FROM texts WHERE id = ?", [(text_id,) for text_id in doomed])
            changed = [reassign(connection, [segment]) for segment in {segment_of[each] for each in doomed}]
            _revise(connection, collection)
            self._cache.sweep(connection)
        self._database.compact()
        self._cache.build(changed)
        return len(doomed)

    def export(self, name: str) -> bytes:
        """A zip with each text as it was read, in a UTF-8 file."""
        with self._database.reading() as connection:
            query = "SELECT id FROM texts WHERE collection = ? ORDER BY rowid"
            rows = connection.execute(query, (_find(connection, name)[0],))
            return zip_texts(filter(None, (load_document(connection, text_id) for (text_id,) in rows)))


def tidy_name(name: str) -> str:
    """Names that look the same are the same: «أ» in one character or two, and any spacing."""
    return " ".join(unicodedata.normalize("NFC", storable(name)).split())


def _valid(name: str) -> str:
    name = tidy_name(name)
    visible = any(unicodedata.category(character)[0] in "LNPS" for character in name)
    if not visible or len(name) > LONGEST_NAME:
        raise StoreError(StoreProblem.BAD_NAME, limit=LONGEST_NAME)
    return name


def _find(connection: sqlite3.Connection, name: str) -> tuple[int, str]:
    """The collection's id and revision."""
    if row := connection.execute(
        "SELECT id, revision FROM collections WHERE name = ?", (tidy_name(name),)
    ).fetchone():
        return row
    raise StoreError(StoreProblem.NOT_FOUND, name=tidy_name(name))


def _revise(connection: sqlite3.Connection, collection: int) -> None:
    connection.execute("UPDATE collections SET revision = ? WHERE id = ?", (uuid4().hex, collection))
