"""Several indexes as one run of words, so that nothing depends on how the sources were split among them."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.matching.wording.index import SourceIndex
from aradash.matching.words import Words, unpack
from aradash.text.ranges import ranges

_PLACE_BITS = np.uint64(0xFFFFFFFF)
_NO_PLACES = np.zeros(0, dtype=np.int64)


class Hits(NamedTuple):
    """Pairs of places, in the text and in the sources, that hold the same key."""

    here: NDArray[np.int64]
    there: NDArray[np.int64]


class _Shelf(NamedTuple):
    table: NDArray[np.uint64]
    first: int
    which: NDArray[np.intp]
    begins: NDArray[np.intp]
    counts: NDArray[np.intp]


class Found(NamedTuple):
    """How often each of a text's keys occurs in the sources: known before paying for the places."""

    places: NDArray[np.int64]
    counts: NDArray[np.int64]
    shelves: list[_Shelf]

    def hits(self, most: int | NDArray[np.int64]) -> Hits:
        """The first `most` places of each key."""
        here, there, room = [_NO_PLACES], [_NO_PLACES], np.minimum(self.counts, most)
        for table, first, which, begins, counts in self.shelves:
            taken = np.minimum(counts, room[which])
            room[which] -= taken
            here.append(self.places[which].repeat(taken))
            there.append((table.take(ranges(begins, taken)) & _PLACE_BITS).view(np.int64) + first)
        return Hits(np.concatenate(here), np.concatenate(there))


class Lookup:
    """Sources are numbered, and their words placed, across all the indexes in order."""

    def __init__(self, indexes: Sequence[SourceIndex], skip: Collection[str]) -> None:
        self._indexes = indexes
        self._firsts = np.cumsum([0, *(len(index.words) for index in indexes)])
        self._numbers = np.cumsum([0, *(len(index.source_ids) for index in indexes)])
        self.source_ids = [source_id for index in indexes for source_id in index.source_ids]
        starts = [index.bounds[:-1] + first for index, first in zip(indexes, self._firsts, strict=False)]
        self.bounds = np.concatenate([*starts, self._firsts[-1:]])
        self.skipped = [number for number, source_id in enumerate(self.source_ids) if source_id in skip]

    def source(self, number: int) -> Words:
        part = int(self._numbers.searchsorted(number, "right")) - 1
        return self._indexes[part].source(number - self._numbers[part])

    def owners(self, places: NDArray[np.int64]) -> NDArray[np.intp]:
        return self.bounds.searchsorted(places, "right") - 1

    def read(self, column: Literal["stems", "weights"], places: NDArray[np.int64]) -> NDArray:
        """That column of `Words` at each place; a place past either end reads the nearest word."""
        places = places.clip(0, self._firsts[-1] - 1)
        values = np.zeros(places.shape, dtype=np.uint32 if column == "stems" else np.float32)
        for index, first in zip(self._indexes, self._firsts, strict=False):
            inside = (
                (first <= places) & (places < first + len(index.words)) if len(self._indexes) > 1 else ...
            )
            values[inside] = getattr(index.words, column).take(places[inside] - first)
        return values

    def find(self, kind: Literal["phrases", "stems"], packed: NDArray[np.uint64]) -> Found:
        _, places = unpack(packed)
        keys = packed & ~_PLACE_BITS
        shelves, totals = [], np.zeros(len(keys), dtype=np.int64)
        for index, first, start, stop in self._stretches():
            table = getattr(index.keys, kind)
            if len(table):
                which = index.may_hold(keys) if kind == "phrases" else np.arange(len(keys))
                # Side by side, the second search of a key finds the first one's path in the cache.
                edges = table.searchsorted(keys[which, None] + np.array([start, stop], dtype=np.uint64))
                begins, counts = edges[:, 0], edges[:, 1] - edges[:, 0]
                totals[which] += counts
                shelves.append(_Shelf(table, first, which, begins, counts))
        return Found(places, totals, shelves)

    def _stretches(self) -> Iterator[tuple[SourceIndex, int, int, int]]:
        """The parts of each index between skipped sources, from after the last of those and round the end.

        In a class, where each text skips itself, the holders of a very common passage so link up in a ring.
        """
        edges = [0, *(self.bounds[number + side] for number in self.skipped for side in (0, 1))]
        between = list(zip(edges[::2], [*edges[1::2], self.bounds[-1]], strict=True))
        for start, stop in [between[-1], *between[:-1]]:
            for index, first in zip(self._indexes, self._firsts.tolist(), strict=False):
                low, high = max(start - first, 0), min(stop - first, len(index.words))
                if low < high:
                    yield index, first, low, high
