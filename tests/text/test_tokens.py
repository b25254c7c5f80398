import arabic_reshaper
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aradash.text import Document, Part, PartKind, Span
from aradash.text.normalise import fold
from aradash.text.tokens import ngram_ids, tokenise, tokenise_each


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("أَإِآٱ", "اااا"),
        ("مدرسـةٌ", "مدرسه"),
        ("على کتابی", "علي كتابي"),
        ("مؤمن رئيس", "مومن رييس"),
        ("ك\u200bت\u200fا\u00adب", "كتاب"),
        ("١٢٣ ۴۵", "123 45"),
        ("ﻻ ﷲ ﺑﹶﺎﺏ", "لا الله باب"),
        ("ﷺ", "صلي الله عليه وسلم"),
        ("﴿قل﴾هو", "قل هو"),
        ("Élève, cоpy", "eleve copy"),
    ],
)
def test_spelling_is_folded(typed, plain):
    assert fold(typed) == tokenise(typed).folded == plain


def test_words_split_where_the_script_changes():
    assert tokenise("وPython كلمة1").words() == ["و", "python", "كلمه", "1"]


def test_a_word_keeps_its_closing_marks():
    text = "«كَتَبَ» الدرسَ"
    tokens = tokenise(text)
    assert [tokens.span(i, i + 1).of(text) for i in range(2)] == ["كَتَبَ", "الدرسَ"]


@given(st.text())
def test_any_text_gives_ordered_spans_and_one_id_for_each_spelling(text):
    tokens = tokenise(text)
    words = tokens.words()
    assert len(words) == len(tokens)
    assert (tokens.starts < tokens.ends).all() and (np.diff(tokens.starts) >= 0).all()
    assert len(set(words)) == len(set(tokens.ids)) == len(set(zip(words, tokens.ids, strict=True)))
    assert all(word in fold(tokens.span(i, i + 1).of(text)) for i, word in enumerate(words))


@given(st.text("ابتجدرسعفقكلمنهويءأإآؤئىة "))
def test_presentation_forms_read_as_their_letters(text):
    assert tokenise(arabic_reshaper.reshape(text)).folded == tokenise(text).folded


def test_hidden_text_joins_and_white_text_separates():
    parts = (Part(PartKind.HIDDEN, Span(2, 3)), Part(PartKind.WHITE, Span(5, 6)))
    assert Document("a", "كتxابxجديد", parts).tokens.words() == ["كتاب", "جديد"]


def test_ngram_ids_depend_on_order():
    grams = ngram_ids(tokenise("ا ب ا ب").ids, 2)
    assert grams[0] == grams[2] != grams[1]


@given(st.lists(st.text("اب َ1a.\u200bﻻﷺ", max_size=12), max_size=5))
def test_texts_are_split_together_as_they_are_alone(texts):
    def plain(tokens):
        return {name: list(values) for name, values in vars(tokens).items()}

    assert [plain(each) for each in tokenise_each(texts)] == [plain(tokenise(text)) for text in texts]
