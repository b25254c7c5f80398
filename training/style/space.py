"""Learns from books which habits tell authors apart, which stems go together, and what is rare."""

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse
from sklearn.utils.extmath import randomized_svd

from aradash.style.detector.counts import COLUMNS, Counts
from aradash.style.detector.similarity import RARITY_STEPS, Projection, Space
from training.style.books import Book, join_counts

HABITS, STYLE_DIRECTIONS = 2500, 192
STEMS, TOPIC_DIRECTIONS = 10_000, 96
_PASSAGE_BLOCKS, _TOPIC_BLOCKS, _CHAPTER_BLOCKS = 3, 16, 40


def fit_space(books: list[Book]) -> Space:
    counts = join_counts([book.counts for book in books])
    owners = np.arange(len(books)).repeat([len(book.counts.sizes) for book in books])
    return Space(_fit_style(counts, owners), _fit_topic(counts, owners), _commonness(counts))


def _commonness(counts: Counts) -> NDArray[np.uint8]:
    """From rates per million words, so that more books give the same scale."""
    blocks = sum(
        np.bincount(terms.indices, minlength=COLUMNS)
        for terms in (counts.stems, counts.letters, counts.phrases)
    )
    per_million = blocks * 1e6 / counts.sizes.sum()
    return (RARITY_STEPS * np.log(np.maximum(per_million / 3, 1))).round().astype(np.uint8)


def _pool(groups: NDArray[np.intp]) -> sparse.csr_array:
    """The matrix that adds up the rows of each group."""
    _, rows = np.unique(groups, return_inverse=True)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, np.arange(len(rows)))))


def _runs(owners: NDArray[np.intp], blocks: int) -> sparse.csr_array:
    return _pool(owners * len(owners) + (np.arange(len(owners)) - owners.searchsorted(owners)) // blocks)


def _widespread(terms: sparse.csr_array, owners: NDArray[np.intp], count: int) -> NDArray[np.int32]:
    """The columns that are frequent in many books, not merely in one."""
    by_book = _pool(owners) @ terms
    return np.sort(
        np.argsort(-np.bincount(by_book.indices, np.sqrt(by_book.data)), kind="stable")[:count]
    ).astype(np.int32)


def _fit_style(counts: Counts, owners: NDArray[np.intp]) -> Projection:
    """Linear discriminants: the spread of chapters, against that of passages within one book."""
    columns = _widespread(counts.habits, owners, HABITS)
    habits, sizes = counts.habits[:, columns], counts.sizes.astype(np.float32)
    mean = habits.sum(axis=0) / sizes.sum()

    def rates(pool: sparse.csr_array) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        words = (pool @ sizes)[:, None]
        return (pool @ habits).toarray() / words - mean, words

    passages = _runs(owners, _PASSAGE_BLOCKS)
    passage_rates, words = rates(passages)
    book_rates, _ = rates(_pool(owners))
    noise = (passage_rates - book_rates[owners[passages.indices[passages.indptr[:-1]]]]) * np.sqrt(words)
    within = noise.T @ noise / len(noise)
    within += np.diag(0.3 * within.diagonal() + 1e-5)
    chapter_rates, words = rates(_runs(owners, _CHAPTER_BLOCKS))
    between = (chapter_rates * words).T @ chapter_rates / words.sum()
    last = len(columns) - 1
    spreads, directions = linalg.eigh(between, within, subset_by_index=(last + 1 - STYLE_DIRECTIONS, last))
    # The weight that a likelihood ratio gives each direction, for passages of about 200 words.
    matrix = (directions * np.sqrt(200 * spreads / (1 + 200 * spreads)))[:, ::-1].astype(np.float32)
    return Projection(columns, np.ascontiguousarray(matrix), mean @ matrix)


def _fit_topic(counts: Counts, owners: NDArray[np.intp]) -> Projection:
    """Latent semantic analysis of passages."""
    columns = _widespread(counts.stems, owners, STEMS)
    stems = counts.stems[:, columns].sqrt()
    passages = (_runs(owners, _TOPIC_BLOCKS) @ stems).sqrt()
    rarity = np.log(passages.shape[0] / np.bincount(passages.indices, minlength=len(columns))).astype(
        np.float32
    )
    _, _, directions = randomized_svd(passages @ sparse.diags_array(rarity), TOPIC_DIRECTIONS, random_state=0)
    matrix = np.ascontiguousarray(directions.T * rarity[:, None], dtype=np.float32)
    return Projection(columns, matrix, (stems.sum(axis=0) / counts.sizes.sum()).astype(np.float32) @ matrix)
