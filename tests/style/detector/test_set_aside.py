import textwrap

import pytest

from aradash.style.detector.set_aside import find_set_aside
from aradash.text import Document, Part, PartKind, Span
from aradash.text.regions import Kind

PROSE = (
    "تحتاج المدن الكبيرة إلى شبكات واسعة تنقل الماء من منابعه البعيدة إلى البيوت، وتحتاج هذه الشبكات "
    "إلى صيانة دائمة لا يلتفت إليها أحد حتى ينقطع الماء. "
    "وقد عرفت البلديات ذلك منذ زمن طويل فخصصت لها جزءا من مالها."
)
PASSAGES = [
    (Kind.HEADING, "المبحث الأول: حدود الدراسة"),
    (Kind.VERSE, "على قدر أهل العزم تأتي العزائم ... وتأتي على قدر الكرام المكارم"),
    (Kind.VERSE, "على قدر أهل العزم تأتي العزائم\nوتأتي على قدر الكرام المكارم"),
    (Kind.TABLE, "المدينة | السكان | المساحة\nالمرفأ القديم | كثير | ضيقة"),
    (Kind.TABLE, "التفاح\nالعنب الأحمر\nالتين\nالرمان"),
    (Kind.TABLE, "1. مد الأنابيب.\n2. بناء الخزانات الجديدة.\n3. إصلاح العدادات."),
    (Kind.FOREIGN, "This study asks how cities bring water to their people"),
    (
        Kind.FOREIGN,
        "این پژوهش نشان می‌دهد که چگونه شهرهای بزرگ آب را به مردم می‌رسانند و چرا گاهی نمی‌توانند.",
    ),
    (Kind.QUOTATION, "«الماء أهون موجود وأعز مفقود»"),
    (Kind.QUOTATION, f"«{' '.join([PROSE] * 6)}»"),
    (Kind.QUOTATION, f'"{" ".join([PROSE] * 6)}"'),
]


def found(text, parts=()):
    return [(each.kind, each.span.of(text).split()) for each in find_set_aside(Document("a", text, parts))]


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


@pytest.mark.parametrize("width", [90, 10_000])
@pytest.mark.parametrize(("kind", "passage"), PASSAGES)
def test_each_kind_is_found_whether_or_not_lines_are_wrapped(kind, passage, width):
    text = "\n".join([PROSE] * 3 + [passage] + [PROSE] * 3)
    assert found(wrapped(text, width)) == [(kind, passage.split())]


@pytest.mark.parametrize("width", [35, 50, 80, 120, 10_000])
def test_prose_is_never_set_aside(width):
    assert found(wrapped("\n".join([PROSE] * 6), width)) == []


def test_a_foreign_term_a_foreign_name_or_a_run_of_numbers_is_no_foreign_passage():
    assert found(f"{PROSE} وتسمى water grid عند پيتر وچورچ في 1990 و 1991 1992 1993 1994. {PROSE}") == []


def test_the_files_own_markup_names_a_passage_before_any_guess():
    note = "انظر «كتاب الماء» في موضعه."
    text = f"{PROSE}\n{note}"
    parts = (Part(PartKind.FOOTNOTE, Span(len(PROSE) + 1, len(text))),)
    assert found(text, parts) == [(Kind.FOOTNOTE, note.split())]


def test_quotation_marks_cannot_hide_a_whole_essay():
    assert found(f"«{' '.join([PROSE] * 30)}»") == []
