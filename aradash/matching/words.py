"""A text as the matcher sees it: a few numbers for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from aradash.text import Document, Span
from aradash.text.lexicon import rarity, stem_ids
from aradash.text.normalise import code_points

_PRIOR_WORDS = 500
"""How much general Arabic is mixed into a text's own word counts, so that a short text's are not trusted."""
_FOREIGN_RARITY = 7.0
"""The lexicon cannot tell how rare an English or French word is in its own language."""
_ENDS_SENTENCE = np.zeros(0x700, dtype=np.bool_)
_ENDS_SENTENCE[code_points(".!?؟۔:\n")] = True


@dataclass(frozen=True, eq=False)
class Words:
    spellings: NDArray[np.uint32]
    stems: NDArray[np.uint32]
    weights: NDArray[np.float32]
    """-ln of the chance of the stem in a text on this topic: the evidence that sharing it gives."""
    opens: NDArray[np.bool_]
    """Whether the word begins a sentence."""
    starts: NDArray[np.int32]
    ends: NDArray[np.int32]

    @classmethod
    def of(cls, document: Document) -> Self:
        tokens = document.tokens
        stems = stem_ids(tokens)
        general = np.minimum(rarity(stems), np.where(tokens.arabic, np.inf, _FOREIGN_RARITY))
        # A word that the text uses again and again belongs to its topic, and others on the topic use it too.
        own = (_occurrences(stems) - 1) / (len(stems) + _PRIOR_WORDS)
        weights = -np.log((np.exp(-general) + own).astype(np.float32))
        stops = np.flatnonzero(_ENDS_SENTENCE.take(code_points(document.text), mode="clip"))
        opens = np.zeros(len(tokens) + 1, dtype=np.bool_)
        opens[0] = opens[tokens.starts.searchsorted(stops)] = True
        return cls(tokens.ids.astype(np.uint32), stems, weights, opens[:-1], tokens.starts, tokens.ends)

    @classmethod
    def joined(cls, texts: Sequence["Words"]) -> Self:
        columns = zip(*(text.columns() for text in texts or [cls.of(Document("", ""))]), strict=True)
        return cls(*map(np.concatenate, columns))

    def columns(self) -> list[NDArray]:
        return [getattr(self, field.name) for field in fields(self)]

    def __len__(self) -> int:
        return len(self.stems)

    def __getitem__(self, part: slice) -> "Words":
        return Words(
            self.spellings[part],
            self.stems[part],
            self.weights[part],
            self.opens[part],
            self.starts[part],
            self.ends[part],
        )

    def span(self, first: int, stop: int) -> Span:
        return Span(int(self.starts[first]), int(self.ends[stop - 1]))


def pack(keys: NDArray[np.integer], places: NDArray[np.integer]) -> NDArray[np.uint64]:
    """32-bit keys above their places, sorted. One plain sort is several times faster than an argsort."""
    packed = keys.astype(np.uint64) << np.uint64(32) | places.astype(np.uint64)
    packed.sort()
    return packed


def unpack(packed: NDArray[np.uint64]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    return (packed >> np.uint64(32)).view(np.int64), (packed & np.uint64(0xFFFFFFFF)).view(np.int64)


def groups(keys: NDArray[np.integer | np.bool_]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each run of equal keys starts, and its length."""
    edges = np.ones(len(keys) + 1, dtype=np.bool_)
    edges[1:-1] = keys[1:] != keys[:-1]
    bounds = edges.nonzero()[0]
    return bounds[:-1], bounds[1:] - bounds[:-1]


def _occurrences(stems: NDArray[np.uint32]) -> NDArray[np.intp]:
    keys, places = unpack(pack(stems, np.arange(len(stems))))
    _, sizes = groups(keys)
    counts = np.empty(len(stems), dtype=np.intp)
    counts[places] = sizes.repeat(sizes)
    return counts
