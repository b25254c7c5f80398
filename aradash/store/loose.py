"""The texts that a collection keeps in the library's own database, with a full index."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from itertools import islice
from typing import Any

from aradash.store.database import Database, readable
from aradash.store.holder import Holder
from aradash.store.segments import IndexCache, reassign
from aradash.store.texts import LISTED_COLUMNS, SEARCHABLE, SavedText, load_documents, remains, saved_text
from aradash.text import Document
from aradash.text.tokens import tokenise

_HAS_CONTENTS = "EXISTS (SELECT 1 FROM contents WHERE id = t.id)"


class LooseTexts(Holder):
    def __init__(self, database: Database, connection: sqlite3.Connection, collection: int) -> None:
        query = f"""SELECT {LISTED_COLUMNS}, {_HAS_CONTENTS}
            FROM texts t LEFT JOIN details USING (id) WHERE collection = ? ORDER BY t.rowid"""
        texts = list(map(saved_text, connection.execute(query, (collection,))))
        super().__init__(len(texts))
        self._database = database
        self._texts = {text.id: text for text in texts}
        self.damaged = {text.id: text.name for text in texts if text.damaged}
        self._by_digest: dict[str, list[SavedText]] = defaultdict(list)
        for text in texts:
            self._by_digest[text.digest].append(text)

    def listed(self) -> Iterator[SavedText]:
        return iter(self._texts.values())

    def find(self, ids: Iterable[str]) -> list[SavedText]:
        return [self._texts[text_id] for text_id in ids if text_id in self._texts]

    def twins(self, digests: Iterable[str]) -> list[SavedText]:
        return [text for digest in digests for text in self._by_digest.get(digest, ())]

    def load(self, ids: Iterable[str]) -> Iterator[Document]:
        with self._database.reading() as connection:
            yield from load_documents(connection, self._sound(ids), self._note_damage)

    def remains(self, text_id: str) -> str:
        with self._database.reading() as connection:
            return remains(connection, text_id)

    def indexes(self, kind: Any) -> tuple[Any, ...]:
        indexes, loaded = {}, self._indexes.get(kind, {})
        for segment, text_ids in self._segments().items():
            index = loaded.get(tuple(text_ids))
            if index is None:
                index = IndexCache(self._database, kind).get(segment, text_ids, self._note_damage)
            indexes[tuple(self._sound(text_ids))] = index
        self._indexes[kind] = indexes
        return tuple(indexes.values())

    def _note_damage(self, text_id: str) -> None:
        self.damaged[text_id] = self._texts[text_id].name

    def _segments(self) -> dict[str, list[str]]:
        segments = defaultdict(list)
        for text_id in self._sound(self._texts):
            segments[self._texts[text_id].segment].append(text_id)
        return segments

    def _sound(self, ids: Iterable[str]) -> list[str]:
        return [text_id for text_id in ids if text_id in self._texts and text_id not in self.damaged]


def search_loose(
    connection: sqlite3.Connection, collection: int, query: str, limit: int | None
) -> list[SavedText]:
    """Newest first. A text that is too damaged to be searched is always among them."""
    search = f"""SELECT instr(name, :typed) OR :folded != '' AND (
            instr(folded_name, :folded) OR instr(folded, :folded)
        ), {LISTED_COLUMNS}, CASE :folded WHEN '' THEN {_HAS_CONTENTS} ELSE {SEARCHABLE} END
        FROM texts t LEFT JOIN contents USING (id) LEFT JOIN details USING (id)
        WHERE collection = :collection ORDER BY t.rowid DESC"""
    values = {"collection": collection, "typed": query, "folded": tokenise(query).folded}
    with closing(connection.execute(search, values)) as rows:
        texts = ((found, saved_text(row)) for found, *row in rows)
        return list(islice((text for found, text in texts if found or text.damaged), limit))


def label_loose(
    connection: sqlite3.Connection, collection: int, ids: set[str] | None, labels: Mapping[str, str]
) -> int:
    rows = connection.execute("SELECT id FROM texts WHERE collection = ?", (collection,))
    chosen = [(each,) for (each,) in rows if isinstance(each, str) and (ids is None or each in ids)]
    connection.executemany("INSERT OR IGNORE INTO details (id) VALUES (?)", chosen)
    for column, value in labels.items():
        connection.executemany(f"UPDATE details SET {column} = ? WHERE id = ?", [(value, *r) for r in chosen])
    return len(chosen)


def delete_loose(
    connection: sqlite3.Connection, collection: int, ids: set[str]
) -> tuple[list[str], list[str]]:
    """The ids that were there, and the new segments of the texts that shared theirs."""
    # By row, since a damaged text's id may match nothing.
    rows = connection.execute("SELECT rowid, id, segment FROM texts WHERE collection = ?", (collection,))
    doomed = [(row, readable(text_id), segment) for row, text_id, segment in rows if readable(text_id) in ids]
    connection.executemany("DELETE FROM texts WHERE rowid = ?", [(row,) for row, _, _ in doomed])
    segments = {segment for _, _, segment in doomed}
    return [text_id for _, text_id, _ in doomed], [reassign(connection, [segment]) for segment in segments]


def sweep_loose(database: Database, connection: sqlite3.Connection) -> None:
    """Before a deletion is committed, so that no crash leaves a trace of its texts behind."""
    # Damage to an id parts a text from its contents, which the deletion then does not reach.
    for table in ("contents", "details"):
        connection.execute(f"DELETE FROM {table} WHERE id NOT IN (SELECT id FROM texts WHERE id NOT NULL)")
    IndexCache(database).sweep(connection)
