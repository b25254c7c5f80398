import pytest
from quran_text import Mushaf

from aradash.text import Document
from aradash.text.regions import Kind, Verses, find_scripture


def verses_in(text):
    return [region.verses for region in find_scripture(Document("", text)) if region.kind == Kind.QURAN]


@pytest.mark.parametrize(
    ("frame", "verse", "place"),
    [
        ("ونحفظ منذ الصغر {} ونكتبه", "وقل رب زدني علما", (20, 114, 114)),
        ("ونحفظ منذ الصغر {} ونكتبه", "إن مع العسر يسرا", (94, 6, 6)),
        ("ونحفظ {} ونكتبه", "يا أيها الذين آمنوا كتب عليكم الصيام", (2, 183, 183)),
        ("ونحفظ {} ونكتبه", "ياأيها الذين آمنوا كتب عليكم الصيام", (2, 183, 183)),
        ("ونحفظ {} ونكتبه", "و جادلهم بالتي هي أحسن إن ربك", (16, 125, 125)),
        ("ونحفظ {} ونكتبه", "قل هو الله أحد (1) الله الصمد ۝٢ لم يلد ولم يولد", (112, 1, 3)),
        ("ونحفظ ﴿{}﴾ ونكتبه", "الله الصمد", (112, 2, 2)),
        ("ونحفظ ﴿{} (2)﴾ ونكتبه", "الله الصمد", (112, 2, 2)),
        ("ونحفظ ﴿{}﴾ ونكتبه", "والعصر", (103, 1, 1)),
        ("ونحفظ ﴿{}﴾ ونكتبه", "الحمد لله رب العالمين", (1, 2, 2)),
        ("قال تعالى: {}، وهذا دعاء", "رب زدني علما", (20, 114, 114)),
        ("ونحفظ {} [طه: 114] ونكتبه", "رب زدني علما", (20, 114, 114)),
    ],
)
def test_a_verse_is_found_and_named(found, frame, verse, place):
    text = frame.format(verse)
    assert found("quran", text) == [verse]
    assert [(verses.sura, verses.first, verses.last) for verses in verses_in(text)] == [place]


def test_uthmani_spelling_over_several_verses():
    edition = Mushaf.hafs()
    text = " ".join(edition.ayah(2, number).render(marks=True, ayah_marks=True) for number in (2, 3, 4))
    assert verses_in(f"وقرأ المعلم {text} وسكت") == [Verses(2, "البقرة", "Al-Baqarah", 2, 4)]


def test_a_run_stops_at_the_end_of_its_sura():
    text = "لم يلد ولم يولد ولم يكن له كفوا أحد قل أعوذ برب الفلق من شر ما خلق"
    assert [(verses.sura, verses.first, verses.last) for verses in verses_in(text)] == [
        (112, 3, 4),
        (113, 1, 2),
    ]


def test_sura_names_are_in_everyday_spelling():
    assert verses_in("﴿وأمرهم شورى بينهم﴾")[0].arabic_name == "الشورى"


@pytest.mark.parametrize(
    "text",
    [
        "وعاد من بعد ذلك إلى بيته",
        "يعمل في الليل والنهار من أجل أولاده",
        "وسمى كتابه «في الحياة الدنيا» ونشره",
        "﴿تتسع المدينة شرقا حين يصل إليها التجار الجدد﴾",
        "{الكتاب}",
        "بسم الله الرحمن الرحيم، الحمد لله رب العالمين، وبعد",
    ],
)
def test_ordinary_words_and_brackets_are_not_quran(found, text):
    assert found("quran", text) == []


def test_prose_between_verses_is_left_out(found):
    text = "﴿قل هو الله أحد some copied English words الله الصمد لم يلد ولم يولد﴾"
    assert found("quran", text) == ["قل هو الله أحد", "الله الصمد لم يلد ولم يولد"]
