from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.text import Document
from aradash.text.statistics import Frequency, dissimilarity, dissimilarity_matrix, text_statistics
from aradash.text.stop_words import is_stop_word
from aradash.text.tokens import tokenise


def test_table_1_of_a_small_text():
    found = text_statistics(Document("", "قالَ في البيت: قال في، في!"), ngram_lengths=(3, 4), top=1)
    assert (found.words, found.letters, found.distinct_words) == (6, 17, 3)
    assert found.words_by_length == {2: 3, 3: 2, 5: 1}
    assert found.length_share(2) == 0.5
    assert found.mean_word_length == 17 / 6
    assert found.top_ngrams == {
        3: (Frequency("قال", 2, 2 / 15, "qal"),),
        4: (Frequency("قالف", 2, 2 / 14, "qalf"),),
    }
    assert found.top_words == (Frequency("في", 3, 0.5, "fy"),)
    assert found.top_content_words == (Frequency("قالَ", 2, 1 / 3, "qal"),)


def test_a_text_without_words_has_empty_statistics():
    found = text_statistics(Document("", " ... "))
    assert (found.words, found.letters, found.mean_word_length, found.length_share(3)) == (0, 0, 0, 0)
    assert (found.words_by_length, found.top_ngrams, found.top_words) == ({}, {3: (), 4: ()}, ())


@pytest.mark.parametrize("arguments", [{"ngram_lengths": (0,)}, {"top": -1}])
def test_nonsense_is_refused(arguments):
    with pytest.raises(ValueError):
        text_statistics(Document("", "نص"), **arguments)


def test_equation_1_sums_over_the_first_text():
    a, b = Document("", "ببت"), Document("", "ب")
    assert dissimilarity(a, b, n=1) == pytest.approx(0.4**2 + 4)
    assert dissimilarity(b, a, n=1) == pytest.approx(0.4**2)
    assert dissimilarity(a, b, n=1, normalised=True) == pytest.approx((0.4**2 + 4) / 8)


@given(st.lists(st.text("بتث ", max_size=30), max_size=5), st.integers(1, 4))
def test_the_matrix_follows_equation_1(texts, n):
    def profile(text):
        letters = text.replace(" ", "")
        counts = Counter(letters[i : i + n] for i in range(len(letters) - n + 1))
        return Counter({gram: count / counts.total() for gram, count in counts.items()})

    profiles = list(map(profile, texts))
    expected = [sum((2 * (a[g] - b[g]) / (a[g] + b[g])) ** 2 for g in a) for a in profiles for b in profiles]
    found = dissimilarity_matrix([Document("", text) for text in texts], n)
    np.testing.assert_allclose(found.ravel(), expected, atol=1e-9)


def test_stop_words_are_known_in_any_spelling_and_with_their_clitics():
    assert is_stop_word(tokenise("إلى الي وَعَلَيْهِمْ فإنها التى The dans").ids).all()
    assert not is_stop_word(tokenise("كتاب فهم فلك علم ولد science").ids).any()
