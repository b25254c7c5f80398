"""The user's collections."""

import os
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sized
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from uuid import uuid4

from platformdirs import user_data_path

from aradash.matching.index import SourceIndex
from aradash.store.collection import Collection
from aradash.store.database import Database, readable
from aradash.store.errors import StoreError, StoreProblem
from aradash.store.loose import LooseTexts, search_loose
from aradash.store.segments import IndexCache, batches, merge_small, new_segment, reassign
from aradash.store.texts import Dated, NewText, SavedText, own_copy, storable
from aradash.store.volume import LONGEST_NAME, Volume
from aradash.store.volume_file import VolumeFile
from aradash.store.volume_search import search_volumes
from aradash.text import Document, Progress, no_progress
from aradash.text.document import NO_LABELS, Labels

_NAMES = "SELECT name FROM collections"


@dataclass(frozen=True)
class CollectionSummary:
    name: str
    size: int
    """How many texts it holds."""
    words: int
    revision: str
    archive: str = ""
    """The path of the file that it is read from, if it is a link to one."""
    problem: StoreError | None = None
    """Why that file cannot be read now."""


@dataclass(frozen=True)
class Added:
    added: int
    already_there: int
    """Texts that the collection had, with the same name and the same words."""
    empty: int
    """Texts without a word, which are not saved."""
    damaged: tuple[str, ...] = ()
    """The names of an archive's texts that could not be read."""


class Library:
    """Every method may raise StoreError. A change is made whole or not at all; reading creates no file."""

    def __init__(self, folder: Path | str | None = None) -> None:
        self.folder = home_folder(folder)
        self._database = Database(self.folder)
        self._cache = IndexCache(self._database)

    def collections(self) -> list[CollectionSummary]:
        """In the order of their names."""
        query = """SELECT c.id, c.name, count(t.rowid), CAST(total(t.words) AS INTEGER), c.revision
            FROM collections c LEFT JOIN texts t ON t.collection = c.id
            GROUP BY c.id ORDER BY c.name COLLATE NOCASE"""
        with self._database.reading() as connection:
            found = [
                CollectionSummary(readable(name), size, words, readable(revision), _link(connection, row))
                for row, name, size, words, revision in connection.execute(query).fetchall()
            ]
        return [_of_link(each) if each.archive else each for each in found]

    def open(self, name: str) -> Collection:
        with self._database.reading() as connection:
            collection, revision = _find(connection, name)
            archive, loose = _link(connection, collection), LooseTexts(self._database, connection, collection)
        if archive:
            return Collection.of_archive(archive, tidy_name(name))
        return Collection(tidy_name(name), revision, [loose])

    def texts(self, name: str, query: str = "", limit: int | None = None) -> list[SavedText]:
        """The texts whose name or content holds `query` in any spelling, newest first.

        A text that is too damaged to be searched is always among them, marked as damaged.
        """
        with self._database.reading() as connection:
            collection, query = _find(connection, name)[0], tidy_name(query)
            archive, found = _link(connection, collection), search_loose(connection, collection, query, limit)
        return list(islice(search_volumes([_archive(archive)], query), limit)) if archive else found

    def add(
        self,
        name: str,
        documents: Iterable[Document],
        *,
        labels: Labels = NO_LABELS,
        progress: Progress = no_progress,
    ) -> Added:
        """Creates the collection if need be. If `progress` raises, nothing is saved."""
        now, total = datetime.now(UTC), len(documents) if isinstance(documents, Sized) else 0

        def dated() -> Iterator[Dated]:
            for number, document in enumerate(documents):
                progress(number / total if total else 0)
                yield Dated(document, now)

        return self._add(name, dated(), labels, progress)

    def import_archive(
        self, path: Path, name: str = "", *, labels: Labels = NO_LABELS, progress: Progress = no_progress
    ) -> tuple[str, Added]:
        """Merge an exported file into a collection: by default the one of its own name, which is returned.

        Only its texts, layouts, dates and labels are taken. Ids, counts and the index are made anew.
        """
        archive = Collection.of_archive(path, name)
        added = self._add(archive.name, archive.dated(progress), labels, progress)
        return tidy_name(archive.name), replace(added, damaged=archive.damaged)

    def link(self, path: Path, name: str = "") -> str:
        """List an exported file among the collections, to be read where it lies. Returns its name here."""
        name = valid_name(Collection.of_archive(path, name).name)
        with self._database.writing(create=True) as connection:
            if not _create(connection, name):
                raise StoreError(StoreProblem.NAME_TAKEN, name=name)
            row = _find(connection, name)[0], storable(str(Path(path).absolute()))
            connection.execute("INSERT INTO links VALUES (?, ?)", row)
        return name

    def label(self, name: str, ids: Iterable[str] | None = None, **labels: str) -> int:
        """Set the `course`, `year` or `lecturer` of some texts, or of all. Returns how many there were."""
        tidy = _valid_labels(Labels(**labels))
        with self._database.writing() as connection:
            collection = _own(connection, name)
            rows = connection.execute(
                "SELECT id FROM texts WHERE collection = ? AND id NOT NULL", (collection,)
            )
            wanted = None if ids is None else set(ids)
            chosen = [row for row in rows if isinstance(row[0], str) and (wanted is None or row[0] in wanted)]
            connection.executemany("INSERT OR IGNORE INTO details (id) VALUES (?)", chosen)
            for column in labels:
                values = [(getattr(tidy, column), text_id) for (text_id,) in chosen]
                connection.executemany(f"UPDATE details SET {column} = ? WHERE id = ?", values)
            _revise(connection, collection)
        return len(chosen)

    def _add(self, name: str, texts: Iterable[Dated], labels: Labels, progress: Progress) -> Added:
        name, labels = valid_name(name), _valid_labels(labels)
        known, offered, empty = set(), 0, 0
        with self._database.reading() as connection:
            if name in (tidy_name(readable(each)) for (each,) in connection.execute(_NAMES).fetchall()):
                query = "SELECT digest, name FROM texts WHERE collection = ?"
                known = set(connection.execute(query, (_own(connection, name),)))

        def fresh() -> Iterator[Dated]:
            nonlocal offered, empty
            for original, saved in texts:
                offered += 1
                document = own_copy(original, labels)
                if not len(document.tokens):
                    empty += 1
                elif (key := (document.content_digest, document.name)) not in known:
                    known.add(key)
                    yield Dated(document, saved)

        # The slow work comes before the lock, so that other readers and writers hardly wait.
        prepared = [
            (new_segment(), list(map(NewText.of, batch)), SourceIndex.build(text.document for text in batch))
            for batch in batches(fresh())
        ]
        progress(1)
        with self._database.writing(create=True) as connection:
            _create(connection, name)
            collection = _own(connection, name)
            added = sum(
                text.insert(connection, collection, segment) for segment, new, _ in prepared for text in new
            )
            merged = merge_small(connection, collection)
            if added:
                _revise(connection, collection)
        for segment, new, index in prepared:
            self._cache.keep(segment, [text.document.id for text in new], index)
        self._cache.build(merged)
        return Added(added, offered - added - empty, empty)

    def rename(self, name: str, new_name: str) -> None:
        new_name = valid_name(new_name)
        with self._database.writing() as connection:
            collection = _find(connection, name)[0]
            update = "UPDATE OR IGNORE collections SET name = ? WHERE id = ?"
            if not connection.execute(update, (new_name, collection)).rowcount:
                raise StoreError(StoreProblem.NAME_TAKEN, name=new_name)
            _revise(connection, collection)

    def remove(self, name: str) -> None:
        """Delete the collection and its texts from the disk. A linked archive is only forgotten."""
        with self._database.writing() as connection:
            connection.execute("DELETE FROM collections WHERE id = ?", (_find(connection, name)[0],))
            self._sweep(connection)
        self._database.compact()

    def remove_texts(self, name: str, ids: Iterable[str]) -> int:
        """Delete texts from the disk. Returns how many of them the collection had."""
        with self._database.writing() as connection:
            collection = _own(connection, name)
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
        for table in ("contents", "details"):
            connection.execute(
                f"DELETE FROM {table} WHERE id NOT IN (SELECT id FROM texts WHERE id NOT NULL)"
            )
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


def _valid_labels(labels: Labels) -> Labels:
    labels = Labels(*map(tidy_name, labels))
    if max(map(len, labels)) > LONGEST_NAME:
        raise StoreError(StoreProblem.BAD_LABEL, limit=LONGEST_NAME)
    return labels


def _create(connection: sqlite3.Connection, name: str) -> bool:
    """False if it was there."""
    insert = "INSERT INTO collections (name, revision) VALUES (?, ?) ON CONFLICT DO NOTHING"
    return bool(connection.execute(insert, (name, uuid4().hex)).rowcount)


def _own(connection: sqlite3.Connection, name: str) -> int:
    """The id of a collection whose texts may be changed."""
    collection = _find(connection, name)[0]
    if _link(connection, collection):
        raise StoreError(StoreProblem.READ_ONLY, name=tidy_name(name))
    return collection


def _link(connection: sqlite3.Connection, collection: int) -> str:
    row = connection.execute("SELECT path FROM links WHERE collection = ?", (collection,)).fetchone()
    return readable(row[0]) if row else ""


def _archive(path: str) -> Volume:
    return Volume(VolumeFile(Path(path), foreign=True))


def _of_link(link: CollectionSummary) -> CollectionSummary:
    try:
        summary = _archive(link.archive).summary
    except StoreError as error:
        return replace(link, problem=error)
    return replace(link, size=summary.size, words=summary.words, revision=summary.revision)


def _revise(connection: sqlite3.Connection, collection: int) -> None:
    connection.execute("UPDATE collections SET revision = ? WHERE id = ?", (uuid4().hex, collection))
