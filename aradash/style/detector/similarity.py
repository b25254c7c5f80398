"""How alike every two blocks of a section are, in several channels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from aradash.style.detector.counts import Counts

Floats = NDArray[np.float32]
RARITY_STEPS = 16
_UNSEEN_RARITY = 8
_MAIN_HABITS = 16
_HIGHEST_LEVEL = np.float32(12)
_TINY = np.float32(1e-6)


@dataclass(frozen=True, eq=False)
class Projection:
    """A learned linear map from counts to a few directions along which one author varies by 1."""

    columns: NDArray[np.int32]
    matrix: Floats
    centre: Floats
    """Where the average word falls."""

    def __call__(self, counts: sparse.csr_array, sizes: Floats) -> Floats:
        """The mean word of each block."""
        return counts[:, self.columns] @ self.matrix / sizes[:, None] - self.centre


@dataclass(frozen=True, eq=False)
class Space:
    """What the books taught about Arabic prose."""

    style: Projection
    """The habits that tell authors apart."""
    topic: Projection
    """The stems that tell passages apart."""
    commonness: NDArray[np.uint8]
    """For each column, `RARITY_STEPS` times the log of how much more often than an unseen term it occurs."""

    def place(self, counts: Counts) -> tuple[Floats, Floats]:
        """Each block's style and topic."""
        sizes = counts.sizes.astype(np.float32)
        return self.style(counts.habits, sizes), self.topic(counts.stems.sqrt(), sizes)


def similarities(counts: Counts, space: Space) -> tuple[Floats, Floats]:
    """Channels x blocks x blocks, standardised within the section, with zeros on the diagonal.

    Also the mean that was taken from each channel, in its standard deviations.
    """
    sizes = counts.sizes.astype(np.float32)
    style, topic = space.place(counts)
    marks = _centred(np.sqrt(counts.marks.toarray() / sizes[:, None]), sizes)
    vectors = (
        style,
        _centred(style, sizes),
        _centred(style[:, :_MAIN_HABITS], sizes),
        topic,
        _centred(topic, sizes),
        marks / (marks.std(axis=0) + np.float32(0.03)),
    )
    stems, phrases, letters = (
        _weighted(terms, space) for terms in (counts.stems, counts.phrases, counts.letters)
    )
    overlaps = (
        np.sqrt(_shared(stems)),
        np.sqrt(_shared(phrases)),
        _shared(letters),
        _echoes(stems) + _echoes(phrases),
    )
    # Longer blocks share more terms by chance alone.
    chance = np.sqrt(np.outer(sizes, sizes))
    standardised = [
        *(_standardised(cosines(each), np.ones_like(chance)) for each in vectors),
        *(_standardised(each, chance) for each in overlaps),
    ]
    channels, levels = zip(*standardised, strict=True)
    return np.stack(channels), np.stack(levels)


def _centred(vectors: Floats, sizes: Floats) -> Floats:
    return vectors - sizes / sizes.sum() @ vectors


def cosines(vectors: Floats) -> Floats:
    units = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + _TINY)
    return units @ units.T


def _weighted(terms: sparse.csr_array, space: Space) -> sparse.csr_array:
    """A row for each term that recurs: its rarity in the books and in this section, where it occurs."""
    blocks = terms.shape[0]
    holders = np.arange(blocks).repeat(np.diff(terms.indptr))
    columns, holders = np.divmod(np.sort(terms.indices.astype(np.int64) * blocks + holders), blocks)
    spread = np.diff(np.flatnonzero(np.diff(columns, prepend=-1, append=-1)))
    rarity = _UNSEEN_RARITY - space.commonness[columns] / np.float32(RARITY_STEPS)
    weights = (
        rarity.clip(0) * np.log((blocks + 1) / spread).repeat(spread) / np.sqrt(terms.sum(axis=1))[holders]
    )
    recurs = spread > 1
    kept = recurs.repeat(spread)
    rows = (weights[kept].astype(np.float32), holders[kept], np.append(0, spread[recurs].cumsum()))
    return sparse.csr_array(rows, (recurs.sum(), blocks))


def _shared(terms: sparse.csr_array) -> Floats:
    return (terms.T @ terms).toarray()


def _echoes(terms: sparse.csr_array) -> Floats:
    """Links each use of a term to its next use only, so a link that jumps a passage tells against it."""
    blocks = terms.shape[1]
    follows = np.ones(terms.nnz + 1, dtype=np.bool_)
    follows[terms.indptr] = False
    later = np.flatnonzero(follows)
    pairs = terms.indices[later - 1] * blocks + terms.indices[later]
    strengths = np.sqrt(terms.data[later - 1] * terms.data[later])
    links = np.bincount(pairs, strengths, blocks**2).reshape(blocks, blocks).astype(np.float32)
    return links + links.T


def _standardised(channel: Floats, chance: Floats) -> tuple[Floats, np.float32]:
    """What is left after the best-fitting multiple of `chance`, and that multiple's mean."""
    np.fill_diagonal(channel, 0)
    np.fill_diagonal(chance, 0)
    multiple = np.vdot(channel, chance) / (np.vdot(chance, chance) + _TINY)
    channel -= multiple * chance
    deviation = np.sqrt(np.vdot(channel, channel) / channel.size) + np.float32(1e-3)
    return channel / deviation, np.minimum(multiple * chance.mean() / deviation, _HIGHEST_LEVEL)
