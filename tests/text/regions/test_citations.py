import pytest

from aradash.text import Document, Part, PartKind, Span
from aradash.text.regions import is_cited

PASSAGE = "تتسع المدينة شرقا حين يصل إليها التجار"
SPAN = Span(0, len(PASSAGE))


@pytest.mark.parametrize(
    "after",
    [
        *("(1)", " [3].", "²", "». (١٢)", " [3, 4]", " (الجابري، 1991، ص 20)", " (الجابري، ١٩٩١م)", " (ص20)"),
        *(" (Smith, 2004)", " (Smith et al., 2004a)", " [البقرة: 5]", " (رواه مسلم)", " كل عام (1)."),
        *(" (2004: 12)", " (الجاحظ، الحيوان، 3/131)", " (Smith 12)", " (انظر: مقدمة ابن خلدون)"),
    ],
)
def test_a_citation_follows(after):
    assert is_cited(Document("", f"{PASSAGE}{after} وهذا رأي"), SPAN)


@pytest.mark.parametrize(
    "after",
    [
        *("", " (وهم كثير)", " (عام 1991)", " (ت 808هـ)", " (1990-1995)", " (المجموعة 5)", " م²"),
        *(" (120) تاجرا", " (60%).", " (27).", " في الجدول (1).", " (انظر الجدول التالي)", " (Table 2)"),
        *(". وقال غيره (1)", ".\n(2) البند الثاني", " من كل بلد قريب أو بعيد عنها (1)"),
    ],
)
def test_no_citation_follows(after):
    assert not is_cited(Document("", PASSAGE + after), SPAN)


def test_a_citation_may_end_the_passage_but_not_open_it():
    for text, cited in ((f"{PASSAGE} (Smith, 2004)", True), (f"قال (Smith, 2004) {PASSAGE}", False)):
        assert is_cited(Document("", text), Span(0, len(text) - 1)) == cited


def test_a_footnote_mark_counts_unless_it_is_unseen():
    mark = Span(len(PASSAGE), len(PASSAGE) + 1)
    parts = (Part(PartKind.FOOTNOTE_MARK, mark),)
    assert is_cited(Document("", PASSAGE + "1", parts), SPAN)
    assert not is_cited(Document("", PASSAGE + "1", (*parts, Part(PartKind.WHITE, mark))), SPAN)
