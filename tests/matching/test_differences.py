import pytest

from aradash.matching.differences import differing_words
from aradash.matching.result import Likeness, Match
from aradash.text import Document, Span


@pytest.mark.parametrize(
    ("text", "source", "only_in_text", "only_in_source"),
    [
        ("ذهب الولدُ إلى المدرسة", "ذهب الولد الى المدرسه", [], []),
        ("إلى المدرسة ذهب الولد", "ذهب الولد إلى المدرسة", [], []),
        ("مضى الطفلُ، إلى المدرسة", "ذهب إلى المدرسة صباحا", ["مضى الطفلُ"], ["ذهب", "صباحا"]),
        ("في الصيف نام في البيت", "نام في البيت", ["في الصيف"], []),
        ("كتاب", "قلم", ["كتاب"], ["قلم"]),
    ],
)
def test_the_words_that_the_other_side_lacks(text, source, only_in_text, only_in_source):
    before = "مقدمة لا تحسب. "
    a, b = Document("a", before + text), Document("b", source + ". خاتمة")
    match = Match(Span(len(before), len(a.text)), b.id, Span(0, len(source)), Likeness.REWORDED, 4, 0.5)
    here, there = differing_words(a, b, match)
    assert [span.of(a.text) for span in here] == only_in_text
    assert [span.of(b.text) for span in there] == only_in_source
