import arabic_reshaper
import pytest

from aradash.reading import read_pasted
from aradash.text import PartKind
from tests.reading.files import ESSAY, PARAGRAPHS, doc, docx, marked, odt, paragraph, read, rtf, words

reshape = arabic_reshaper.ArabicReshaper({"delete_harakat": False}).reshape


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1256", "iso8859-6"]
)
def test_a_text_file_gives_its_own_characters(encoding, line_end):
    text = ESSAY.replace("«", '"').replace("»", '"').replace("\n", line_end)
    assert read("a.txt", text.encode(encoding)).text == text


def test_plain_english_is_text():
    assert read("a.txt", b"OK\n").text == "OK\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.docx", docx("".join(map(paragraph, PARAGRAPHS)))),
        ("a.doc", doc(ESSAY)),
        ("a.odt", odt("".join(f"<text:p>{text}</text:p>" for text in PARAGRAPHS))),
        ("a.rtf", rtf("\\par ".join(PARAGRAPHS))),
        ("a.rtf", b"{\\rtf1\\ansicpg1256 " + "\\par ".join(PARAGRAPHS).encode("cp1256") + b"}"),
        ("a.HTM", "".join(f"<p>\n {text}</p>" for text in PARAGRAPHS).encode("cp1256")),
        ("a.html", ('<meta charset="windows-1256">' + "<br>".join(PARAGRAPHS)).encode("cp1256")),
        ("a.html", "".join(f"<div><font>{text}" for text in PARAGRAPHS).encode("utf-16")),
        ("a.md", "\n\n".join(PARAGRAPHS).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_format_gives_the_same_text(name, data):
    assert read(name, data).text == ESSAY


def test_html_gives_what_a_browser_shows():
    html = """<title>عنوان</title><style>p {}</style><script>let a</script><h1>المقدمة</h1><!-- تعليق -->
    <p>كل<b>مة</b> <i> ثانية</i> &amp; <q>قول</q><span style="display: none">خفي</span><img src="x"></p>
    <table><tr><td>أ</td><td><p>ب</p></td></tr></table>"""
    document = read("a.html", html.encode())
    assert document.text == 'المقدمة\nكلمة ثانية & "قول"خفي\nأ\nب\n'
    assert marked(document, PartKind.HIDDEN) == ["خفي"]
    assert (marked(document, PartKind.HEADING), marked(document, PartKind.TABLE)) == (["المقدمة"], ["أ\nب"])


def test_html_with_many_unclosed_tags_is_read_to_its_end():
    assert len(read("a.html", ("<font>كلمة " * 3000).encode()).tokens) == 3000


def test_markdown_loses_its_markup_and_addresses():
    source = "# المقدمة\n\nنص **مهم** و[رابط](http://example.invalid/a)\n\n| أ | ب |\n|---|---|\n| ج | د |\n"
    document = read("a.md", source.encode())
    assert document.text == "المقدمة\nنص مهم ورابط\nأ\nب\nج\nد\n"
    assert marked(document, PartKind.HEADING) == ["المقدمة"]


def test_rtf_leaves_out_deleted_text_pictures_and_addresses():
    link = '{\\field{\\*\\fldinst{HYPERLINK "http://example.invalid"}}{\\fldrslt{\\ul رابط}}}'
    body = (
        "باق {\\deleted محذوف }"
        + link
        + "{\\pict "
        + "ab" * 200
        + "}\\par أ\\cell ب\\cell\\row \\u-10179?\\u-8704?"
    )
    assert read("a.rtf", rtf(body)).text == "باق رابط\nأ\nب\n😀\n"


def test_odt_features():
    styles = '<style:style style:name="W"><style:text-properties fo:color="#ffffff"/></style:style>'
    body = """<text:tracked-changes><text:p>محذوف</text:p></text:tracked-changes>
    <text:h>عنوان</text:h><text:p>قبل<text:note><text:note-citation>1</text:note-citation>
    <text:note-body><text:p>حاشية</text:p></text:note-body>
    </text:note><text:s text:c="99999999"/>بع<draw:frame>
    <draw:text-box><text:p>مربع</text:p></draw:text-box></draw:frame>د<office:annotation>
    <text:p>تعليق</text:p></office:annotation>
    <text:span text:style-name="W">أبيض</text:span></text:p>
    <table:table><table:table-cell><text:p>خلية</text:p></table:table-cell></table:table>"""
    document = read("a.odt", odt(body, styles))
    assert document.text == "عنوان\nقبل[1] بعد أبيض\nمربع\nخلية\n[1] حاشية\n"
    assert [(part.kind, part.span.of(document.text)) for part in document.parts] == [
        (PartKind.HEADING, "عنوان"),
        (PartKind.FOOTNOTE_MARK, "[1]"),
        (PartKind.WHITE, "أبيض"),
        (PartKind.TABLE, "خلية"),
        (PartKind.FOOTNOTE, "[1] حاشية"),
    ]


def as_on_the_page(line, *, mirrored):
    """Presentation forms from left to right, as some PDF viewers copy them."""
    backwards = reshape(line)[::-1].replace("0521", "1250").replace("nohtyP", "Python")
    return backwards.translate(str.maketrans("()«»", ")(»«")) if mirrored else backwards


@pytest.mark.parametrize("mirrored", [False, True])
def test_pasted_lines_that_are_backwards_are_turned(mirrored):
    lines = [*PARAGRAPHS, "العِلْمُ نُورٌ", "ورد"]
    pasted = "\r\n".join(as_on_the_page(line, mirrored=mirrored) for line in lines)
    assert read_pasted("a", pasted).text == read("a.txt", pasted.encode()).text == "\r\n".join(lines)


def test_presentation_forms_in_order_keep_their_offsets():
    shaped = reshape(ESSAY) + "محمد ﷺ ﴿اقرأ﴾"
    document = read("a.txt", shaped.encode())
    assert document.text == shaped
    assert document.tokens.words()[:20] == words(ESSAY)[:20]


def test_only_the_backwards_paragraph_is_turned():
    first, second, third = PARAGRAPHS
    lines = (first, as_on_the_page(second, mirrored=True), reshape(third))
    expected = f"{first}\n{second}\n{reshape(third)}\n"
    assert read_pasted("a", "\n".join(lines) + "\n").text == expected
    assert read("a.docx", docx("".join(map(paragraph, lines)))).text == expected


@pytest.mark.parametrize(
    "text",
    [
        "ولد الكاتب في القاهرة سنة ١٣٢٠ﻫ، وتعلم في مدارسها (على نفقته).",
        "وفاته\n١٣٩٠ﻫ\nثم طبع كتابه بعد ذلك.",
        "قال إﻻ أن ﺑ «محمود» لقبا آخر وﻻ يعرف أصله.",
    ],
)
def test_a_stray_presentation_form_turns_no_typed_line_round(text):
    assert read("a.txt", text.encode()).text == text
