import pytest

from aradash.text import PartKind
from tests.reading.files import PARAGRAPHS, draw, marked, raw_pdf, read, typeset, words

CELLS = ("المصطلح", "طريقة لقياس رطوبة التربة في الحقول قبل موسم الزراعة وبعده", "الرمز", PARAGRAPHS[0])


@pytest.mark.parametrize("align", ["top", "horizon", "bottom"])
def test_each_cell_is_a_paragraph_in_its_place(align):
    cells = ", ".join(f"[{cell}]" for cell in CELLS)
    markup = f"قبل الجدول.\n#table(columns: (3cm, 6cm), align: {align}, {cells})\nبعد الجدول."
    document = read("a.pdf", typeset(markup))
    assert document.text.splitlines() == ["قبل الجدول.", *CELLS, "بعد الجدول."]
    assert marked(document, PartKind.TABLE) == ["\n".join(CELLS)]


def test_cells_that_are_drawn_line_by_line_across_the_table():
    rules = b"100 670 200 45 re 300 670 200 45 re S 420 698 70 0.5 re f "
    rows = (("طريقة لقياس رطوبة", "أداة تحفر بها"), ("التربة في الحقول", "الآبار العميقة"))
    content = b"".join(
        draw(left, 290, 700 - 15 * n) + draw(right, 490, 700 - 15 * n) for n, (right, left) in enumerate(rows)
    )
    expected = "طريقة لقياس رطوبة التربة في الحقول\nأداة تحفر بها الآبار العميقة\n"
    assert read("a.pdf", raw_pdf(rules + content)).text == expected


def test_the_lines_of_a_cell_without_rules_do_not_mix():
    content = (
        draw("الرمز", 500, 700) + draw("طريقة لقياس رطوبة", 400, 705.5) + draw("التربة في الحقول", 400, 694.5)
    )
    assert read("a.pdf", raw_pdf(content)).tokens.words() == words("الرمز طريقة لقياس رطوبة التربة في الحقول")


def test_a_frame_around_prose_is_no_table():
    document = read("a.pdf", typeset(f"#rect[{PARAGRAPHS[0]}]"))
    assert (document.text, marked(document, PartKind.TABLE)) == (PARAGRAPHS[0] + "\n", [])
