import numpy as np
import pytest

from aradash.style.detector.model import shipped_model
from training.style.books import read_book, split_by_author
from training.style.examples import overlaps
from training.style.network import Examples, fit_network
from training.style.splicer import Splicer


def book(author, era, sentence_words):
    text = ("ماء " * (sentence_words - 1) + "نهر. ") * 300
    return read_book(author, era, text)


@pytest.fixture(scope="module")
def books():
    """A block's size tells whose it is."""
    return [
        book("a", "old", 10),
        book("a", "old", 10),
        book("b", "old", 11),
        book("c", "new", 20),
        book("d", "new", 21),
    ]


def test_no_author_is_in_two_folds(books):
    one, other = (
        {book.author for book in fold} for fold in split_by_author(books, 2, np.random.default_rng(0))
    )
    assert (one | other, one & other) == (set("abcd"), set())


@pytest.mark.parametrize("splice", [Splicer.mixed, Splicer.with_part])
def test_the_marked_blocks_are_those_of_another_author_of_the_era(books, splice):
    splicer = Splicer(books, shipped_model().space, np.random.default_rng(0))
    for _ in range(20):
        blocks, pieces = splice(splicer, 2000)
        inserted = np.zeros(len(blocks.sizes), dtype=bool)
        for first, stop in pieces:
            inserted[first:stop] = True
        (host,), (guest,) = set(blocks.sizes[~inserted]), set(blocks.sizes[inserted])
        assert abs(host - guest) == 1


def test_either_half_of_a_text_in_two_parts_is_a_right_answer():
    words, firsts, stops = np.arange(0, 1100, 100), np.array([0, 6, 5]), np.array([6, 10, 10])
    assert overlaps(words, [(6, 10)], firsts, stops) == pytest.approx([1, 1, 0.8])
    assert overlaps(words, [(8, 10)], firsts, stops) == pytest.approx([0, 0.5, 0.4])


def test_a_network_learns_what_no_line_can():
    random = np.random.default_rng(0)
    features = random.normal(5, 2, (20_000, 2)).astype(np.float32)
    targets = (features[:, 0] > 5) ^ (features[:, 1] > 5)
    network = fit_network([Examples(features, targets.astype(np.float32))], (16, 8), 15, random)
    assert np.mean((network(features) > 0) == targets) > 0.9
