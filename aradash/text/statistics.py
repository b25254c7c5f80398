"""Almarimi and Salem's text statistics (Table 1) and their dissimilarity between texts (equation 1)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aradash.text.document import Document
from aradash.text.letters import Letters
from aradash.text.progress import Progress, no_progress
from aradash.text.ranges import ranges
from aradash.text.stop_words import is_stop_word
from aradash.text.tokens import ngram_ids

_LATIN_LETTERS = "' a b t th j h kh d dh r z s sh s d t z ' gh f q k l m n h w y"
_LATIN = str.maketrans(dict(zip("ءابتثجحخدذرزسشصضطظعغفقكلمنهوي", _LATIN_LETTERS.split(), strict=True)))
# The term of equation 1 for an n-gram that the other text lacks.
_UNSHARED = 4


class Frequency(NamedTuple):
    term: str
    """A word as the text first spells it, or an n-gram of normalised letters."""
    occurrences: int
    share: float
    """Of all the words, or of all the n-grams of this length, 0 to 1."""
    latin: str
    """Letter for letter, without the vowels that Arabic leaves unwritten."""


@dataclass(frozen=True)
class TextStatistics:
    """Words are counted in normalised spelling. The lists have the most frequent first."""

    words: int
    letters: int
    """Table 1's symbols: the letters and digits of the words."""
    distinct_words: int
    words_by_length: Mapping[int, int]
    """From the shortest up, for the lengths that occur."""
    top_ngrams: Mapping[int, tuple[Frequency, ...]]
    """By their length. They run across word ends."""
    top_words: tuple[Frequency, ...]
    top_content_words: tuple[Frequency, ...]
    """Without stop words."""

    @property
    def mean_word_length(self) -> float:
        return self.letters / max(1, self.words)

    def length_share(self, length: int) -> float:
        """The share of the words that have this many letters, 0 to 1."""
        return self.words_by_length.get(length, 0) / max(1, self.words)


def text_statistics(
    document: Document, ngram_lengths: Sequence[int] = (3, 4), top: int = 10
) -> TextStatistics:
    if top < 0:
        raise ValueError("top must not be negative")
    tokens = document.tokens
    letters = Letters.of(tokens)
    word_starts = letters.word_lengths.cumsum() - letters.word_lengths

    def top_words(places: NDArray[np.intp]) -> tuple[Frequency, ...]:
        rows = []
        for first, count in _commonest(tokens.ids[places], top):
            word = places[first]
            latin = letters.spell(word_starts[word], letters.word_lengths[word]).translate(_LATIN)
            rows.append(
                Frequency(tokens.span(word, word + 1).of(document.text), count, count / len(tokens), latin)
            )
        return tuple(rows)

    def top_ngrams(n: int) -> tuple[Frequency, ...]:
        grams = _ngrams(letters, n)
        spelled = [(letters.spell(first, n), count) for first, count in _commonest(grams, top)]
        return tuple(
            Frequency(gram, count, count / len(grams), gram.translate(_LATIN)) for gram, count in spelled
        )

    lengths, counts = np.unique(letters.word_lengths, return_counts=True)
    return TextStatistics(
        words=len(tokens),
        letters=len(letters),
        distinct_words=len(np.unique(tokens.ids)),
        words_by_length=dict(zip(lengths.tolist(), counts.tolist(), strict=True)),
        top_ngrams={n: top_ngrams(n) for n in ngram_lengths},
        top_words=top_words(np.arange(len(tokens))),
        top_content_words=top_words(np.flatnonzero(~is_stop_word(tokens.ids))),
    )


def dissimilarity(a: Document, b: Document, n: int = 4, *, normalised: bool = False) -> float:
    """Equation 1. It sums over the n-grams of `a`, so it is not symmetric and grows with `a`.

    `normalised` divides it by its greatest possible value: 0 is the same profile, 1 nothing shared.
    """
    return float(dissimilarity_matrix([a, b], n, normalised=normalised)[0, 1])


def dissimilarity_matrix(
    documents: Sequence[Document], n: int = 4, *, normalised: bool = False, progress: Progress = no_progress
) -> NDArray[np.float64]:
    """`dissimilarity(documents[row], documents[column])` for every pair. Only shared n-grams cost time."""
    if not documents:
        return np.zeros((0, 0))
    profiles = [np.unique(_ngrams(Letters.of(text.tokens), n), return_counts=True) for text in documents]
    sizes = np.array([len(grams) for grams, _ in profiles])
    grams = np.concatenate([grams for grams, _ in profiles])
    # In this order, the later texts that have an n-gram follow each text that has it.
    order = grams.argsort(kind="stable")
    grams, owners = grams[order], np.arange(len(documents)).repeat(sizes)[order]
    frequencies = np.concatenate([counts / counts.sum() for _, counts in profiles])[order]
    followers = grams.searchsorted(grams, side="right") - np.arange(len(grams)) - 1

    savings = np.zeros((len(documents), len(documents)))
    for row, places in enumerate(np.split(order.argsort(), sizes.cumsum()[:-1])):
        partners = ranges(places + 1, followers[places])
        own, other = frequencies[places].repeat(followers[places]), frequencies[partners]
        terms = (2 * (own - other) / (own + other)) ** 2
        savings[row] = np.bincount(owners[partners], _UNSHARED - terms, minlength=len(documents))
        progress((row + 1) / len(documents))
    greatest = _UNSHARED * sizes[:, None]
    distances = (greatest - savings - savings.T).clip(0)
    np.fill_diagonal(distances, 0)
    return distances / greatest.clip(1) if normalised else distances


def _ngrams(letters: Letters, n: int) -> NDArray[np.uint64]:
    if n < 1:
        raise ValueError("an n-gram has at least one letter")
    return ngram_ids(letters.codes, n)


def _commonest(ids: NDArray[np.uint64], top: int) -> list[tuple[int, int]]:
    """The first place and the count of the most frequent ids. Of equals, the earlier comes first."""
    _, firsts, counts = np.unique(ids, return_index=True, return_counts=True)
    best = np.lexsort((firsts, -counts))[:top]
    return list(zip(firsts[best].tolist(), counts[best].tolist(), strict=True))
