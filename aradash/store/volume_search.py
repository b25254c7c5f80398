"""Finding words in volumes' names and texts, in any spelling."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from aradash.matching.sieve import sure_keys
from aradash.store.errors import StoreError, StoreProblem
from aradash.store.excerpts import VolumePostings
from aradash.store.texts import SavedText
from aradash.store.volume import Volume
from aradash.store.volume_writer import BLOCK_WORDS
from aradash.text.tokens import Tokens, tokenise

_MOST_KEYS = 6  # the rarest of a query's
_MOST_READ_IN_VAIN = 5000  # blocks: about a second's work


def search_volumes(volumes: Sequence[Volume], query: str) -> Iterator[SavedText]:
    """Matching names first, the shortest foremost; then matching contents, newest first."""
    newest_first, tokens = volumes[::-1], tokenise(query)
    if not len(tokens):
        listed = (text for volume in newest_first for text in volume.listed(newest_first=True))
        yield from (text for text in listed if query in text.name or text.damaged)
        return
    named = [text for volume in newest_first for text in _named(volume, tokens.folded)]
    seen: set[str] = set()
    for text in chain(sorted(named, key=lambda text: len(text.name)), _holding(newest_first, tokens, seen)):
        if text.id not in seen:
            seen.add(text.id)
            yield text


def _named(volume: Volume, folded: str) -> list[SavedText]:
    """Only the index of names is scanned."""
    matching = "SELECT number FROM texts INDEXED BY texts_by_name WHERE instr(folded_name, ?)"
    with volume.file.transaction() as connection:
        return [row.text for row in volume.rows(connection, f"number IN ({matching})", folded)]


def _holding(volumes: Sequence[Volume], query: Tokens, seen: set[str]) -> Iterator[SavedText]:
    """A damaged text may hold anything, so it is listed too."""
    in_vain, reach = 0, 1 + 2 * len(query) // BLOCK_WORDS
    for volume in volumes:
        blocks = _candidates(volume, query, reach)
        with volume.file.transaction() as connection:
            for block in blocks:
                row = volume.row_at(connection, block)
                if row is None or row.text.id in seen:
                    continue
                piece = volume.piece(connection, row, row.around(block, reach))
                if piece is None or query.folded in tokenise(piece[1]).folded:
                    yield replace(row.text, damaged=piece is None)
                elif volume.is_sieved and (in_vain := in_vain + 1) > _MOST_READ_IN_VAIN:
                    raise StoreError(StoreProblem.TOO_COMMON)


def _candidates(volume: Volume, query: Tokens, reach: int) -> list[int]:
    """Blocks that have the query's rarest keys within reach, newest first. Without keys, every block."""
    keys = sure_keys(query)
    if not volume.is_sieved or not len(keys):
        with volume.file.transaction() as connection:
            return [number for (number,) in connection.execute("SELECT number FROM blocks ORDER BY 1 DESC")]
    postings = VolumePostings([volume])
    counts, holders = postings.holders(np.sort(keys[np.argsort(postings.estimate(keys))[:_MOST_KEYS]]))
    blocks, *others = sorted(np.split(holders, counts.cumsum()[:-1]), key=len)
    for other in others:
        blocks = blocks[np.isin(blocks[:, None] + np.arange(-reach, reach + 1), other).any(axis=1)]
    return sorted(blocks.tolist(), reverse=True)
