"""How alike every two blocks of a section are, in several channels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from aradash.style.detector.counts import Counts

Floats = NDArray[np.float32]
RARITY_STEPS = 16
_TINY = np.float32(1e-6)


@dataclass(frozen=True, eq=False)
class Projection:
    """A learned linear map from counts to a few directions along which one author varies by 1."""

    columns: NDArray[np.int32]
    matrix: Floats
    centre: Floats
    """Where the average word falls."""

    def __call__(self, counts: sparse.csr_array, sizes: NDArray[np.intp]) -> Floats:
        """The mean word of each block."""
        return pick(counts, self.columns) @ self.matrix / sizes[:, None].astype(np.float32) - self.centre


@dataclass(frozen=True, eq=False)
class Space:
    """What the books taught about Arabic prose."""

    style: Projection
    """The habits that tell authors apart."""
    topic: Projection
    """The stems that tell passages apart."""
    commonness: NDArray[np.uint8]
    """For each column, `RARITY_STEPS` times the log of how much more often than an unseen term it occurs."""


def pick(counts: sparse.csr_array, columns: NDArray[np.int32]) -> sparse.csr_array:
    """The given columns, damped so that one repeated word does not drown a block."""
    return counts[:, columns].sqrt()


def similarities(counts: Counts, space: Space) -> Floats:
    """An array of channels x blocks x blocks, standardised within the section, with zeros on the diagonal."""
    sizes = counts.sizes
    style, topic = space.style(counts.habits, sizes), space.topic(counts.stems, sizes)
    marks = np.sqrt(counts.marks.toarray() / sizes[:, None].astype(np.float32))
    marks = centred(marks, sizes)
    channels = np.stack(
        [
            cosines(centred(style, sizes)),
            cosines(centred(style[:, :16], sizes)),
            cosines(style),
            cosines(centred(topic, sizes)),
            cosines(marks / (marks.std(axis=0) + np.float32(0.03))),
            *(
                np.sqrt(shared_terms(terms, space))
                for terms in (counts.stems, counts.letters, counts.phrases)
            ),
        ]
    )
    return _standardised(channels)


def centred(vectors: Floats, sizes: NDArray[np.intp]) -> Floats:
    return vectors - (sizes / sizes.sum()).astype(np.float32) @ vectors


def cosines(vectors: Floats) -> Floats:
    units = vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + _TINY)
    return units @ units.T


def shared_terms(terms: sparse.csr_array, space: Space) -> Floats:
    """Cosines over terms, each weighted by its rarity in the books."""
    blocks = terms.shape[0]
    _, columns = np.unique(terms.indices, return_inverse=True)
    rarity = np.maximum(np.float32(9) - space.commonness[terms.indices] / np.float32(RARITY_STEPS), 0)
    rows = np.arange(blocks).repeat(np.diff(terms.indptr))
    weights = rarity / (np.sqrt(np.bincount(rows, rarity**2, blocks))[rows] + _TINY).astype(np.float32)
    vectors = sparse.csr_array((weights, columns, terms.indptr), (blocks, columns.max(initial=0) + 1))
    return (vectors @ vectors.T).toarray()


def _standardised(channels: Floats) -> Floats:
    blocks = channels.shape[1]
    diagonal = np.arange(blocks)
    pairs = max(1, blocks * (blocks - 1))
    channels[:, diagonal, diagonal] = 0
    channels -= channels.sum(axis=(1, 2), keepdims=True) / pairs
    channels[:, diagonal, diagonal] = 0
    channels /= np.sqrt(np.square(channels).sum(axis=(1, 2), keepdims=True) / pairs) + np.float32(1e-3)
    return channels
