from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.text import Document, Part, PartKind, Span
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
    assert found.top_content_words == (Frequency("قال", 2, 1 / 3, "qal"),)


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


def counts(frequencies):
    return {each.term: each.occurrences for each in frequencies}


def test_different_spellings_are_different_words():
    found = text_statistics(
        Document("", "قال علي إن الكتاب على الطاولة، وأظن أن عليا صادق. سلم علي على أمه."), top=20
    )
    assert (found.words, found.distinct_words) == (14, 12)
    assert [counts(found.top_words)[word] for word in ("علي", "على", "إن", "أن")] == [2, 2, 1, 1]


def test_a_content_word_is_not_lost_to_the_particle_that_it_resembles():
    found = text_statistics(Document("", "علي على إمام أمام آية أية آلية إليه الى فى أن إنه 12"))
    assert counts(found.top_content_words) == {"علي": 1, "إمام": 1, "آية": 1, "آلية": 1}


@pytest.mark.parametrize(
    ("text", "words", "letters"),
    [
        ("النبي ﷺ", 2, 6),
        ("محمدﷺ، الله ﷻ", 4, 10),
        ("نحو 3.5% من 1,000", 4, 5),
        ("٣٫٥ ١٬٠٠٠ 10:30 2/3/2020", 4, 0),
        ("1، 2، 3.", 3, 0),
        ("متر² ½", 1, 3),
        ("ﻻ ﷲ", 2, 6),
    ],
)
def test_numbers_and_signs(text, words, letters):
    found = text_statistics(Document("", text))
    assert (found.words, found.letters) == (words, letters)


def test_what_a_reader_does_not_see_as_words_is_not_counted():
    kinds = (PartKind.HIDDEN, Span(2, 5)), (PartKind.FOOTNOTE_MARK, Span(7, 8)), (PartKind.WHITE, Span(9, 12))
    found = text_statistics(Document("", "كتخفياب1 سري", parts=tuple(Part(*each) for each in kinds)))
    assert counts(found.top_words) == {"كتاب": 1}


# Each word as it may be typed, and as a reader would list it.
TYPED = {word: word for word in ("على", "علي", "أن", "إن", "آن", "كتابة", "كتابه", "3.5", "1,000", "ﷺ")}
TYPED |= {"عَلَى": "على", "كتـــابة": "كتابة", "ا\u0654ن": "أن", "ﻋﻠﻲ": "علي", "The": "the", "the": "the"}


@given(st.lists(st.sampled_from(sorted(TYPED)), max_size=40), st.sampled_from([" ", "، ", ".\n", " (", "» "]))
def test_every_figure_agrees_with_a_count_of_the_words_that_were_typed(typed, separator):
    words = [TYPED[each] for each in typed]
    lettered = [word for word in words if not word[0].isdigit()]
    letters = "".join(lettered)
    found = text_statistics(Document("", separator.join(typed)), ngram_lengths=(3,), top=1000)
    assert (found.words, found.distinct_words, found.letters) == (len(words), len(set(words)), len(letters))
    assert found.mean_word_length == pytest.approx(len(letters) / max(1, len(lettered)))
    assert found.words_by_length == Counter(map(len, lettered))
    assert counts(found.top_words) == Counter(words)
    assert counts(found.top_ngrams[3]) == Counter(letters[at : at + 3] for at in range(len(letters) - 2))
