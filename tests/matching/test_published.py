from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.matching.published import PaperIndex, PaperSettings, correlate_segments, find_paper_matches
from aradash.matching.published.correlation import Segments, equal_segments
from aradash.matching.result import Candidate, Likeness
from aradash.text import Document

WORDS = ["".join(letters) for letters in product("جحخسشصضطظ", repeat=4)]


def words(first, count):
    return " ".join(WORDS[first : first + count])


def compare(text, *sources, settings=None):
    index = PaperIndex.build([Document("", source, id=str(n)) for n, source in enumerate(sources)], settings)
    return find_paper_matches(Document("", text), index, settings)


def test_segments_are_cut_as_in_figure_2():
    segments = Segments.cut(np.arange(1, 16, dtype=np.uint64), 8, 3)
    assert (segments.firsts.tolist(), segments.lengths.tolist()) == ([0, 5, 10], [8, 8, 5])


@given(
    *[st.lists(st.integers(1, 9), max_size=45)] * 2, st.integers(2, 8), st.sampled_from([0.3, 0.6, 0.75, 1])
)
def test_the_shortcut_finds_every_pair_that_passes_equation_5(a, b, size, threshold):
    def similarity(one, other):
        return sum(word in other for word in one) / len(one)

    cut = [Segments.cut(np.array(ids, dtype=np.uint64), size, 1) for ids in (a, b)]
    rows, columns = (
        [ids[first : first + size] for first in s.firsts] for ids, s in zip((a, b), cut, strict=True)
    )
    expected = [
        (i, j)
        for (i, row), (j, column) in product(enumerate(rows), enumerate(columns))
        if min(similarity(row, column), similarity(column, row)) >= threshold
    ]
    assert [(pair.segment, j) for pair in equal_segments(*cut, threshold) for j in pair.others] == expected


def test_candidates_carry_their_jaccard_values():
    found = compare(words(0, 12), words(100, 12), "في " + words(5, 12), "", settings=PaperSettings.printed())
    assert found.candidates == (
        Candidate("1", 5 / 15, True),
        Candidate("0", 0, False),
        Candidate("2", 0, False),
    )


def test_a_copy_is_found_in_the_characters_as_typed():
    copied = words(10, 38)
    text = f"{words(500, 20)}: «{copied.replace('ج', 'جَـ')}». {words(600, 20)}"
    (match,) = compare(text, words(0, 100)).matches
    assert (match.span.start, match.span.end) == (text.index("«") + 1, text.index("»"))
    assert match.source_span.of(words(0, 100)) == copied
    assert (match.likeness, match.words, match.similarity) == (Likeness.VERBATIM, 38, 1)


def test_the_printed_jaccard_threshold_drops_a_source_that_gave_one_passage():
    text, source = f"{words(0, 20)} {words(1000, 300)}", words(0, 300)
    assert len(compare(text, source).matches) == 1
    assert compare(text, source, settings=PaperSettings.printed()).matches == ()


@pytest.mark.parametrize(("between", "second", "passages"), [(22, 40, 1), (82, 40, 2), (22, 400, 2)])
def test_passages_merge_when_close_in_both_texts(between, second, passages):
    text = f"{words(0, 18)} {words(1000, between)} {words(second, 18)}"
    assert len(compare(text, words(0, 500)).matches) == passages


def test_a_text_is_never_its_own_source_but_a_second_upload_is():
    text, again = Document("a", words(0, 30)), Document("a", words(0, 30))
    found = find_paper_matches(text, PaperIndex.build([text, again]))
    assert [c.source_id for c in found.candidates] == [m.source_id for m in found.matches] == [again.id]


def test_an_index_built_with_other_settings_gives_the_same_answer():
    settings, index = PaperSettings(fingerprint_words=4), PaperIndex.build([Document("", words(5, 12))])
    assert find_paper_matches(Document("", words(0, 12)), index, settings).candidates[0].jaccard == 4 / 14


@pytest.mark.parametrize("period", [1, 7, 60])
def test_repetition_on_both_sides_is_one_match(period):
    text = " ".join([words(0, period)] * (8400 // period))
    (match,) = compare(text, text).matches
    assert match.words > 8390


@pytest.mark.parametrize("text", ["", "في من على", "جججج"])
def test_a_text_without_segments_to_share_matches_nothing(text):
    assert compare(text, words(0, 30), "", settings=PaperSettings(jaccard_threshold=0)).matches == ()
    assert compare(text).candidates == ()


def test_two_segments_word_by_word():
    a, b = "ذهبَ الولد إلى المدرسة صباحا", "إلى المدرسه ذهب الولد"
    found = correlate_segments(a, b)
    assert found.words_a == ("ذهبَ", "الولد", "المدرسة", "صباحا")
    assert found.factors.tolist() == [[0, 1, 0], [0, 0, 1], [1, 0, 0], [0, 0, 0]]
    assert (found.mu_a.tolist(), found.mu_b.tolist()) == ([1, 1, 1, 0], [1, 1, 1])
    assert (found.similarity_ab, found.similarity_ba, found.equal) == (0.75, 1, True)
    assert not correlate_segments(a, b, PaperSettings.printed()).equal
    assert correlate_segments(a, b, PaperSettings(remove_stop_words=False)).similarity_ab == 0.8
    assert not correlate_segments("", b).equal


@pytest.mark.parametrize(
    "values",
    [{"segment_overlap": 8}, {"similarity_threshold": 0}, {"jaccard_threshold": 2}, {"merge_gap": -1}],
)
def test_nonsense_is_refused(values):
    with pytest.raises(ValueError):
        PaperSettings(**values)


def test_a_copy_out_of_step_with_the_segments_is_trimmed_and_still_verbatim():
    text = f"{words(900, 1)} {words(11, 16)} {words(800, 1)}"
    (match,) = compare(text, words(0, 100)).matches
    assert (match.span.of(text), match.likeness) == (words(11, 16), Likeness.VERBATIM)


def test_a_passage_in_two_sources_is_one_match():
    (match,) = compare(words(0, 38), words(0, 23), words(0, 38)).matches
    assert (match.source_id, [other.source_id for other in match.also]) == ("1", ["0"])
