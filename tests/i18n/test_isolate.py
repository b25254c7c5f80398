import pytest

from aradash.i18n import isolate


@pytest.mark.parametrize("name", ["مقال.txt", "بحث 2 (نهائي).docx", "مقال.PDF (2)", "amal/مقال.txt"])
def test_an_arabic_file_name_is_laid_out_left_to_right(name):
    assert isolate(name) == f"\u2066{name}\u2069"


@pytest.mark.parametrize(
    "text", ["ليلى", "essay.txt", "بحث final.docx", "انتهى. Done", "الفصل 1.2", ".txt", ""]
)
def test_anything_else_takes_the_direction_of_its_first_letter(text):
    assert isolate(text) == f"\u2068{text}\u2069"
