import pytest

from aradash.reading import read_upload
from aradash.text import PartKind
from tests.reading.files import ESSAY, WORD_NAMESPACES, docx, marked, paragraph, read, run, zipped

WHITE = '<w:color w:val="FFFFFF"/>'
DARK = '<w:shd w:val="clear" w:fill="1F3864"/>'
STYLES = f"""
<w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>
<w:style w:styleId="Chapter"><w:basedOn w:val="1"/><w:name w:val="فصل"/>
<w:pPr><w:outlineLvl w:val="0"/></w:pPr></w:style>
<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:styleId="Child"><w:basedOn w:val="Secret"/></w:style>
<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>
<w:style w:styleId="Banner"><w:pPr>{DARK}</w:pPr></w:style>
<w:style w:styleId="Grid"><w:tcPr><w:shd w:val="clear" w:fill="F8F8F8"/></w:tcPr>
<w:tblStylePr w:type="firstRow"><w:tcPr>{DARK}</w:tcPr></w:tblStylePr></w:style>"""


def table(content, cell="", whole=""):
    return (
        f"<w:tbl><w:tblPr>{whole}</w:tblPr><w:tr><w:tc><w:tcPr>{cell}</w:tcPr>{content}</w:tc></w:tr></w:tbl>"
    )


def text_box(content, fill=""):
    box = f"<w:txbxContent>{content}</w:txbxContent>"
    choices = f"<mc:Choice>{fill}{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    return f"<w:r><mc:AlternateContent>{choices}</mc:AlternateContent></w:r>"


def test_what_is_read_and_in_which_order():
    body = (
        paragraph("عنوان", '<w:pStyle w:val="Chapter"/><w:tabs><w:tab w:pos="9"/></w:tabs>')
        + paragraph(
            run("كل")
            + text_box(paragraph("مربع"))
            + run("مة")
            + '<w:r><w:footnoteReference w:id="7"/><w:tab/><w:instrText>PAGE</w:instrText></w:r>'
            + f"<w:ins>{run('مضاف')}</w:ins><w:moveFrom>{run('منقول')}</w:moveFrom>"
            + '<w:del><w:r><w:delText>محذوف</w:delText><w:footnoteReference w:id="8"/></w:r></w:del>'
        )
        + table(paragraph("أ") + paragraph("ب"))
    )
    notes = "".join(
        f'<w:footnote w:id="{n}">{paragraph(text)}</w:footnote>' for n, text in ((7, "حاشية"), (8, "زالت"))
    )
    document = read("a.docx", docx(body, styles=STYLES, footnotes=notes, comments=paragraph("تعليق")))
    assert document.text == "عنوان\nكلمة[1]\tمضاف\nمربع\nأ\nب\n[1] حاشية\n"
    assert [(part.kind, part.span.of(document.text)) for part in document.parts] == [
        (PartKind.HEADING, "عنوان"),
        (PartKind.FOOTNOTE_MARK, "[1]"),
        (PartKind.TABLE, "أ\nب"),
        (PartKind.FOOTNOTE, "[1] حاشية"),
    ]


def test_an_essay_laid_out_in_a_table_is_prose():
    assert not read("a.docx", docx(table(paragraph(ESSAY)))).parts


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (paragraph(run("سر", "<w:vanish/>")), PartKind.HIDDEN),
        (paragraph(run("سر", '<w:rStyle w:val="Child"/>')), PartKind.HIDDEN),
        (paragraph("سر", '<w:pStyle w:val="Secret"/>'), PartKind.HIDDEN),
        (paragraph(run("سر", '<w:sz w:val="2"/>')), PartKind.HIDDEN),
        (paragraph(run("سر", '<w:rtl/><w:sz w:val="28"/><w:szCs w:val="4"/>')), PartKind.HIDDEN),
        (paragraph(run("سر", WHITE)), PartKind.WHITE),
        (
            paragraph(run("سر", '<w:color w:val="fdfdfd"/><w:shd w:val="clear" w:fill="auto"/>')),
            PartKind.WHITE,
        ),
        (paragraph(run("سر", '<w:color w:val="1F3864"/>' + DARK)), PartKind.WHITE),
        (table(paragraph(run("سر", WHITE))), PartKind.WHITE),
        (paragraph(text_box(paragraph(run("سر", WHITE)))), PartKind.WHITE),
        (paragraph(run("سر", '<w:vanish w:val="0"/>'), '<w:pStyle w:val="Secret"/>'), None),
        (paragraph(run("سر", '<w:rStyle w:val="Secret"/>'), '<w:pStyle w:val="Secret"/>'), None),
        (paragraph("سر", '<w:pStyle w:val="Loop"/><w:rPr><w:vanish/></w:rPr>'), None),
        (paragraph(run("سر", "<w:rPrChange><w:rPr><w:vanish/></w:rPr></w:rPrChange>")), None),
        (paragraph(run("سر", '<w:rtl/><w:sz w:val="2"/><w:szCs w:val="28"/>')), None),
        (paragraph(run("سر", WHITE + DARK)), None),
        (paragraph(run("سر", WHITE + '<w:highlight w:val="darkBlue"/>')), None),
        (paragraph(run("سر", WHITE), '<w:pStyle w:val="Banner"/>'), None),
        (table(paragraph(run("سر", WHITE)), cell=DARK), None),
        (table(paragraph(run("سر", WHITE)), whole='<w:tblStyle w:val="Grid"/>'), None),
        (paragraph(text_box(paragraph(run("سر", WHITE)), '<a:schemeClr val="accent1"/>')), None),
        ('<w:background w:color="000000"/>' + paragraph(run("سر", WHITE)), None),
        (paragraph(run("سر") + run("  ", WHITE)), None),
    ],
    ids=range(23),
)
def test_what_a_reader_cannot_see(body, expected):
    document = read("a.docx", docx(body + paragraph("ظاهر"), styles=STYLES))
    found = {
        kind: marked(document, kind) for kind in (PartKind.HIDDEN, PartKind.WHITE) if document.spans(kind)
    }
    assert found == ({expected: ["سر"]} if expected else {})
    assert document.tokens.words() == (["ظاهر"] if expected else ["سر", "ظاهر"])


def test_hidden_letters_do_not_split_a_word_and_white_ones_do_not_join_two():
    body = paragraph(run("مكت") + run("x", "<w:vanish/>") + run("بات") + run("ـب", WHITE) + run("المدن"))
    assert read("a.docx", docx(body)).tokens.words() == ["مكتبات", "المدن"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_document_cannot_name_another_file(tmp_path, encoding):
    (tmp_path / "private.txt").write_text("private")
    doctype = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    xml = f"{doctype}<w:document {WORD_NAMESPACES}>{paragraph('نص &e;')}</w:document>"
    batch = read_upload("a.docx", zipped({"word/document.xml": xml.encode(encoding)}))
    assert [document.text for document in batch.documents] in ([], ["نص\n"])
