import textwrap

import pytest

from aradash.text import Part, PartKind, Span

ENTRIES = [
    "القرآن الكريم",
    "1. الكرماوي، سلمى، الذهن والصفحة: مدخل إلى علم نفس القراءة، دار السنديانة، بيروت، ط2، 2016م.",
    "2. ابن خلدون، المقدمة.",
    "النعماوي، هشام (2021). أثر استخدام التعلم الإلكتروني في تنمية مهارات القراءة الناقدة لدى طلبة المرحلة "
    "الثانوية في محافظة إربد. مجلة نوافذ، 12(3)، 45-67.",
    "ثانياً: المراجع الأجنبية",
    "Smith, J. (2004). Why we read. Journal of Reading, 4(2), 1-20.",
    "https://example.org/reading/why-it-is-that-we-read",
]
LIST = "\n".join(ENTRIES)
PARAGRAPH = "اتسعت المدينة في عام 1990، وكان التجار الذين وصلوا إليها قد بنوا سوقا جديدة، فازدهرت أحوالها."


@pytest.mark.parametrize(
    "heading",
    [
        *(
            "المراجع",
            "قائمة المصادر والمراجع:",
            "المصادر و المراجع",
            "References",
            "5-4 المراجع",
            "٧.٢.١ المصادر",
        ),
        *(
            "المراجع References",
            "قائمة المراجع (List of References)",
            "References / المراجع",
            "VI. Bibliography",
        ),
        *("المراجع والدراسات السابقة:", "الفصل السادس: المصادر والمراجع", "أ- المراجع باللغة العربية"),
        *("مراجع الفصل الأول", "References and Notes", "Références bibliographiques"),
    ],
)
def test_a_list_runs_from_its_heading_to_its_last_entry(found, heading):
    assert found("references", f"{PARAGRAPH}\n{heading}\n{LIST}\n{PARAGRAPH}") == [f"{heading}\n{LIST}"]


@pytest.mark.parametrize("width", [50, 70, 90])
def test_wrapped_entries(found, width):
    text = "\r\n".join(line for entry in ["المراجع", *ENTRIES[1:4]] for line in textwrap.wrap(entry, width))
    assert found("references", text) == [text]


def test_entries_without_full_stops(found):
    text = "المراجع\n" + "\n".join([ENTRIES[1][3:-1]] * 8)
    assert found("references", text) == [text]


@pytest.mark.parametrize(
    "text",
    [
        f"المحتويات\nالمقدمة\nالمراجع\nالملاحق\n{PARAGRAPH}",
        f"الخاتمة .... 40\nالمراجع .... 42\n{ENTRIES[1]}",
        f"5 الخاتمة\n6 المراجع\n7 روابط خارجية\nالنشأة (1900-1950)\n{PARAGRAPH}",
        "مصادر الطاقة\nالشمس، الرياح.\nالنفط، الغاز.",
        f"وقد عدت إلى المراجع\n{ENTRIES[1]}",
        f"المراجع\n{PARAGRAPH}\n{PARAGRAPH}",
        f"المراجع\n1. {PARAGRAPH} (الكرماوي، 2016، ص 4)\n2. {PARAGRAPH}",
        "المراجع\n" + "\n".join(textwrap.wrap(" ".join([PARAGRAPH] * 5), 60)),
        "المراجع\nتعاني المدن من الازدحام، وتحتاج إلى حلول.\nتأسست الجامعة عام 1990، وتوسعت أقسامها.",
    ],
)
def test_what_is_no_list(found, text):
    assert found("references", text) == []


def test_prose_inside_a_list_is_left_out(found):
    text = f"المراجع\n{ENTRIES[1]}\n{PARAGRAPH}\n{ENTRIES[3]}"
    assert found("references", text) == [f"المراجع\n{ENTRIES[1]}", ENTRIES[3]]


def test_an_appendix_ends_the_list(found):
    text = f"المراجع\n{LIST}\nالملحق الأول\nالاسم، العمر، المهنة.\nالمدينة، الحي، 2020."
    assert found("references", text) == [f"المراجع\n{LIST}"]


@pytest.mark.parametrize(
    ("note", "bibliographic"),
    [
        ("ينظر: الكرماوي، الذهن والصفحة، ص 20.", True),
        ("المرجع نفسه، ص 21.", True),
        (PARAGRAPH, False),
        (f"{PARAGRAPH} ينظر: الكرماوي، ص 20.", False),
    ],
)
def test_only_bibliographic_footnotes(found, note, bibliographic):
    text = f"{PARAGRAPH}\n{note}"
    parts = (Part(PartKind.FOOTNOTE, Span(len(PARAGRAPH) + 1, len(text))),)
    assert found("references", text, parts) == [note] * bibliographic


def test_a_typed_footnote(found):
    note = "(1) الكرماوي، الذهن والصفحة، دار السنديانة، 2016، ص 20."
    assert found("references", f"{PARAGRAPH}\n{note}\n(2) {PARAGRAPH}") == [note]
