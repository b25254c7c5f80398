"""The user's collections."""

import os
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

from aradash.matching.index import SourceIndex
from aradash.store.collection import Collection
from aradash.store.database import Database, readable
from aradash.store.errors import StoreError, StoreProblem
from aradash.store.segments import IndexCache, batches, merge_small, new_segment, reassign
from aradash.store.texts import LISTED_COLUMNS, SEARCHABLE, NewText, SavedText, own_copy, saved_text, storable
from aradash.text import Document, Progress, no_progress
from aradash.text.tokens import tokenise

LONGEST_NAME = 200
_HAS_CONTENTS = "EXISTS (SELECT 1 FROM contents WHERE id = t.id)"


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


class Library:
    """Every method may raise StoreError. A change is made whole or not at all; only `add` creates files."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = home_folder(folder)
        self._database = Database(self.folder)
        self._cache = IndexCache(self._database)

    def collections(self) -> list[CollectionSummary]:
        """In the order of their names."""
        query = """SELECT c.name, count(t.rowid), CAST(total(t.words) AS INTEGER), c.revision
            FROM collections c LEFT JOIN texts t ON t.collection = c.id
            GROUP BY c.id ORDER BY c.name COLLATE NOCASE"""
        with self._database.reading() as connection:
            return [
                CollectionSummary(readable(name), size, words, readable(revision))
                for name, size, words, revision in connection.execute(query)
            ]

    def open(self, name: str) -> Collection:
        query = f"SELECT {LISTED_COLUMNS}, {_HAS_CONTENTS} FROM texts t WHERE collection = ? ORDER BY rowid"
        with self._database.reading() as connection:
            collection, revision = _find(connection, name)
            texts = list(map(saved_text, connection.execute(query, (collection,))))
        return Collection(self._database, tidy_name(name), revision, texts)

    def texts(self, name: str, query: str = "", limit: int | None = None) -> list[SavedText]:
        """The texts whose name or content holds `query` in any spelling, newest first.

        A text that is too damaged to be searched is always among them, marked as damaged.
        """
        search = f"""SELECT instr(name, :typed) OR :folded != '' AND (
                instr(folded_name, :folded) OR instr(folded, :folded)
            ), {LISTED_COLUMNS}, CASE :folded WHEN '' THEN {_HAS_CONTENTS} ELSE {SEARCHABLE} END
            FROM texts t LEFT JOIN contents USING (id) WHERE collection = :collection ORDER BY t.rowid DESC"""
        values = {"typed": tidy_name(query), "folded": tokenise(query).folded}
        with self._database.reading() as connection:
            rows = connection.execute(search, {"collection": _find(connection, name)[0], **values})
            with closing(rows):
                texts = ((found, saved_text(row)) for found, *row in rows)
                return list(islice((text for found, text in texts if found or text.damaged), limit))

    def add(self, name: str, documents: Iterable[Document], *, progress: Progress = no_progress) -> Added:
        """Creates the collection if need be. If `progress` raises, nothing is saved."""
        name, offered = valid_name(name), list(documents)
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
            (new_segment(), list(map(NewText.of, batch)), SourceIndex.build(batch))
            for batch in batches(fresh())
        ]
        progress(1)
        with self._database.writing(create=True) as connection:
            insert = "INSERT INTO collections (name, revision) VALUES (?, ?) ON CONFLICT DO NOTHING"
            connection.execute(insert, (name, uuid4().hex))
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
        new_name = valid_name(new_name)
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
            self._sweep(connection)
        self._database.compact()

    def remove_texts(self, name: str, ids: Iterable[str]) -> int:
        """Delete texts from the disk. Returns how many of them the collection had."""
        with self._database.writing() as connection:
            collection = _find(connection, name)[0]
            # By row, since a damaged text's id may match nothing.
            query = "SELECT rowid, id, segment FROM texts WHERE collection = ?"
            rows, wanted = connection.execute(query, (collection,)), set(ids)
            doomed = {row: segment for row, text_id, segment in rows if readable(text_id) in wanted}
            if not doomed:
                return 0
            connection.executemany("DELETE FROM texts WHERE rowid = ?", [(row,) for row in doomed])
            changed = [reassign(connection, [segment]) for segment in set(doomed.values())]
            _revise(connection, collection)
            self._sweep(connection)
        self._database.compact()
        self._cache.build(changed)
        return len(doomed)

    def export(self, name: str) -> bytes:
        """A zip with each text as it was read, in a UTF-8 file."""
        return self.open(name).export()

    def _sweep(self, connection: sqlite3.Connection) -> None:
        """Before a deletion is committed, so that no crash leaves a trace of its texts behind."""
        # Damage to an id parts a text from its contents, which the deletion then does not reach.
        connection.execute("DELETE FROM contents WHERE id NOT IN (SELECT id FROM texts WHERE id NOT NULL)")
        self._cache.sweep(connection)


def home_folder(folder: Path | str | None = None) -> Path:
    chosen = folder or os.environ.get("ARADASH_HOME") or user_data_path("aradash", appauthor=False)
    return Path(chosen).expanduser().absolute()


def tidy_name(name: str) -> str:
    """Names that look the same are the same: «أ» in one character or two, and any spacing."""
    return " ".join(unicodedata.normalize("NFC", storable(name)).split())


def valid_name(name: str) -> str:
    name = tidy_name(name)
    visible = any(unicodedata.category(character)[0] in "LNPS" for character in name)
    if not visible or len(name) > LONGEST_NAME:
        raise StoreError(StoreProblem.BAD_NAME, limit=LONGEST_NAME)
    return name


def _find(connection: sqlite3.Connection, name: str) -> tuple[int, str]:
    """The collection's id and revision."""
    for collection, saved_name, revision in connection.execute("SELECT * FROM collections").fetchall():
        if tidy_name(readable(saved_name)) == tidy_name(name):
            return collection, readable(revision)
    raise StoreError(StoreProblem.NOT_FOUND, name=tidy_name(name))


def _revise(connection: sqlite3.Connection, collection: int) -> None:
    connection.execute("UPDATE collections SET revision = ? WHERE id = ?", (uuid4().hex, collection))
