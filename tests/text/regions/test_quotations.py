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
def test_an_unclosed_mark_encloses_nothing(found, prose, opening, closing, line_end):
    assert found("quotation", f"قال الجاحظ: {opening}{prose(40)}. (1){line_end}{prose(40)}.") == []
    assert found("quotation", f"سموه {opening}{prose(40)}.{line_end}{prose(40)}{closing} وسكت.") == []


@pytest.mark.parametrize(("opening", "closing"), MARKS)
@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("opens", [True, False])
def test_a_stray_mark_leaves_the_others_as_they_are(found, prose, opening, closing, place, opens):
    quotation, between = opening + prose(8) + closing, [prose(20)] * 3
    between[place] = f"{prose(9)} {opening}{prose(9)}" if opens else f"{prose(9)}{closing} {prose(9)}"
    assert found("quotation", f" {quotation} ".join(between)) == [quotation, quotation]


@pytest.mark.parametrize("quotation", ['" {} "', '"{} "', '" {}"'])
def test_loose_spacing_beside_a_stray_mark(found, prose, quotation):
    quotation = quotation.format(prose(8))
    assert found("quotation", f'سموه "{prose(30)} وقال: {quotation}. {prose(9)}') == [quotation]


@pytest.mark.parametrize(("opening", "closing"), MARKS)
@pytest.mark.parametrize("reopens", [True, False])
def test_a_quotation_of_several_paragraphs(found, prose, opening, closing, reopens):
    quotation = opening + f".\n{opening * reopens}".join([prose(35)] * 3) + closing
    assert found("quotation", f"{prose(30)} قال: {quotation}.\n{prose(40)}.") == [quotation]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("width", range(40, 110, 7))
def test_wrapped_lines_are_one_paragraph(found, prose, line_end, width):
    closed, unclosed = f"«{prose(25)}. {prose(30)}»", f"«{prose(40)}."
    paragraphs = [f"{prose(20)} {closed} {prose(9)}.", f"{prose(5)} {unclosed}", f"{prose(60)}."]
    text = line_end.join(line for paragraph in paragraphs for line in textwrap.wrap(paragraph, width))
    assert [" ".join(quoted.split()) for quoted in found("quotation", text)] == [closed]


@pytest.mark.parametrize("marks", ["()", "‘’", "’‘", "''"])
def test_single_marks_need_an_attribution(found, prose, marks):
    quotation = marks[0] + prose(12) + marks[1]
    assert found("quotation", f"{prose(9)} {quotation} {prose(9)}.") == []
    assert found("quotation", f"يقول الجاحظ: {quotation} {prose(9)}.") == [quotation]
    assert found("quotation", f"{prose(9)} {quotation}[1] {prose(9)}.") == [quotation]


def test_apostrophes_are_no_marks(found):
    assert (
        found("quotation", "Smith says: it's what the students' own teachers don't know (Smith, 2004).") == []
    )


def blocks(kind, paragraphs, marked):
    text = "\n".join(paragraphs)
    spans = (Span(start := text.index(paragraphs[n]), start + len(paragraphs[n])) for n in marked)
    return text, tuple(Part(kind, span) for span in spans)


def test_an_indented_block_needs_an_attribution_and_a_styled_one_does_not(found, prose):
    block = f"ثم {prose(40)}."
    bare, introduced = [f"{prose(60)}.", block], [f"{prose(60)}. يقول الجاحظ:", block]
    assert found("quotation", *blocks(PartKind.INDENTED, bare, [1])) == []
    assert found("quotation", *blocks(PartKind.INDENTED, introduced, [1])) == [block]
    assert found("quotation", *blocks(PartKind.QUOTE, bare, [1])) == [block]


def test_a_block_typed_with_tabs(found, prose):
    block = f"\t{prose(12)}\n\t{prose(12)}.\n"
    assert found("quotation", f"{prose(60)}. يقول الجاحظ:\n{block}{prose(40)}.") == [block]


@pytest.mark.parametrize("kind", [PartKind.QUOTE, PartKind.INDENTED])
def test_a_whole_essay_in_one_format_is_no_quotation(found, prose, kind):
    paragraphs = ["يقول الجاحظ:", *(f"{word} {prose(50)} [1]." for word in ("ثم", "بل", "لكن"))]
    assert found("quotation", *blocks(kind, paragraphs, [1, 2, 3])) == []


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
