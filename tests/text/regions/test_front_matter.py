"""Covers, tables of contents and personal details. The texts are model-written, and the names invented."""

import pytest

from aradash.text import Document, Part, PartKind, Span
from aradash.text.regions import find_personal_details, is_cover

ESSAY = "تناولت هذه الدراسة أثر القراءة اليومية في تنمية مفردات التلاميذ، وقد بينت أن من يقرأ يكتب أفضل."
COVERS = {
    "المملكة العربية السعودية\nوزارة التعليم\nجامعة النخيل\nكلية الشريعة\nأحكام الوقف في الفقه الإسلامي\n"
    "بحث مقدم لاستكمال متطلبات مقرر فقه المعاملات\n"
    "إعداد الطالب: سامي بن علي النور\nالرقم الجامعي: ٤٤١٠٠٠١٢٣\n"
    "إشراف الدكتورة: هالة المنصور\n1447هـ - 2026م": ["سامي بن علي النور", "٤٤١٠٠٠١٢٣"],
    "الجمهورية الجزائرية الديمقراطية الشعبية\nجامعة الساحل\nكلية الحقوق\nمذكرة مكملة لنيل شهادة الماستر\n"
    "المسؤولية المدنية للطبيب\nمن إعداد الطالبتين:\n- ليلى بوزيد\n- منى حداد\nتحت إشراف:\nد. كريم سعدي\n"
    "السنة الجامعية: 2025/2026": ["ليلى بوزيد", "منى حداد"],
    "بسم الله الرحمن الرحيم\nجامعة النيل\nكلية التربية\nإعداد المعلم في ضوء معايير الجودة\n"
    "إعداد\nهُدى عبد الله\nإشراف\nسعيد مراد": ["هُدى عبد الله"],
    "الاسم: رنا خليل    الرقم: 2021045    الشعبة: 3\nالمقرر: النقد الأدبي\n"
    "البريد الإلكتروني: rana.k@example.edu\nالجوال: +966 50 123 4567": [
        *("رنا خليل", "2021045", "rana.k@example.edu", "+966 50 123 4567")
    ],
    "جامعة النيل\nالواجب الثاني\nاسم الطالب\nالرقم الجامعي\nعمر فؤاد\n20231001\nزياد حسن\n20231002\n"
    "أستاذ المقرر: نبيل رشدي": ["عمر فؤاد", "20231001", "زياد حسن", "20231002"],
    "كلية الآداب\nقسم التاريخ\nاسم الطالبة\nسلمى ياسين\nرقم القيد\n7731\nالتاريخ\n12/3/2026": [
        "سلمى ياسين",
        "7731",
    ],
    "Palm University\nCollege of Arts\nWater and Cities\nStudent Name: Sami Al-Nour\nStudent ID: U2104455\n"
    "Instructor: Dr. Hala Mansour": ["Sami Al-Nour", "U2104455"],
    "جامعة النيل\nإعداد الطالب/ ماهر سليم إشراف الدكتور/ نبيل رشدي\n"
    "أقر بأن هذا العمل من إعدادي ولم أنقله عن غيري، وأتحمل المسؤولية عن محتواه": ["ماهر سليم"],
}


def details(text, parts=()):
    return [span.of(text) for span in find_personal_details(Document("", text, parts))]


@pytest.mark.parametrize("cover", COVERS)
def test_a_cover_ends_where_the_essay_begins(found, cover):
    assert found("cover", f"{cover}\nالمقدمة\n{ESSAY}\nإعداد الدرس\n{ESSAY}") == [cover]
    assert is_cover(Document("", cover))
    assert not is_cover(Document("", f"{cover}\n{ESSAY}"))


@pytest.mark.parametrize(("cover", "expected"), COVERS.items())
def test_a_covers_personal_details(cover, expected):
    assert details(f"{cover}\nالمقدمة\n{ESSAY}") == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", ESSAY, f"جامعة القرويين\nتاريخها\nكلية الشريعة\n{ESSAY}", f"{ESSAY}\n{next(iter(COVERS))}"),
        f"الطالب والجامعة\nالطالب هو محور العملية التعليمية كلها في نظر أهل التربية الحديثة.\n{ESSAY}",
    ],
)
def test_no_cover(found, text):
    assert found("cover", text) == []


def test_details_in_a_signature_and_a_page_header():
    body = f"{ESSAY}\n" * 9
    assert details(f"{body}الطالبة: رنا خليل\nrana@example.edu") == ["رنا خليل", "rana@example.edu"]
    assert details(f"{body}اسم الطالب: عمر فؤاد\n{body}") == ["عمر فؤاد"]
    head = "النقد الأدبي · إعداد: عمر فؤاد · 20231001"
    parts = (Part(PartKind.RUNNING_HEAD, Span(len(body), len(body + head))),)
    assert details(f"{body}{head}\n{body}", parts) == ["عمر فؤاد", "20231001"]


@pytest.mark.parametrize(
    "line", ["إعداد المعلم", "الاسم: ما دل على معنى", "الطالب: نعم يا أستاذ", "بلغوا 250000"]
)
def test_the_essays_own_lines_are_no_details(line):
    body = f"{ESSAY}\n" * 9
    assert details(f"{body}{line}\n{body}") == []


TITLES = ["المقدمة", "الفصل الأول: الإطار العام", "1-1 مشكلة البحث", "المبحث الثاني: أركان العقد", "المراجع"]


@pytest.mark.parametrize(
    ("heading", "entry"),
    [
        *(("", "{} .......... {}\n"), ("", "{}……… {}\n"), ("", "{}\t{}\n"), ("", "{} . . . . . {} ")),
        *(
            ("فهرس المحتويات\n", "{} {}\n"),
            ("الفهرس\nالموضوع\nالصفحة\n", "{}\n{}\n"),
            ("خطة البحث\n", "{}\n"),
        ),
        ("Table of Contents\n", "{} ____ {}\n"),
    ],
)
def test_a_table_of_contents(found, heading, entry):
    table = heading + "".join(entry.format(title, 3 * page + 1) for page, title in enumerate(TITLES))
    assert found("contents", f"{ESSAY}\n{table}\n{ESSAY}") == [table.strip()]


@pytest.mark.parametrize("text", ["القاهرة\t95\nدمشق\t21\nبغداد\t73\nتونس\t11", f"الفهرس\n{ESSAY}\n{ESSAY}"])
def test_no_table_of_contents(found, text):
    assert found("contents", text) == []
