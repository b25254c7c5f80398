"""What each block of prose contains, as sparse counts over hashed columns."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from aradash.style.detector.prose import MARKS, Prose
from aradash.text.normalise import code_points
from aradash.text.tokens import ngram_ids

COLUMNS = 1 << 21
_LETTER_GRAM = 4
_WEAK_LETTERS = frozenset("اويمتنهل")


class Counts(NamedTuple):
    """Each matrix has a row per block."""

    sizes: NDArray[np.intp]
    """Words in each block."""
    opens_sentence: NDArray[np.bool_]
    habits: sparse.csr_array
    """Words, word pairs, affixes, word shapes and punctuation: the frequent ones make a style."""
    marks: sparse.csr_array
    stems: sparse.csr_array
    letters: sparse.csr_array
    phrases: sparse.csr_array

    def take(self, blocks: slice | NDArray[np.intp]) -> "Counts":
        return Counts._make(field[blocks] for field in self)

    def pooled(self, words: float) -> tuple["Counts", NDArray[np.intp]]:
        """Blocks of about that many words, and their edges among the present ones."""
        blocks = len(self.sizes)
        _, firsts = np.unique((self.sizes.cumsum() - self.sizes / 2) // words, return_index=True)
        edges = np.append(firsts, blocks)
        pool = sparse.csr_array(
            (np.ones(blocks, np.float32), np.arange(blocks, dtype=np.int32), edges.astype(np.int32))
        )
        sizes = np.add.reduceat(self.sizes, firsts)
        return Counts(sizes, np.ones(len(sizes), np.bool_), *(pool @ each for each in self[2:])), edges


def count_blocks(prose: Prose) -> Counts:
    sizes = np.diff(prose.edges)
    block = np.arange(len(sizes)).repeat(sizes)

    def tally(*columns: NDArray[np.integer], rows: NDArray[np.intp] = block) -> sparse.csr_array:
        """Count ids that stand one to a word (or to each of `rows`); a short array ends early."""
        hashed = np.concatenate([(ids % COLUMNS).astype(np.int32) for ids in columns])
        places = np.concatenate([rows[: len(ids)] for ids in columns]).astype(np.int32)
        return sparse.csr_array((np.ones(len(hashed), np.float32), (places, hashed)), (len(sizes), COLUMNS))

    def trait(name: str, of_word: Callable[[str], object]) -> NDArray[np.uint64]:
        hashes = [crc32(f"{name}{of_word(word)}".encode()) for word in prose.words]
        return np.array(hashes, dtype=np.uint64)[prose.sequence]

    words, stems = prose.word_ids[prose.sequence], prose.stem_ids[prose.sequence]
    opening, ending = trait("opening", lambda word: word[:2]), trait("ending", lambda word: word[-2:])
    initial, final = trait("initial", lambda word: word[0]), trait("final", lambda word: word[-1])
    marks = prose.marks.astype(np.uint64)
    marks_before = np.roll(marks, 1)
    marks_before[prose.edges[:-1][prose.at_sentence[:-1]]] = 1
    kind = trait("kind", _kind)
    habits = tally(
        *(words, ngram_ids(words, 2), ngram_ids(kind, 2), opening, ending, initial, final),
        *(trait("length", len), trait("shape", _shape), trait("prefix", lambda word: word[:3])),
        *(_pair(marks_before, kind), _pair(marks, np.zeros_like(marks))),
    )

    lengths = np.array([len(word) + 1 for word in prose.words], dtype=np.intp)[prose.sequence]
    running = code_points(" " + " ".join([prose.words[place] for place in prose.sequence.tolist()]))
    marked, mark = np.nonzero(prose.marks[:, None] >> np.arange(len(MARKS), dtype=np.uint16) & 1)
    return Counts(
        sizes=sizes,
        opens_sentence=prose.at_sentence[:-1],
        habits=habits,
        marks=tally(mark, rows=block[marked])[:, : len(MARKS)],
        stems=tally(stems),
        letters=tally(ngram_ids(running, _LETTER_GRAM), rows=block.repeat(lengths)),
        phrases=tally(words, ngram_ids(words, 2)),
    )


def _pair(first: NDArray[np.uint64], second: NDArray[np.uint64]) -> NDArray[np.uint64]:
    return ngram_ids(np.column_stack([first, second]).ravel(), 2)[::2]


def _shape(word: str) -> str:
    """The word's pattern, with its likely root letters masked: «مكتوب» and «مشروع» have one shape."""
    return "".join(letter if letter in _WEAK_LETTERS else "_" for letter in word)


def _kind(word: str) -> str:
    """A rough part of speech: a particle stands for itself, a longer word for its affixes."""
    if len(word) <= 2:
        return word
    opening = next((start for start in ("وال", "بال", "لل", "ال", *"وفبليتم") if word.startswith(start)), "")
    return opening + "_" + (word[-1] if word[-1] in "هات" else "")
