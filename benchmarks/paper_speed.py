"""Time the style function and the four maps on 94,000 words, and race the map's training with MiniSom."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from minisom import MiniSom
from numpy.typing import NDArray

from aradash.style.maps import MapsSettings, Series, train_maps, window_vectors
from aradash.style.ngram import style_function
from aradash.style.som import SelfOrganizingMap
from aradash.text import Document
from benchmarks.score import read_folder

PAPERS_LONGEST_TEXT = 94_000
REPEATS = 5


def cpu_seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def race(vectors: NDArray[np.float64]) -> str:
    """The same vectors, lattice, first rate, first radius and number of updates; the best of a few runs."""
    ours = SelfOrganizingMap()
    our_times, their_times = [], []
    for _ in range(REPEATS):
        our_times.append(cpu_seconds(partial(ours.fit, vectors)))
        side, rate = ours.side_, ours.settings.learning_rate
        theirs = MiniSom(side, side, vectors.shape[1], sigma=side / 2, learning_rate=rate, random_seed=0)
        their_times.append(cpu_seconds(partial(theirs.train, vectors, ours.updates_, random_order=True)))
    error = ours.quantization_error(vectors) / theirs.quantization_error(vectors) - 1
    return (
        f"{side} x {side}, {ours.updates_} updates: {min(our_times):.3f} s against {min(their_times):.3f} s, "
        f"{min(their_times) / min(our_times):.1f}x as fast, quantization error {error:+.1%}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, help="a folder of text files")
    parser.add_argument("--words", type=int, default=PAPERS_LONGEST_TEXT)
    options = parser.parse_args()
    text = ""
    for book in read_folder(options.books):
        text += book.text + "\n"
        if len(ends := Document("", text).tokens.ends) >= options.words:
            text = text[: ends[options.words - 1]]
            break
    document = Document("", text)
    print(f"{len(document.tokens)} words, seconds of CPU, splitting into words included")
    print(f"style function: {cpu_seconds(lambda: style_function(Document('', text))):.2f}")
    for label in ("four maps, loading scikit-learn", "four maps again"):
        print(f"{label}: {cpu_seconds(lambda: train_maps(Document('', text))):.2f}")
    for series in Series:
        print(f"{series} beside MiniSom, {race(window_vectors(document, series, MapsSettings()))}")


if __name__ == "__main__":
    main()
