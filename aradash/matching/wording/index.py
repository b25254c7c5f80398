"""Sources made ready for matching: their words, and where each phrase and each rare stem occurs."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from aradash.matching.words import Words, groups, pack, unpack
from aradash.text import Document, Progress, no_progress
from aradash.text.lexicon import rarity
from aradash.text.tokens import ngram_ids

INDEX_VERSION = 5
"""Raise it whenever these arrays change: saved indexes are then rebuilt."""
PHRASE_WORDS = 4
_RARE = 7.0
"""Stems of at least this rarity (once in 1,100 words) are indexed one by one."""
_PLACES_PER_PHRASE = 2
"""In one text. More would add nothing but time on text that repeats itself."""
_SIEVE_SPARE_BITS = 3
_KEPT_ECHO = 10
"""Repeats so few words after a phrase's first place stay, so one word said over and over keeps a run."""


class Keys(NamedTuple):
    """Sorted `pack`s of a key and a word's place."""

    phrases: NDArray[np.uint64]
    stems: NDArray[np.uint64]


def phrase_keys(words: Words) -> NDArray[np.uint64]:
    phrases = ngram_ids(words.stems, PHRASE_WORDS).astype(np.uint32)
    return pack(phrases, np.arange(len(phrases)))


def stem_keys(words: Words) -> NDArray[np.uint64]:
    rare = np.flatnonzero(rarity(words.stems) >= _RARE)
    return pack(words.stems[rare], rare)


@dataclass(frozen=True, eq=False)
class SourceIndex:
    source_ids: tuple[str, ...]
    bounds: NDArray[np.int64]
    """Where each source's words begin in `words`, and where the last one's end."""
    words: Words
    keys: Keys

    @classmethod
    def build(cls, documents: Iterable[Document], progress: Progress = no_progress) -> Self:
        sources = list(documents)
        texts: list[Words] = []
        for source in sources:
            progress(len(texts) / len(sources))
            texts.append(Words.of(source))
        index = cls.of_words([source.id for source in sources], texts)
        progress(1)
        return index

    @classmethod
    def of_words(cls, source_ids: Sequence[str], texts: Sequence[Words]) -> Self:
        bounds = np.cumsum([0, *map(len, texts)], dtype=np.int64)
        phrases, stems = [np.zeros(0, dtype=np.uint64)], [np.zeros(0, dtype=np.uint64)]
        for first, text in zip(bounds.astype(np.uint64), texts, strict=False):
            own_phrases, own_stems = phrase_keys(text), stem_keys(text)
            repeated = _repeated(own_phrases, len(text))
            phrases.append(own_phrases[~repeated[unpack(own_phrases)[1]]] + first)
            stems.append(own_stems[~repeated[unpack(own_stems)[1]]] + first)
        keys = Keys(_merged(phrases), _merged(stems))
        return cls(tuple(source_ids), bounds, Words.joined(texts), keys)

    def source(self, number: int) -> Words:
        return self.words[self.bounds[number] : self.bounds[number + 1]]

    def may_hold(self, phrases: NDArray[np.uint64]) -> NDArray[np.intp]:
        """Which of the packed phrases are worth a search. Most occur nowhere, and one bit tells that."""
        bits, shift = self._sieve
        slots = (phrases >> shift).view(np.int64)
        return np.flatnonzero(bits.take(slots >> 3) >> (slots & 7).astype(np.uint8) & 1 != 0)

    @cached_property
    def _sieve(self) -> tuple[NDArray[np.uint8], np.uint64]:
        width = min(len(self.keys.phrases).bit_length() + _SIEVE_SPARE_BITS, 32)
        held, shift = np.zeros(1 << width, dtype=np.bool_), np.uint64(64 - width)
        held[(self.keys.phrases >> shift).view(np.int64)] = True
        return np.packbits(held, bitorder="little"), shift

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, array in zip(_ARRAYS, [self.bounds, *self.keys, *self.words.columns()], strict=True):
            np.save(folder / f"{name}.npy", array)
        header = {"version": INDEX_VERSION, "source_ids": self.source_ids}
        (folder / "index.json").write_text(json.dumps(header), "utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        """Maps the arrays without reading them. Raises OSError or ValueError if the folder is no index."""
        header = json.loads((folder / "index.json").read_text("utf-8"))
        if header.get("version") != INDEX_VERSION:
            raise ValueError(f"{folder} holds an index of another version")
        bounds, phrases, stems, *columns = (
            np.asarray(np.lib.format.open_memmap(folder / f"{name}.npy", mode="r")) for name in _ARRAYS
        )
        return cls(tuple(header["source_ids"]), bounds, Words(*columns), Keys(phrases, stems))


_ARRAYS = ("bounds", *(f"{name}_places" for name in Keys._fields), *(field.name for field in fields(Words)))


def _merged(parts: list[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    """Empties the list and sorts in place, to keep one copy of a large table in memory."""
    table = np.concatenate(parts)
    parts.clear()
    table.sort()
    return table


def _repeated(phrases: NDArray[np.uint64], words: int) -> NDArray[np.bool_]:
    """Which words begin a phrase that the text has already had often enough."""
    keys, places = unpack(phrases)
    firsts, sizes = groups(keys)
    later = np.flatnonzero(keys[_PLACES_PER_PHRASE:] == keys[:-_PLACES_PER_PHRASE]) + _PLACES_PER_PHRASE
    repeated = np.zeros(words, dtype=np.bool_)
    repeated[places[later]] = places[later] - places[firsts.repeat(sizes)[later]] >= _KEPT_ECHO
    return repeated
