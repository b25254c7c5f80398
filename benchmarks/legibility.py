"""Rebuild the letter model that tells garbled PDF pages, and measure it on other texts.

python -m benchmarks.legibility DATA/books DATA/exara/source-documents
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np

from aradash.reading import read_paths
from aradash.reading.legibility import ALPHABET, LETTER_COSTS, is_garbled, trigrams

PAGE_LENGTHS = (30, 250)
PAGES = 2000
SMOOTHING = 0.1


def build(folder: Path) -> None:
    counts = np.full((len(ALPHABET),) * 3, SMOOTHING)
    for document in read_paths([folder]).documents:
        words = {word for word in document.tokens.words() if not word.strip(ALPHABET)}
        np.add.at(counts, trigrams(sorted(words)), 1)
    bits = -np.log2(counts / counts.sum(axis=2, keepdims=True))
    np.save(LETTER_COSTS, (10 * bits).round().astype(np.uint8))


def mistaken(letters: int, chance: random.Random) -> Callable[[str], str]:
    """Some letters stand for others, as with a wrong mapping."""
    plain = ALPHABET.strip()
    return lambda page: page.translate(
        {ord(letter): chance.choice(plain.replace(letter, "")) for letter in chance.sample(plain, letters)}
    )


def measure(folder: Path) -> None:
    chance = random.Random(0)
    texts = [document.text.split() for document in read_paths([folder]).documents]
    damages: dict[str, Callable[[str], str]] = {
        "sound": str,
        "backwards": lambda page: page[::-1],
        "8 letters wrong": mistaken(8, chance),
        "all letters wrong": mistaken(len(ALPHABET) - 1, chance),
        "read as Latin-1": lambda page: page.encode("cp1256", "ignore").decode("latin-1"),
    }
    for length in PAGE_LENGTHS:
        pages = [" ".join(t[at : at + length]) for t in texts for at in range(0, len(t) - length, length)]
        pages = chance.sample(pages, min(PAGES, len(pages)))
        for name, damage in damages.items():
            flagged = sum(is_garbled(damage(page)) for page in pages)
            print(f"{length:4} words, {name:18} {flagged:5} of {len(pages)} called garbled")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("training", type=Path)
    parser.add_argument("testing", type=Path)
    arguments = parser.parse_args()
    build(arguments.training)
    measure(arguments.testing)


if __name__ == "__main__":
    main()
