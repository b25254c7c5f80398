"""Each figure is counted again here by plain splitting, which shares no code with the product."""

import re
from collections import Counter

import pytest

from aradash.i18n import Translator
from aradash.presentation.style import reason_sentence
from aradash.style.detector import analyse_style
from aradash.style.tally import Tally
from aradash.style.verdict import Reason, ReasonKind
from aradash.text import Document, Part, PartKind, Span

SHORT, LONG = "ماء " * 9 + "ماء. ", "مستشفى " * 29 + "مستشفى. "


def words(text):
    return re.findall("[ء-ي]+|[0-9٠-٩]+", re.sub("[\u064b-\u0652ـ]", "", text))


def counted(reason, text):
    if reason.kind is ReasonKind.WORD:
        return words(text).count(reason.term)
    if reason.kind is ReasonKind.PUNCTUATION:
        return text.count(reason.term)
    if reason.kind is ReasonKind.WORD_LENGTH:
        lettered = [word for word in words(text) if word.isalpha()]
        return len("".join(lettered)) / len(lettered)
    return len(words(text)) / len([part for part in re.split("[.؟!…]", text) if words(part)])


def reasons_for(before, stretch, after):
    analysis = analyse_style(Document("a", before + stretch + after))
    found = analysis.evidence.reasons(Span(len(before), len(before + stretch)))
    return {(reason.kind, reason.term): (reason.inside, reason.outside) for reason in found}


def test_every_reason_agrees_with_an_independent_count(two_voices):
    analysis, checked = analyse_style(Document("a", two_voices)), set()
    ends = [found.end() for found in re.finditer(r"[.؟!]\s", two_voices)]
    for start, end in zip(ends[::4], ends[10::4], strict=False):
        inside, outside = two_voices[start:end], two_voices[:start] + two_voices[end:]
        reasons = analysis.evidence.reasons(Span(start, end))
        assert reasons
        for reason in reasons:
            checked.add(reason.kind)
            assert (reason.inside_words, reason.outside_words) == (len(words(inside)), len(words(outside)))
            if reason.kind is ReasonKind.VOCABULARY:
                elsewhere = set(words(outside))
                shared = [word for word in words(inside) if word in elsewhere]
                assert reason.inside == pytest.approx(len(shared) / len(words(inside)))
                assert reason.inside < reason.outside
            else:
                expected = counted(reason, inside), counted(reason, outside)
                assert (reason.inside, reason.outside) == pytest.approx(expected)
    assert checked == set(ReasonKind)


def test_means_are_worked_out_from_the_text():
    found = reasons_for(SHORT * 30, LONG * 5, SHORT * 30)
    assert found[ReasonKind.SENTENCE_LENGTH, ""] == (30, 10)
    assert found[ReasonKind.WORD_LENGTH, ""] == (6, 3)
    assert found[ReasonKind.VOCABULARY, ""] == (0, 1)


def test_a_sentence_that_ends_inside_a_quotation_ends():
    sentence = "مستشفى " * 5 + "«" + "مستشفى " * 4 + "مستشفى.» "
    assert reasons_for(LONG * 15, sentence * 10, LONG * 15)[ReasonKind.SENTENCE_LENGTH, ""] == (10, 30)


def test_what_only_a_quotation_does_is_no_reason():
    quotation = "قال: «" + "لعل نهر! " * 20 + "» "
    terms = {term for _, term in reasons_for(SHORT * 30, SHORT * 3 + quotation + SHORT * 3, SHORT * 30)}
    assert not terms & {"لعل", "نهر", "!"}


def test_hidden_text_is_not_counted():
    text = SHORT * 30 + "لعل نهر جرى. " * 20 + "لعل " * 50 + SHORT * 30
    hidden = Span(text.index("لعل لعل"), len(text) - len(SHORT * 30))
    analysis = analyse_style(Document("a", text, (Part(PartKind.HIDDEN, hidden),)))
    found = analysis.evidence.reasons(Span(len(SHORT * 30), hidden.start))
    assert [(each.inside, each.outside) for each in found if each.term == "لعل"] == [(20, 0)]


def test_words_keep_their_spelling_and_numbers_stay_whole():
    tally = Tally.of("سلَّم علي على أمه، وعلى النبي ﷺ. زاد 3.5 ثم 1,000 ﻋﻠﻰ")
    assert (tally.words["على"], tally.words["علي"], tally.words["سلم"]) == (2, 1, 1)
    assert (tally.words.total(), tally.sentences) == (12, 2)
    assert +tally.marks == Counter("،,")


@pytest.mark.parametrize(
    ("counts", "sentence"),
    [
        ((4, 48), "is more frequent: 20.0 per 1,000 words (4 times), against 4.8 (48 times)."),
        ((1, 300), "is less frequent: 5.0 per 1,000 words (once), against 30.0 (300 times)."),
        ((4, 1), "is more frequent: 20.0 per 1,000 words (4 times), against 0.1 (once)."),
        ((3, 0), "occurs only here: 15.0 per 1,000 words (3 times), against none."),
        ((0, 200), "never occurs here, against 20.0 per 1,000 words (200 times)."),
    ],
)
def test_a_count_is_told_as_a_rate_with_its_direction(counts, sentence):
    assert reason_sentence(Reason(ReasonKind.WORD, *counts, "قد", 200, 10_000), Translator("en")).endswith(
        sentence
    )
