"""Rebuild the style model from a folder of books with an INDEX.tsv of file, author and era."""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from aradash.style.detector.model import MODEL_FILE, Model, Networks
from training.style.books import Splicer, read_books, split_by_author
from training.style.calibration import Fold, calibrate
from training.style.network import PARTS, PASSAGES, committee, train_folds
from training.style.saving import save_model
from training.style.space import fit_space

FOLDS = 3


def train(folder: Path, texts: int, seed: int) -> Model:
    """Each third of the authors is judged by a space and networks that were fitted without it."""
    random = np.random.default_rng(seed)
    books = read_books(folder)
    thirds = split_by_author(books, FOLDS, random)
    splicers = [Splicer(third, random) for third in thirds]
    spaces = [
        fit_space([book for other in thirds if other is not third for book in other]) for third in thirds
    ]
    passages = train_folds(splicers, spaces, PASSAGES, texts)
    parts = train_folds(splicers, spaces, PARTS, texts * 2 // 5)
    random = np.random.default_rng([seed, 1])
    fresh = [Splicer(third, random) for third in thirds]
    calibration = calibrate(list(map(Fold, fresh, spaces, map(Networks, passages, parts))), texts // 3)
    return Model(fit_space(books), Networks(committee(passages), committee(parts)), calibration)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m training.style", description=__doc__)
    parser.add_argument("books", type=Path)
    parser.add_argument("--out", type=Path, default=MODEL_FILE.path, help="default: the shipped model")
    parser.add_argument(
        "--texts", type=int, default=3000, help="texts spliced from each third of the authors"
    )
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args(arguments)
    save_model(train(options.books, options.texts, options.seed), options.out)
    print(f"{options.out}: {options.out.stat().st_size / 1e6:.1f} MB, {time.process_time():.0f} s of CPU")


if __name__ == "__main__":
    main()
