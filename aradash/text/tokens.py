"""Words, as arrays: their normalised spelling, a 64-bit id, and where they stand."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aradash.text.normalise import SPACE, code_points, fold_codes, from_code_points, is_arabic_letter
from aradash.text.ranges import ranges
from aradash.text.span import Span

_ZERO_WIDTH_SPACE = 0x200B
_ODD_CONSTANT = np.uint64(0x9E3779B97F4A7C15)  # SplitMix64's step; being odd, it maps no two values to one
_CODE_POINT_BITS = 21


@dataclass(frozen=True, eq=False)
class Tokens:
    """A text's words in order. A word is a run of Arabic letters, of other letters, or of digits."""

    starts: NDArray[np.int32]
    ends: NDArray[np.int32]
    ids: NDArray[np.uint64]
    """Equal for equal normalised words, in every document and every run."""
    arabic: NDArray[np.bool_]
    folded: str
    """The normalised words, joined by single spaces."""

    def __len__(self) -> int:
        return len(self.ids)

    def words(self) -> list[str]:
        """The normalised words. Built on each call, since a list of strings is ten times the size."""
        return self.folded.split()

    def span(self, first: int, stop: int) -> Span:
        """The characters of the words `first` up to, but not including, `stop`."""
        return Span(int(self.starts[first]), int(self.ends[stop - 1]))

    def within(self, span: Span) -> slice:
        """The words that start inside the span."""
        # A key of another type would make NumPy convert the whole array on each call.
        first, stop = self.starts.searchsorted(np.array(span, dtype=np.int32)).tolist()
        return slice(first, stop)

    def mask(self, spans: Iterable[Span]) -> NDArray[np.bool_]:
        """Which words start inside any of the spans."""
        inside = np.zeros(len(self), dtype=np.bool_)
        for span in spans:
            inside[self.within(span)] = True
        return inside


def scramble(values: NDArray[np.uint64]) -> NDArray[np.uint64]:
    """SplitMix64's finaliser: spreads every bit of each value over the whole hash."""
    values = values ^ (values >> np.uint64(30))
    values *= np.uint64(0xBF58476D1CE4E5B9)
    values ^= values >> np.uint64(27)
    values *= np.uint64(0x94D049BB133111EB)
    values ^= values >> np.uint64(31)
    return values


def ngram_ids(ids: NDArray[np.integer], n: int) -> NDArray[np.uint64]:
    """A 64-bit id for each run of `n` consecutive ids (of words, or code points)."""
    count = max(0, len(ids) - n + 1)
    grams = np.zeros(count, dtype=np.uint64)
    for offset in range(n):
        grams = scramble(grams * _ODD_CONSTANT + ids[offset : offset + count].astype(np.uint64))
    return grams


def tokenise(text: str, erased: Iterable[Span] = (), blanked: Iterable[Span] = ()) -> Tokens:
    """Split into words. `erased` spans count as absent, `blanked` ones as white space."""
    original = code_points(text).copy()
    for spans, filler in ((erased, _ZERO_WIDTH_SPACE), (blanked, SPACE)):
        for start, end in spans:
            original[start:end] = filler
    codes, origins = fold_codes(original)

    # 0 for a space, 1 for a digit, 2 for a letter, 3 for an Arabic one. A word ends where this changes.
    script = np.zeros(codes.size + 2, dtype=np.int8)
    arabic = is_arabic_letter(codes)
    script[1:-1] = (codes != SPACE).view(np.int8) + (codes > ord("9")) + arabic
    edges = np.flatnonzero(script[1:] != script[:-1])
    is_word = script[edges[:-1] + 1] != 0
    firsts, stops = edges[:-1][is_word], edges[1:][is_word]

    # A word keeps its closing vowel marks, so it ends where the next character that counts begins.
    ends = np.maximum(np.append(origins, len(text))[stops], origins[stops - 1] + 1)
    # Each word's letters, and a space after it.
    sizes = stops - firsts + 1
    at, spaces = ranges(firsts, sizes), sizes.cumsum() - 1
    letters = codes.take(at, mode="clip")
    letters[spaces] = SPACE
    # A word's id is the sum of a hash of each (letter, place in the word) pair.
    placed_letters = (at - firsts.repeat(sizes)) * 2**_CODE_POINT_BITS + letters
    hashes = scramble(placed_letters.view(np.uint64) * _ODD_CONSTANT)
    hashes[spaces] = 0
    return Tokens(
        starts=origins[firsts].astype(np.int32),
        ends=ends.astype(np.int32),
        ids=np.add.reduceat(hashes, spaces - sizes + 1),
        arabic=arabic[firsts],
        folded=from_code_points(letters[:-1]),
    )
