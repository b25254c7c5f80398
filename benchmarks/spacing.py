"""Measure how much of a copy is still matched when its words are split or run together.

python -m benchmarks.spacing DATA/exara/source-documents
"""

import argparse
import random
import re
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from aradash.matching.index import SourceIndex
from aradash.matching.matcher import find_matches
from aradash.reading import read_paths
from aradash.text import Document

TEXTS, WORDS = 25, 400
NON_JOINING = "اأإآدذرزوؤة"


def tricks(chance: random.Random) -> dict[str, Callable[[str], str]]:
    def split(share: float) -> Callable[[str], str]:
        def cut(word: re.Match[str]) -> str:
            at = chance.randrange(1, len(word[0]))
            return f"{word[0][:at]} {word[0][at:]}" if chance.random() < share else word[0]

        return lambda text: re.sub(r"\w{3,}", cut, text)

    def join(share: float) -> Callable[[str], str]:
        return lambda text: re.sub(" ", lambda _: " " * (chance.random() >= share), text)

    return {
        "unchanged": str,
        "a space after non-joining letters": lambda text: re.sub(rf"(?<=[{NON_JOINING}])(?=\w)", " ", text),
        "no space after non-joining letters": lambda text: re.sub(f"(?<=[{NON_JOINING}]) ", "", text),
        "a space after every letter": lambda text: re.sub(r"(?<=\w)(?=\w)", "\u200a", text),
        "no spaces": join(1),
        "a fifth of the spaces gone": join(0.2),
        "every word split": split(1),
        "a third of the words split": split(1 / 3),
        "a sixth of the words split": split(1 / 6),
        "split and joined at random": lambda text: join(0.4)(split(0.5)(text)),
        "a space after each opening waw": lambda text: re.sub(r"\bو(?=\w\w)", "و ", text),
    }


def matched_share(text: str, source: str) -> float:
    document = Document("", text)
    found = find_matches(document, [SourceIndex.build([Document("", source)])])
    return float(document.tokens.mask(match.span for match in found.matches).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("texts", type=Path)
    chance = random.Random(0)
    paths = chance.sample(sorted(parser.parse_args().texts.glob("*.txt")), TEXTS)
    texts = [" ".join(document.text.split()[:WORDS]) for document in read_paths(paths).documents]
    for name, trick in tricks(chance).items():
        shares = [matched_share(trick(text), text) for text in texts]
        shares += [matched_share(text, trick(text)) for text in texts]
        print(f"{name:36} mean {mean(shares):6.1%}, worst {min(shares):6.1%}")


if __name__ == "__main__":
    main()
