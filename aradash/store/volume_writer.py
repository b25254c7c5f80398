"""Writing a volume from a stream of texts, and changing one."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from itertools import pairwise
from pathlib import Path
from uuid import uuid4

from aradash.store import pages
from aradash.store.database import connect
from aradash.store.texts import Dated, write_layout
from aradash.store.volume import Row, Volume
from aradash.store.volume_file import BLOCK_CHARACTERS, VolumeFile, compressed
from aradash.text import Document
from aradash.text.normalise import fold

# A part of a long text can be read without the rest. Smaller blocks compress worse.
BLOCK_WORDS = 256


def write_volume(path: Path, name: str, texts: Iterable[Dated], most_words: float = float("inf")) -> int:
    """Returns how many texts it holds. Once it has `most_words`, the rest of `texts` are left unread."""
    size, words, number = 0, 0, 0
    with VolumeFile(path).creating() as connection:
        index = pages.PageWriter(connection)
        for text in texts:
            starts = _block_starts(text.document)
            _insert(connection, text, number, starts)
            index.add(text.document.typed_tokens, number, starts)
            size, words, number = size + 1, words + len(text.document.typed_tokens), number + len(starts)
            if words >= most_words:
                break
        connection.execute("INSERT INTO summary VALUES (?, ?, ?, ?, '')", (name, uuid4().hex, size, words))
        index.finish()
    return size


def delete_texts(volume: Volume, rows: Sequence[Row]) -> None:
    """In one transaction, with their blocks and their entries in the index."""
    with volume.file.transaction(writing=True) as connection:
        doomed = []
        for number in sorted(row.blocks.start for row in rows):
            # A damaged row's own count of blocks cannot be trusted.
            query = "SELECT coalesce(min(number), 1 << 32) FROM texts WHERE number > ?"
            doomed.append(range(number, connection.execute(query, (number,)).fetchone()[0]))
        for blocks in doomed:
            for table in ("texts", "blocks"):
                query = f"DELETE FROM {table} WHERE number >= ? AND number < ?"
                connection.execute(query, (blocks.start, blocks.stop))
        pages.erase(connection, doomed)
        counts = len(rows), sum(row.text.words for row in rows)
        connection.execute("UPDATE summary SET size = max(size - ?, 0), words = max(words - ?, 0)", counts)


def compact(volume: Volume) -> None:
    """As `Database.compact`."""
    with suppress(sqlite3.OperationalError), closing(connect(volume.file.path)) as connection:
        connection.execute("VACUUM")


def label_texts(volume: Volume, ids: Iterable[str] | None, labels: Mapping[str, str]) -> int:
    """Returns how many of the texts it holds."""
    count = volume.summary.size if ids is None else len(found := volume.find(ids))
    if count and labels:
        update = f"UPDATE texts SET {', '.join(f'{column} = ?' for column in labels)}"
        with volume.file.transaction(writing=True) as connection:
            if ids is None:
                connection.execute(update, list(labels.values()))
            else:
                connection.executemany(f"{update} WHERE id = ?", [(*labels.values(), t.id) for t in found])
    return count


def _block_starts(document: Document) -> list[int]:
    """Blocks of like size, which begin with a word unless there is none for too long."""
    word_starts = document.typed_tokens.starts
    count = max(1, round(len(word_starts) / BLOCK_WORDS))
    cuts = [
        0,
        *(int(word_starts[n * len(word_starts) // count]) for n in range(1, count)),
        len(document.text),
    ]
    return [start for first, stop in pairwise(cuts) for start in range(first, stop, BLOCK_CHARACTERS)]


def _insert(connection: sqlite3.Connection, text: Dated, number: int, starts: list[int]) -> None:
    document = text.document
    extent = number, len(starts), len(document.text)
    identity = document.id, document.name, fold(document.name), text.stamp
    content = len(document.typed_tokens), document.content_digest, document.checksum
    row = (*extent, *identity, *content, document.url, *document.labels, write_layout(document))
    connection.execute(f"INSERT INTO texts VALUES ({', '.join('?' * len(row))})", row)
    blocks = (
        (block, start, compressed(document.text[start:end]))
        for block, (start, end) in enumerate(pairwise([*starts, len(document.text)]), number)
    )
    connection.executemany("INSERT INTO blocks VALUES (?, ?, ?)", blocks)
