"""What the readers mark for the regions: block quotations and Quran fonts."""

import pytest

from aradash.text import PartKind
from aradash.text.regions import find_regions
from tests.reading.files import PARAGRAPHS, docx, marked, odt, paragraph, read, run, typeset, words

BODY, BLOCK = PARAGRAPHS[0], PARAGRAPHS[1]
STYLES = """<w:style w:styleId="a5"><w:name w:val="Intense Quote"/></w:style>
<w:style w:styleId="Inset"><w:name w:val="Inset"/><w:pPr><w:ind w:start="720"/></w:pPr></w:style>"""


def word_file(body, block):
    around = paragraph(run(BODY), body)
    return read("a.docx", docx(around + paragraph(run(BLOCK), block) + around, styles=STYLES))


@pytest.mark.parametrize(
    ("body", "block", "kind"),
    [
        ("", '<w:pStyle w:val="a5"/>', PartKind.QUOTE),
        ("", '<w:pStyle w:val="Inset"/>', PartKind.INDENTED),
        ("", '<w:ind w:left="567" w:right="567"/>', PartKind.INDENTED),
        ('<w:ind w:left="720"/>', '<w:ind w:left="1440"/>', PartKind.INDENTED),
        ('<w:ind w:left="720"/>', '<w:ind w:left="720"/>', None),
        ("", '<w:ind w:firstLine="720"/>', None),
        ("", '<w:ind w:left="720" w:hanging="720"/>', None),
        ("", '<w:numPr><w:numId w:val="1"/></w:numPr><w:ind w:left="720"/>', None),
    ],
)
def test_a_block_in_word(body, block, kind):
    document = word_file(body, block)
    assert [(part.kind, part.span.of(document.text)) for part in document.parts] == [(kind, BLOCK)] * bool(
        kind
    )


@pytest.mark.parametrize(("style", "kind"), [("Quotations", PartKind.QUOTE), ("P1", PartKind.INDENTED)])
def test_a_block_in_odt(style, kind):
    margin = '<style:paragraph-properties fo:margin-right="1.25cm"/>'
    styles = f'<style:style style:name="{style}" style:family="paragraph">{margin}</style:style>'
    body = f'<text:p>{BODY}</text:p><text:p text:style-name="{style}">{BLOCK}</text:p><text:p>{BODY}</text:p>'
    assert marked(read("a.odt", odt(body, styles)), kind) == [BLOCK]


def test_a_block_in_html_and_markdown():
    html = f"<p>{BODY}</p><blockquote><p>{BLOCK}</p></blockquote>"
    for name, text in (("a.html", html), ("a.md", f"{BODY}\n\n> {BLOCK}")):
        assert marked(read(name, text.encode()), PartKind.QUOTE) == [BLOCK]


@pytest.mark.parametrize("padding", ["right: 1.2cm", "x: 1.2cm"])
@pytest.mark.parametrize("justify", ["true", "false"])
def test_a_block_in_a_pdf_is_a_quotation(padding, justify):
    markup = (
        f"#set par(justify: {justify})\n{BODY} يقول الجاحظ:\n\n#pad({padding})[{BLOCK}]\n\n{BODY}\n\n{BODY}"
    )
    document = read("a.pdf", typeset(markup))
    quotations = [region.span for region in find_regions(document) if region.kind == "quotation"]
    assert words(BLOCK) in [words(span.of(document.text)) for span in quotations]


def test_a_quran_font_in_word():
    verse = run("ﭑ ﭓ ﭕ", '<w:rFonts w:ascii="QCF_P003" w:cs="QCF_P003"/>')
    plain = run("قال تعالى: ", '<w:rFonts w:cs="KFGQPC Uthman Taha Naskh"/>')
    assert marked(read("a.docx", docx(paragraph(plain + verse))), PartKind.QURAN_FONT) == ["ﭑ ﭓ ﭕ"]
