import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.style.ngram import NgramSettings, StyleFunction, explain_window, flag_windows, style_function
from aradash.text import Document, Span


def equation_4(part, whole, settings):
    """In the printed form, with equation 2's k."""
    n = settings.n
    a, t = (Counter(s[i : i + n] for i in range(len(s) - n + 1)) for s in (part, whole))
    scaled = [a.total() * t[gram] / a[gram] for gram in a]
    total = sum(((t.total() - k) / (t.total() + k)) ** 2 for k in scaled)
    return total / (len(a) if settings.divide_by_distinct else a.total())


def function_of(values):
    return StyleFunction(tuple(Span(10 * i, 10 * i + 15) for i in range(len(values))), np.array(values))


@given(
    st.text("بتثج ", min_size=20, max_size=120),
    st.builds(
        NgramSettings,
        n=st.integers(1, 4),
        window=st.integers(8, 30),
        step=st.integers(1, 40),
        shortest_window=st.none() | st.integers(4, 8),
        divide_by_distinct=st.booleans(),
    ),
)
def test_the_style_function_follows_equations_4_and_5(text, settings):
    letters = text.replace(" ", "")
    starts = range(0, len(letters) - settings.minimum_letters + 1, settings.step)
    parts = [letters[start : start + settings.window] for start in starts]
    function = style_function(Document("", text), settings)
    assert function.values.tolist() == pytest.approx([equation_4(p, letters, settings) for p in parts])
    for window, part in zip(function.windows, parts, strict=True):
        assert part in window.of(text).replace(" ", "")


def test_windows_count_letters_and_point_at_whole_words_as_typed():
    text = "«كَتَبَ» الولـــد، درسه"
    function = style_function(Document("", text), NgramSettings(n=2, window=6, step=3))
    assert [window.of(text) for window in function.windows] == [
        "كَتَبَ» الولـــد",
        "الولـــد، درسه",
        "الولـــد، درسه",
    ]


def test_the_peak_is_left_out_of_the_threshold_and_then_flagged():
    result = flag_windows(function_of([0.1, 0.3, 0.1, 0.3, 0.9, 0.9, 0.1, 0.3]))
    assert (result.mean, result.deviation) == pytest.approx((0.375, 0.099375**0.5))
    assert (result.reduced_mean, result.reduced_deviation, result.threshold) == pytest.approx((0.2, 0.1, 0.4))
    assert np.flatnonzero(result.flagged).tolist() == [4, 5]
    assert (result.stretches, result.p_disc) == ((Span(40, 65),), 25)


@pytest.mark.parametrize("settings", [NgramSettings(sensitivity=8), NgramSettings(minimum_deviation=0.4)])
def test_stricter_settings_silence_the_peak(settings):
    assert flag_windows(function_of([0.1, 0.3, 0.1, 0.3, 0.9, 0.9, 0.1, 0.3]), settings).stretches == ()


def test_a_passage_in_other_letters_is_flagged():
    draw = random.Random(0).choices
    words = ["".join(draw("سشصض" if 3000 <= i < 3400 else "بتثج", k=5)) for i in range(6000)]
    result = flag_windows(style_function(Document("", " ".join(words))))
    assert any(stretch.overlap(Span(18000, 20400)) == 2400 for stretch in result.stretches)
    assert result.p_disc < 25


@pytest.mark.parametrize(
    "text", ["", "كلمة", "كلمة أخرى مكررة هنا جدا " * 3000], ids=["empty", "tiny", "repeated"]
)
def test_nothing_is_flagged_without_a_difference(text):
    result = flag_windows(style_function(Document("", text), NgramSettings(step=19)))
    assert (result.stretches, result.p_disc) == ((), 0)


@pytest.mark.parametrize("distinct", [True, False])
def test_the_explanation_adds_up_to_the_curve(distinct):
    document = Document("", "ببب تب ثبب تتج")
    settings = NgramSettings(n=2, window=5, step=4, shortest_window=3, divide_by_distinct=distinct)
    function = style_function(document, settings)
    for index, value in enumerate(function.values):
        explained = explain_window(document, settings, index)
        assert explained.span == function.windows[index]
        assert sum(row.term for row in explained.terms) / explained.divisor == pytest.approx(value)
    row = next(row for row in explain_window(document, settings, 0).terms if row.gram == "بب")
    assert row[1:] == pytest.approx((2, 3, 0.5, 0.3, 1 / 16))


@pytest.mark.parametrize(
    "values", [{"n": 0}, {"window": 3}, {"step": 0}, {"shortest_window": 2001}, {"sensitivity": float("nan")}]
)
def test_nonsense_is_refused(values):
    with pytest.raises(ValueError):
        NgramSettings(**values)
