"""Reading a volume's texts. No value in it is trusted, and nothing is read before it is needed."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from threading import Lock
from typing import Any, NamedTuple, TypeVar

from aradash.matching.sieve import Keys
from aradash.store import pages
from aradash.store.database import readable
from aradash.store.errors import StoreError
from aradash.store.holder import Holder
from aradash.store.texts import LABEL_COLUMNS, SavedText, details_of, read_layout, saved_text
from aradash.store.volume_file import MOST_CHARACTERS, VolumeFile, uncompressed
from aradash.text import Document, Progress, no_progress

T = TypeVar("T")

FULLY_INDEXED_WORDS = 2_500_000
"""Fewer words than this have the matchers' own indexes, which are several times the size of the sieve's."""
LONGEST_NAME = 200
"""Of a collection, and of a label."""
_LONGEST_TEXT_NAME = 4096
_LISTED = f"id, name, saved, words, 'volume', digest, folded_name, checksum, {LABEL_COLUMNS}"
_SEEMS_SOUND = f"""typeof(blocks) = 'integer' AND typeof(characters) = 'integer'
    AND number >= 0 AND number + blocks < 1 << 32
    AND blocks BETWEEN 1 AND characters AND characters <= {MOST_CHARACTERS}
    AND length(id) = 32 AND id NOT GLOB '*[^0-9a-f]*' AND length(name) <= {_LONGEST_TEXT_NAME}
    AND max(length(course), length(year), length(lecturer)) <= {LONGEST_NAME}"""
_LISTED_AT_ONCE = 1000
# Prose takes half a byte for each character, and one word said over and over a fiftieth.
_MOST_CHARACTERS_PER_BYTE = 50
_sharing_a_connection = Lock()


class Summary(NamedTuple):
    name: str
    revision: str
    size: int
    words: int


class Row(NamedTuple):
    """A text, and the numbers of its blocks."""

    text: SavedText
    blocks: range
    characters: int

    def around(self, block: int, margin: int) -> range:
        return range(max(block - margin, self.blocks.start), min(block + margin + 1, self.blocks.stop))


class Volume(Holder):
    def __init__(self, file: VolumeFile) -> None:
        self.file = file
        with file.transaction() as connection:
            self.summary = self._read_summary(connection)
        super().__init__(self.summary.size)

    @property
    def is_sieved(self) -> bool:
        """A small archive is compared in full, as a small collection is."""
        return not self.file.foreign or self.summary.words >= FULLY_INDEXED_WORDS

    def has_shrunk(self) -> bool:
        with self.file.transaction() as connection:
            return self._read_summary(connection).size < self.summary.size

    def listed(self, *, newest_first: bool = False) -> Iterator[SavedText]:
        return (row.text for row in self.every_row(newest_first=newest_first))

    def every_row(self, *, newest_first: bool = False) -> Iterator[Row]:
        beyond, order, last = ("<", "DESC", 2**62) if newest_first else (">", "ASC", -1)
        while True:
            with self.file.transaction() as connection:
                clause = f"number {beyond} ? ORDER BY number {order} LIMIT {_LISTED_AT_ONCE}"
                rows = self.rows(connection, clause, last)
            # A file with its rows out of order must not keep us here for ever.
            if not rows or (rows[-1].blocks.start >= last if newest_first else rows[-1].blocks.start <= last):
                return
            yield from rows
            last = rows[-1].blocks.start

    def find(self, ids: Iterable[str]) -> list[SavedText]:
        return [row.text for row in self.rows_of(ids)]

    def rows_of(self, ids: Iterable[str]) -> list[Row]:
        with self.file.transaction() as connection:
            return self.rows_with(connection, "id", ids)

    def blocks_of(self, ids: Iterable[str]) -> list[range]:
        return [row.blocks for row in self.rows_of(ids)]

    def twins(self, digests: Iterable[str]) -> list[SavedText]:
        with self.file.transaction() as connection:
            return [row.text for row in self.rows_with(connection, "digest", digests)]

    def load(self, ids: Iterable[str]) -> Iterator[Document]:
        with self.file.transaction() as connection:
            for row in self.rows_with(connection, "id", ids):
                if document := self.document(connection, row):
                    yield document

    def remains(self, text_id: str) -> str:
        with self.file.transaction() as connection:
            rows = self.rows_with(connection, "id", [text_id])
            blocks = _blocks(connection, rows[0].blocks) if rows else ()
            return "\n".join(text for _, text in blocks if text)

    def indexes(self, kind: Any) -> tuple[Any, ...]:
        """A small archive's are built in memory, since nothing may be written."""
        if self.is_sieved:
            return ()
        if kind not in self._indexes:
            self.refuse_a_bomb()
            self._indexes[kind] = kind.build(self.load([text.id for text in self.listed()]))
        return (self._indexes[kind],)

    def prepare_index(self, progress: Progress = no_progress) -> None:
        """Rebuild the sieve's index now if it is stale, as it is after some upgrades."""
        with self.file.transaction() as connection:
            current = pages.is_current(connection)
        if not current and "rebuilt" not in self._indexes:
            self._rebuild_index(progress)

    def ask_index(self, question: Callable[[sqlite3.Connection, Keys], T], keys: Keys) -> T:
        """An index that turns out to be bad is rebuilt from the texts."""
        with suppress(pages.BadIndexError):
            return self._answer(question, keys)
        self._rebuild_index(no_progress)
        return self._answer(question, keys)

    def _answer(self, question: Callable[[sqlite3.Connection, Keys], T], keys: Keys) -> T:
        if "rebuilt" in self._indexes:
            with _sharing_a_connection:
                return question(self._indexes["rebuilt"], keys)
        with self.file.transaction() as connection:
            return question(connection, keys)

    def _rebuild_index(self, progress: Progress) -> None:
        """In a temporary file, which then replaces the volume's own index if it can.

        An index that leaves out a damaged text is not kept, or no later check would name that text.
        """
        self.refuse_a_bomb()
        with self.file.transaction() as connection:
            size, rebuilt = self._read_summary(connection).size, self.file.scratch()
            self._write_index(connection, rebuilt, progress)
        kept = False
        if not self.file.foreign and not self.damaged:
            with suppress(StoreError):
                with self.file.transaction(writing=True) as connection:
                    # A text that was deleted meanwhile must leave no entry.
                    if unchanged := self._read_summary(connection).size == size:
                        pages.copy(rebuilt, connection)
                kept = unchanged
        if kept:
            rebuilt.close()
        else:
            self._indexes["rebuilt"] = rebuilt

    def _write_index(
        self, source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress
    ) -> None:
        index, query = pages.PageWriter(target), "SELECT start FROM blocks WHERE number BETWEEN ? AND ?"
        for done, (number,) in enumerate(source.execute("SELECT number FROM texts ORDER BY number")):
            progress(min(done / max(self.summary.size, 1), 1))
            row = self.row_at(source, number)
            if row and (document := self.document(source, row)):
                starts = [start for (start,) in source.execute(query, (number, row.blocks[-1]))]
                index.add(document.typed_tokens, number, starts)
        index.finish()

    def row_at(self, connection: sqlite3.Connection, block: int) -> Row | None:
        """The text that a block belongs to, unless it has been deleted."""
        rows = self.rows(connection, "number <= ? ORDER BY number DESC LIMIT 1", block)
        return rows[0] if rows and block in rows[0].blocks else None

    def rows(self, connection: sqlite3.Connection, condition: str, *values: object) -> list[Row]:
        query = f"SELECT number, blocks, characters, {_LISTED}, {_SEEMS_SOUND} FROM texts WHERE {condition}"
        rows = []
        for number, blocks, characters, *listed in connection.execute(query, values):
            text = saved_text(listed)
            if text.damaged:
                self.damaged[text.id] = text.name[:_LONGEST_TEXT_NAME]
            rows.append(Row(text, range(number, number + (blocks if listed[-1] else 1)), characters))
        return rows

    def rows_with(self, connection: sqlite3.Connection, column: str, values: Iterable[object]) -> list[Row]:
        condition = f"{column} IN (SELECT value FROM json_each(?)) ORDER BY number"
        return self.rows(connection, condition, json.dumps(list(values)))

    def document(self, connection: sqlite3.Connection, row: Row) -> Document | None:
        """None if it is damaged."""
        fields, piece = self.fields(connection, row), self.piece(connection, row, row.blocks)
        if fields is None or piece is None:
            return None
        return Document(row.text.name, piece[1], id=row.text.id, **fields)

    def fields(self, connection: sqlite3.Connection, row: Row) -> dict[str, Any] | None:
        """All that a document has beside its id, name and text. None if it is damaged."""
        if row.text.id in self.damaged:
            return None
        query = f"SELECT layout, checksum, url, {LABEL_COLUMNS} FROM texts WHERE number = ?"
        layout, checksum, *details = connection.execute(query, (row.blocks.start,)).fetchone()
        fields = read_layout(layout, row.characters)
        if fields is None:
            return self._note_damage(row)
        return fields | details_of(*details) | {"checksum": checksum}

    def piece(self, connection: sqlite3.Connection, row: Row, blocks: range) -> tuple[int, str] | None:
        """Where some consecutive blocks begin in their text, and what they hold. None if they are damaged."""
        if row.text.id in self.damaged:
            return None
        first, end, pieces = 0, 0, list[str]()
        for start, text in _blocks(connection, blocks):
            if not pieces and blocks.start > row.blocks.start and isinstance(start, int):
                first = end = max(start, 0)
            if text is None or start != end or end + len(text) > row.characters:
                return self._note_damage(row)
            pieces.append(text)
            end += len(text)
        if len(pieces) < len(blocks) or (blocks.stop == row.blocks.stop and end < row.characters):
            return self._note_damage(row)
        return first, "".join(pieces)

    def _note_damage(self, row: Row) -> Any:
        self.damaged[row.text.id] = row.text.name

    def _read_summary(self, connection: sqlite3.Connection) -> Summary:
        row = connection.execute("SELECT name, revision, size, words FROM summary").fetchone()
        if not row or not all(isinstance(count, int) and count >= 0 for count in row[2:]):
            raise self.file.error()
        name, revision, size, words = row
        return Summary(readable(name)[:LONGEST_NAME], readable(revision)[:LONGEST_NAME], size, words)

    def refuse_a_bomb(self) -> None:
        if not self.file.foreign:
            return
        query = f"SELECT total(characters) FROM texts WHERE {_SEEMS_SOUND}"
        with self.file.transaction() as connection:
            (characters,) = connection.execute(query).fetchone()
            if characters > MOST_CHARACTERS + _MOST_CHARACTERS_PER_BYTE * self.file.path.stat().st_size:
                raise self.file.error()


def _blocks(connection: sqlite3.Connection, blocks: range) -> Iterator[tuple[Any, str | None]]:
    query = "SELECT start, data FROM blocks WHERE number >= ? AND number < ? ORDER BY number"
    for start, data in connection.execute(query, (blocks.start, blocks.stop)):
        yield start, uncompressed(data)
