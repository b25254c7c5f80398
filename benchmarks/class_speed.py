"""Time the class comparison on essays cut from a folder of long UTF-8 texts, for growing classes."""

import argparse
import random
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from aradash.matching.classmates import compare_class
from aradash.text import Document

ESSAY_WORDS = 2000
PROMPT_WORDS, PASSAGE_WORDS = 60, 600
SCENES = {
    "own work": (False, None),
    "one prompt in all": (True, None),
    "prompt; 5 in 6 copy a passage": (True, 0.0),
    "prompt; 5 in 6 copy it and change a tenth": (True, 0.1),
}
"""Whether all carry the prompt, and the share of a copied passage's words that each copier replaces."""


def essays(words: Sequence[str], count: int, prompted: bool, changed: float | None) -> Iterator[Document]:
    chance = random.Random(0)
    prompt = words[:PROMPT_WORDS] if prompted else []
    passage = words[PROMPT_WORDS : PROMPT_WORDS + PASSAGE_WORDS]
    for number in range(1, count + 1):
        essay = [*prompt, "\n", *words[number * ESSAY_WORDS : (number + 1) * ESSAY_WORDS]][:ESSAY_WORDS]
        if changed is not None and number % 6:
            essay[-PASSAGE_WORDS:] = (
                chance.choice(words) if chance.random() < changed else word for word in passage
            )
        yield Document(str(number), " ".join(essay))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a folder of .txt files")
    parser.add_argument("--sizes", type=int, nargs="+", default=[75, 150, 300])
    options = parser.parse_args()
    words = [word for path in sorted(options.data.rglob("*.txt")) for word in path.read_text("utf-8").split()]
    if len(words) < (max(options.sizes) + 1) * ESSAY_WORDS:
        parser.error(f"{options.data} has too few words for {max(options.sizes)} essays")
    for name, scene in SCENES.items():
        for size in options.sizes:
            documents = list(essays(words, size, *scene))
            started = time.process_time()
            result = compare_class(documents)
            seconds = time.process_time() - started
            matched, prompted = (
                sum(map(bool, found.values())) for found in (result.matches, result.assignment)
            )
            print(f"{name}: {size} essays, {seconds:.2f} s of CPU; {matched} match, {prompted} have a prompt")


if __name__ == "__main__":
    main()
