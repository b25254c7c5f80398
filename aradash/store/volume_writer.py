"""Writing a volume from a stream of texts."""

import sqlite3
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from uuid import uuid4

from aradash.store.texts import Dated, write_layout
from aradash.store.volume_file import BLOCK_CHARACTERS, VolumeFile, compressed
from aradash.text import Document
from aradash.text.normalise import fold

# A part of a long text can be read without the rest. Smaller blocks compress worse.
BLOCK_WORDS = 256


def write_volume(path: Path, name: str, texts: Iterable[Dated]) -> int:
    """Returns how many texts it holds."""
    size, words, number = 0, 0, 0
    with VolumeFile(path).creating() as connection:
        for text in texts:
            starts = _block_starts(text.document)
            _insert(connection, text, number, starts)
            size, words, number = size + 1, words + len(text.document.tokens), number + len(starts)
        connection.execute("INSERT INTO summary VALUES (?, ?, ?, ?, '')", (name, uuid4().hex, size, words))
    return size


def _block_starts(document: Document) -> list[int]:
    """Blocks of like size, which begin with a word unless there is none for too long."""
    word_starts = document.tokens.starts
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
    content = len(document.tokens), document.content_digest, document.checksum
    row = (*extent, *identity, *content, document.url, *document.labels, write_layout(document))
    connection.execute(f"INSERT INTO texts VALUES ({', '.join('?' * len(row))})", row)
    blocks = (
        (block, start, compressed(document.text[start:end]))
        for block, (start, end) in enumerate(pairwise([*starts, len(document.text)]), number)
    )
    connection.executemany("INSERT INTO blocks VALUES (?, ?, ?)", blocks)
