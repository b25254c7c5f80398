"""The training books, and the single-author and mixed texts that are spliced from them."""

import csv
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from aradash.style.detector.counts import Counts, count_blocks, join_counts
from aradash.style.detector.prose import read_prose
from aradash.style.detector.set_aside import find_set_aside
from aradash.text import Document

Piece = tuple[int, int]
"""First and stop block."""

_SMALLEST_ERA_SHARE = 0.15


class Book(NamedTuple):
    author: str
    era: str
    counts: Counts


class Spliced(NamedTuple):
    counts: Counts
    inserted: list[Piece]


def read_books(folder: Path) -> list[Book]:
    books = []
    with (folder / "INDEX.tsv").open(encoding="utf-8") as index:
        for row in csv.DictReader(index, delimiter="\t"):
            document = Document(row["file"], (folder / row["file"]).read_text(encoding="utf-8"))
            prose = read_prose(document, (passage.span for passage in find_set_aside(document)))
            books.append(Book(row["author"], row["era"], count_blocks(prose)))
    return books


def split_by_author(books: list[Book], folds: int, random: Generator) -> list[list[Book]]:
    """Deal the authors out, era by era."""
    authors = sorted({(book.era, book.author) for book in books})
    dealt = sorted(
        (authors[place] for place in random.permutation(len(authors))), key=lambda author: author[0]
    )
    return [
        [book for book in books if (book.era, book.author) in dealt[fold::folds]] for fold in range(folds)
    ]


@dataclass
class Splicer:
    """Makes texts from one set of books. Eras are punctuated differently, so it never mixes them."""

    books: list[Book]
    random: Generator

    def __post_init__(self) -> None:
        self._all = join_counts([book.counts for book in self.books])
        self._words = np.append(0, self._all.sizes.cumsum())
        self._bounds = np.cumsum([0, *(len(book.counts.sizes) for book in self.books)])
        self._sentences = np.flatnonzero(np.append(self._all.opens_sentence, True))
        eras = [book.era for book in self.books]
        chances = np.array([max(1, _SMALLEST_ERA_SHARE * len(eras) / eras.count(era)) for era in eras])
        self._chances = chances / chances.sum()

    def single(self, words: int) -> Spliced:
        return self._join([(self._passage(self._host(words), words), False)])

    def mixed(self, words: int) -> Spliced:
        """Passages of 80 to 1,200 words by other authors, making up to a third of the text."""
        wanted = words * self.random.uniform(0.06, 0.3)
        lengths: list[float] = []
        while sum(lengths) < wanted:
            lengths.append(min(np.clip(self.random.lognormal(np.log(290), 0.7), 80, 1200), 0.4 * words))
            if sum(lengths) > 0.4 * words + 1:
                lengths.pop()
                break
        host = self._host(words)
        first, stop = self._passage(host, words - sum(lengths))
        places = self._sentences[(self._sentences >= first) & (self._sentences <= stop)]
        cuts = np.sort(self.random.choice(places, min(len(lengths), len(places)), replace=False)).tolist()
        pieces = []
        for cut, length in zip(cuts, lengths, strict=False):
            pieces += [((first, cut), False), (self._passage(self._guest(host), length), True)]
            first = cut
        return self._join([*pieces, ((first, stop), False)])

    def two_parts(self, first_words: float, second_words: float) -> Spliced:
        """One author, then another. The shorter part counts as the inserted one."""
        host = self._host(first_words)
        one, other = self._passage(host, first_words), self._passage(self._guest(host), second_words)
        first_is_shorter = bool(np.diff(self._words[list(one)]) < np.diff(self._words[list(other)]))
        return self._join([(one, first_is_shorter), (other, not first_is_shorter)])

    def _host(self, words: float) -> int:
        lengths = np.diff(self._words[self._bounds])
        chances = self._chances * (lengths >= min(words, np.quantile(lengths, 0.7)))
        return int(self.random.choice(len(self.books), p=chances / chances.sum()))

    def _guest(self, host: int) -> int:
        author, era, _ = self.books[host]
        return int(
            self.random.choice(
                [n for n, book in enumerate(self.books) if book.era == era and book.author != author]
            )
        )

    def _passage(self, book: int, words: float) -> Piece:
        """Whole sentences, of about that many words."""
        low, high = self._sentences.searchsorted(self._bounds[book : book + 2])
        sentences = self._sentences[low : high + 1]
        offsets = self._words[sentences]
        first = self.random.integers(max(1, offsets.searchsorted(offsets[-1] - words)))
        stop = first + 1 + np.abs(offsets[first + 1 :] - offsets[first] - words).argmin()
        return int(sentences[first]), int(sentences[stop])

    def _join(self, pieces: list[tuple[Piece, bool]]) -> Spliced:
        blocks: list[NDArray[np.intp]] = [np.arange(*piece) for piece, _ in pieces]
        ends = np.cumsum([0, *map(len, blocks)]).tolist()
        inserted = [(ends[place], ends[place + 1]) for place, (_, foreign) in enumerate(pieces) if foreign]
        return Spliced(self._all.take(np.concatenate(blocks)), inserted)
