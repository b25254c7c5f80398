import textwrap

import pytest

from aradash.text import Part, PartKind, Span

MARKS = [("«", "»"), ('"', '"'), ("“", "”"), ("”", "“"), ("((", "))")]


@pytest.mark.parametrize(("opening", "closing"), [*MARKS, ("»", "«")])
def test_each_kind_of_mark(found, prose, opening, closing):
    quotation = opening + prose(8) + closing
    assert found("quotation", f"قال {quotation} {prose(9)} {quotation}.") == [quotation, quotation]


@pytest.mark.parametrize(("opening", "closing"), MARKS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize(("length", "stop"), [(12, "."), (40, "."), (40, "")])
def test_an_unclosed_mark_ends_with_its_paragraph(found, prose, opening, closing, line_end, length, stop):
    unclosed = opening + prose(length) + stop
    assert found("quotation", f"قال {unclosed}{line_end}{prose(length)}{closing} وسكت.") == [unclosed]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("width", range(40, 110, 7))
def test_wrapped_lines_are_one_paragraph(found, prose, line_end, width):
    closed, unclosed = f"«{prose(25)}. {prose(30)}»", f"«{prose(40)}."
    paragraphs = [f"{prose(20)} {closed} {prose(9)}.", f"{prose(5)} {unclosed}", f"{prose(60)}."]
    text = line_end.join(line for paragraph in paragraphs for line in textwrap.wrap(paragraph, width))
    assert [" ".join(quoted.split()) for quoted in found("quotation", text)] == [closed, unclosed]


def test_the_limit_is_150_words(found, prose):
    assert found("quotation", f"«{prose(150)}»") == [f"«{prose(150)}»"]
    assert found("quotation", f"«{prose(151)}»") == []


@pytest.mark.parametrize("link", ["", " ", ".\n", " [1] ", " ثم يقول: "])
def test_a_chopped_passage_is_one_long_quotation(found, prose, link):
    assert found("quotation", link.join([f"«{prose(60)}»"] * 3)) == []


def test_quotations_with_discussion_between_stay(found, prose):
    assert len(found("quotation", f" {prose(10)} ".join([f"«{prose(60)}»"] * 3))) == 3


def test_an_inner_quotation_does_not_close_the_outer(found):
    assert found("quotation", "قال «قرأت «الأيام» مرتين» وسكت") == ["«قرأت «الأيام» مرتين»"]


def test_inches_and_nested_brackets_open_nothing(found, prose):
    assert found("quotation", f'شاشة 15" {prose(9)} (انظر (الملحق)) {prose(9)}') == []


@pytest.mark.parametrize("kind", [PartKind.HIDDEN, PartKind.WHITE])
def test_unseen_marks_do_not_count(found, prose, kind):
    text = f"«{prose(20)}»"
    parts = (Part(kind, Span(0, 1)), Part(kind, Span(len(text) - 1, len(text))))
    assert found("quotation", text, parts) == []
