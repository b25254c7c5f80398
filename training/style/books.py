"""The training books, and the single-author and mixed texts that are spliced from them."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy import sparse

from aradash.style.detector.candidates import LONGEST_PASSAGE
from aradash.style.detector.counts import Counts, count_blocks
from aradash.style.detector.prose import read_prose
from aradash.style.detector.set_aside import find_set_aside
from aradash.text import Document

Piece = tuple[int, int]
"""First and stop block."""

_SMALLEST_ERA_SHARE = 0.15
_OFFERS = (1, 4, 12)
"""An insertion is the closest in subject of this many passages."""


class Book(NamedTuple):
    author: str
    era: str
    counts: Counts


class Spliced(NamedTuple):
    counts: Counts
    inserted: list[Piece]


def join_counts(pieces: Sequence[Counts]) -> Counts:
    sizes, opens, *matrices = zip(*pieces, strict=True)
    return Counts(
        np.concatenate(sizes), np.concatenate(opens), *(sparse.vstack(each, "csr") for each in matrices)
    )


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
        _, self._stem_ids, uses = np.unique(self._all.stems.indices, return_inverse=True, return_counts=True)
        self._rarity = np.log(len(self._all.sizes) / uses) / np.sqrt(uses + 10)
        eras = [book.era for book in self.books]
        chances = np.array([max(1, _SMALLEST_ERA_SHARE * len(eras) / eras.count(era)) for era in eras])
        self._chances = chances / chances.sum()

    def single(self, words: float) -> Spliced:
        return self._join([(self._passage(self._host(words), words), False)])

    def mixed(self, words: float) -> Spliced:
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
        guests = [self._closest(host, (first, stop), length) for length in lengths]
        pieces = []
        for cut, guest in zip(cuts, guests, strict=False):
            pieces += [((first, cut), False), (guest, True)]
            first = cut
        return self._join([*pieces, ((first, stop), False)])

    def with_part(self, words: float) -> Spliced:
        """A tenth to a half of the text is by another author: at one end or, if a chapter long, anywhere."""
        guest, before = words * self.random.uniform(0.1, 0.5), self.random.uniform(0.05, 0.95)
        if words > 2 * LONGEST_PASSAGE and self.random.random() < min(0.6, words / 20_000):
            guest = LONGEST_PASSAGE * (words / 2 / LONGEST_PASSAGE) ** self.random.random()
            return self.in_turns(before * (words - guest), guest, (1 - before) * (words - guest))
        return self.in_turns(*self.random.permutation([guest, words - guest]))

    def in_turns(self, *lengths: float) -> Spliced:
        """Two authors write a part each in turn. The one who writes less counts as inserted."""
        host = self._host(sum(lengths[::2]))
        shares = [lengths[::2], lengths[1::2]]
        passages = [self._passage(host, sum(shares[0]))]
        passages.append(self._closest(host, passages[0], sum(shares[1])))
        one, other = map(self._divide, passages, shares)
        first_writes_less = bool(
            np.diff(self._words[list(passages[0])]) < np.diff(self._words[list(passages[1])])
        )
        return self._join(
            [
                ((one, other)[turn % 2][turn // 2], first_writes_less != turn % 2)
                for turn in range(len(lengths))
            ]
        )

    def _divide(self, piece: Piece, lengths: Sequence[float]) -> list[Piece]:
        start, end = self._words[list(piece)]
        offsets = start + (end - start) * np.cumsum(lengths[:-1]) / sum(lengths)
        cuts = self._sentences[self._words[self._sentences].searchsorted(offsets)].tolist()
        return list(pairwise([piece[0], *cuts, piece[1]]))

    def _closest(self, host: int, near: Piece, words: float) -> Piece:
        """Another author's passage. Students copy from texts on their own subject, so look for one."""
        subject = np.sqrt(np.bincount(self._stems(near), minlength=len(self._rarity))) * self._rarity
        offers = [self._passage(self._guest(host), words) for _ in range(self.random.choice(_OFFERS))]
        return max(offers, key=lambda offer: subject[self._stems(offer)].mean())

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

    def _stems(self, piece: Piece) -> NDArray[np.intp]:
        return self._stem_ids[slice(*self._all.stems.indptr[list(piece)])]

    def _join(self, pieces: list[tuple[Piece, bool]]) -> Spliced:
        blocks: list[NDArray[np.intp]] = [np.arange(*piece) for piece, _ in pieces]
        ends = np.cumsum([0, *map(len, blocks)]).tolist()
        inserted = [(ends[place], ends[place + 1]) for place, (_, foreign) in enumerate(pieces) if foreign]
        return Spliced(self._all.take(np.concatenate(blocks)), inserted)
