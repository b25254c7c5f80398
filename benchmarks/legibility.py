"""Measure how well the letter model tells garbled pages from sound ones.

python -m benchmarks.legibility DATA/exara/source-documents
"""

import argparse
import random
from collections.abc import Callable
from pathlib import Path

from aradash.reading import read_paths
from aradash.reading.legibility import ALPHABET, is_garbled

PAGE_LENGTHS = (30, 250)
PAGES = 2000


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
    parser.add_argument("texts", type=Path)
    measure(parser.parse_args().texts)


if __name__ == "__main__":
    main()
