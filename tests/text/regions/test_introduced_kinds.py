"""Hadith, poetry and law. Apart from the hadith and the classical lines, the texts are model-written."""

import textwrap

import pytest

from aradash.text import Document, Part, PartKind, Span
from aradash.text.regions import Kind, classify_words

OWN = "وهذه مسألة شغلتني منذ بدأت قراءة تاريخ العمران في بلادنا، ولم أجد فيها جوابا يقنعني إلى اليوم."
HADITH = "من سلك طريقا يلتمس فيه علما سهل الله له به طريقا إلى الجنة"
ARTICLE = "يلتزم المؤجر بتسليم العين صالحة للانتفاع، ويضمن ما يظهر فيها من عيوب"
HALVES = [
    ("على قدر أهل العزم تأتي العزائمُ", "وتأتي على قدر الكرام المكارمُ"),
    ("وتعظم في عين الصغير صغارها", "وتصغر في عين العظيم العظائمُ"),
]
POEM = "\n".join(map(" ... ".join, HALVES))
SENTENCES = [
    "اتسعت المدينة حين وصل إليها التجار",
    "وكان أهلها قد بنوا سوقا صغيرة",
    "ثم جاء الوالي الذي أمر بحفر قناة",
    "فلم يبق في الوادي بيت بلا ماء",
    "وقد كتب عن ذلك رحالة من المغرب",
]


def kinds_of(text, passage):
    """The kinds of a passage's words, when it is matched together with the writer's words around it."""
    whole = f"{OWN}\n{text}\n{OWN}"
    kinds = classify_words(Document("", whole), [Span(0, len(whole))])
    assert (
        kinds.pieces(Span(0, len(OWN)))[-1][0] == kinds.pieces(Span(len(whole) - len(OWN), len(whole)))[0][0]
    )
    assert kinds.count_kinds(kinds.mask([Kind.TEXT]))[Kind.TEXT] >= 2 * len(OWN.split())
    start = whole.index(passage)
    return {kind for kind, _ in kinds.pieces(Span(start, start + len(passage)))}


def counted(text):
    kinds = classify_words(Document("", text), [Span(0, len(text))])
    return int(kinds.mask([Kind.TEXT]).sum())


@pytest.mark.parametrize(
    "frame",
    [
        *("قال رسول الله صلى الله عليه وسلم: {}.", "وقال النبي ﷺ: «{}»", "لقوله ﷺ: ({}).", "قال ﷺ {}."),
        *("ويقول عليه الصلاة والسلام: (({}))", "وقال الرسول (ص): ‘{}’", 'وفي الحديث الشريف: "{}"'),
        *("وجاء في الحديث: {}.", "وفي صحيح مسلم: {}.", "قال النبي ﷺ لأبي الدرداء حين سأله: {}."),
        "عن أبي هريرة رضي الله عنه أن رسول الله صلى الله عليه وسلم قال: {} (رواه مسلم، 2699).",
        *("وعن أبي هريرة رضي الله عنه قال: {}. رواه مسلم.", "لحديث أبي هريرة رضي الله عنه: «{}»."),
        *("«{}» رواه مسلم.", "{}. أخرجه الترمذي.", "({}) متفق عليه.", "{} [رواه البخاري ومسلم]."),
        "«{}»[1].\n[1] أخرجه مسلم في صحيحه، كتاب الذكر، رقم 2699.",
        "قال رسول الله ﷺ: {}، وهذا يدل على فضل العلم.",
    ],
)
def test_hadith(frame):
    assert kinds_of(frame.format(HADITH), HADITH) == {Kind.HADITH}


@pytest.mark.parametrize(
    "text",
    [
        *(f"{HADITH}.", "وهذا أمر متفق عليه بين أهل المدينة.", "وأطالوا في الحديث عن أحوال المدينة."),
        *("وقول النبي ﷺ حجة عند جميع أهل العلم.", "وهاجر النبي ﷺ إلى المدينة في سنة قاسية."),
        "ويعتمد الفقهاء على ما رواه مسلم في هذا الباب.",
    ],
)
def test_no_hadith(found, text):
    assert found("hadith", text) == []


def test_a_comment_on_a_bare_hadith_counts():
    assert counted(f"قال رسول الله ﷺ: {HADITH}، وهذا يدل على فضل العلم وأهله عند الناس.") == 8


@pytest.mark.parametrize(
    "frame",
    [
        *("تنص المادة (564) من القانون المدني على أن: {}.", "ونصت المادة 19 على أنه «{}»"),
        "وقد نصت الفقرة الثانية من المادة الخامسة من نظام الإيجار رقم 4 لسنة 1996 على ما يلي:\n{}.",
        *(
            "وجاء في المادة 12 من اللائحة: ({}).",
            "وتقضي المادة 7/2 بأن {}.",
            "المادة 564: {}.",
            "مادة (5):\n{}.",
        ),
        *("وذلك وفق المادة 3 من ق.م.ج التي تنص على أن {}.", "وينص الفصل 77 من قانون الالتزامات على أن {}."),
        *("وينص الدستور على أن {}.", "«{}» (المادة 564 من القانون المدني).", "وطبقًا للمادة 9 فإن {}."),
        *("Article 5 of the Code provides that {}.", "L'article 1719 du Code civil dispose que {}."),
    ],
)
def test_law(frame):
    assert kinds_of(frame.format(ARTICLE), ARTICLE) == {Kind.LAW}


def test_an_article_in_numbered_clauses():
    clauses = f"1- {ARTICLE}.\n2- {ARTICLE}.\n3- {ARTICLE}."
    assert kinds_of(f"تنص المادة 5 على ما يلي:\n{clauses}", clauses) == {Kind.LAW}


@pytest.mark.parametrize(
    "text",
    [
        *(f"الفصل الثاني: {ARTICLE}.", f"وجاء في الفصل الثالث من الرواية أن {ARTICLE}."),
        *(
            "وينص القانون الأول للحركة على أن الجسم الساكن يبقى ساكنا.",
            "وقد عدلت المادة 5 بعد أن كثر النزاع.",
        ),
    ],
)
def test_no_law(found, text):
    assert found("law", text) == []


@pytest.mark.parametrize("gap", [" ... ", " *** ", "\t", "      ", " = ", "\n", " "])
@pytest.mark.parametrize("frame", ["قال المتنبي:\n{}", "ويصدق فيه قول أبي الطيب[2]:\n\n{}", "ومن قصيدته\n{}"])
def test_classical_verse(frame, gap):
    poem = "\n".join(map(gap.join, HALVES))
    assert kinds_of(frame.format(poem), poem) == {Kind.VERSE}


@pytest.mark.parametrize(
    ("frame", "poem"),
    [
        ("{} (المتنبي، 1983، ص 385)", POEM),
        ("قال المتنبي: {}", POEM.splitlines()[1]),
        ("كما قال الشاعر: {}.", " ".join(HALVES[0])),
        (
            "قال ابن مالك:\n{}",
            "كلامنا لفظ مفيد كاستقم * واسم وفعل ثم حرف الكلم\nواحده كلمة والقول عم * وكلمة بها كلام قد يؤم",
        ),
        ("تقول الشاعرة في ديوانها الأول:\n{}", "في آخر الليل\nيعود النهر وحده\nيحمل أسماء القرى\nولا ينام"),
    ],
)
def test_other_forms_of_verse(frame, poem):
    assert kinds_of(frame.format(poem), poem) == {Kind.VERSE}


@pytest.mark.parametrize(
    "text", [POEM, "ويقول الجابري إن أسباب ذلك ثلاثة:\n- ضعف الدولة\n- قلة الموارد\n- كثرة الحروب"]
)
def test_no_verse(found, text):
    assert found("verse", f"{OWN}\n{text}\n{OWN}") == []


@pytest.mark.parametrize(
    "frame",
    [
        *("قال رسول الله ﷺ: {}", "قال رسول الله ﷺ: «{}» رواه مسلم", "قال ﷺ: ({})", "{}. رواه مسلم."),
        *("تنص المادة 19 على أن {}", "تنص المادة 19 على أن: «{}»", "المادة 1:\n1- {}", "قال الشاعر:\n{}"),
        *("قال الشاعر: «{}»", "فهرس المحتويات\n{}", "جامعة النيل\nكلية الآداب\nإعداد الطالب: سامي نور\n{}"),
        "جامعة النيل\nإعداد الطالب: سامي نور\n{}\nإشراف: د. هالة",
    ],
)
@pytest.mark.parametrize("joint", [" ", "، ", ". ", ".\n", "\n", " ... ", " ..... 7\n", "\n1- "])
def test_one_introduction_or_heading_cannot_hide_a_long_copy(frame, joint):
    copy = joint.join(SENTENCES * 20)
    for laid_out in (copy, textwrap.fill(copy, 40)):
        assert counted(frame.format(laid_out)) >= 0.75 * 20 * 34


def test_wrapped_prose_is_no_free_verse(found):
    assert found("verse", "قال الشاعر:\n" + textwrap.fill(" ".join(SENTENCES * 3), 32)) == []


GLYPHS = " ".join(map(chr, range(0xFB8C, 0xFBA0)))


def test_a_verse_in_a_page_font_is_known_by_its_codes(found):
    assert found("quran", f"قال تعالى: {GLYPHS} [البقرة: 13]") == [GLYPHS]
    assert counted(f"قال تعالى: {GLYPHS} [البقرة: 13]") == 0
    assert found("quran", "ﭘ ﮔ ﭼ ﮊ ﮐ") == []


@pytest.mark.parametrize(("text", "is_quran"), [("ے ے ۓ ڭ ڭ", True), ("tA$s% Éb>u", True), (OWN, False)])
def test_a_quran_fonts_name_cannot_hide_prose(found, text, is_quran):
    assert found("quran", text, (Part(PartKind.QURAN_FONT, Span(0, len(text))),)) == [text] * is_quran
