"""Small files for the readers' tests. The Arabic is model-written."""

import io
import struct
import zipfile
import zlib

import fontpkg
import typst

from aradash.reading import read_upload
from aradash.text.tokens import tokenise

PARAGRAPHS = (
    "تعد المكتبة العامة من أهم المرافق في المدينة لأنها تفتح أبوابها للطلاب والباحثين طوال أيام الأسبوع، "
    "وتقدم لهم الكتب والمجلات وقاعات هادئة للقراءة والكتابة دون أن تطلب منهم شيئا في المقابل.",
    "وقد قال أحد المعلمين «إن القراءة رحلة لا تحتاج إلى حقيبة» ثم ذكر أن عدد الزوار بلغ 1250 زائرا "
    "في الشهر الماضي (حسب تقرير البلدية) وهو رقم لم تعرفه المدينة منذ سنوات طويلة.",
    "أما الأطفال فلهم جناح خاص يضم القصص المصورة والألعاب التعليمية، ويتعلم الكبار لغة Python في "
    "الطابق الأعلى على أيدي متطوعين من الجامعة يحضرون مساء كل يوم بعد انتهاء محاضراتهم.",
)
ESSAY = "\n".join(PARAGRAPHS) + "\n"
WORD_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006" xmlns:a="urn:drawing"'
)


def words(text):
    return tokenise(text).words()


def read(name, data, **options):
    batch = read_upload(name, data, **options)
    assert not batch.failures
    (document,) = batch.documents
    return document


def problem(name, data, **options):
    batch = read_upload(name, data, **options)
    assert not batch.documents
    (failure,) = batch.failures
    return failure.problem


def marked(document, kind):
    return [span.of(document.text) for span in document.spans(kind)]


def zipped(entries, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if content.startswith('<') else run(content)}</w:p>"


def docx(body, **parts):
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {WORD_NAMESPACES}>{xml}</w:{name}>" for name, xml in parts.items()}
    )


def odt(body, styles="", manifest=""):
    spaces = " ".join(
        f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "table", "draw", "style", "fo")
    )
    content = f"<office:document {spaces}>{styles}<office:text>{body}</office:text></office:document>"
    entries = {"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content}
    return zipped(entries | {"META-INF/manifest.xml": f"<manifest>{manifest}</manifest>"}, zipfile.ZIP_STORED)


def doc(text, *, locked=False):
    """The least that [MS-CFB] and [MS-DOC] ask: two streams of 8 sectors, with the text in one piece."""
    end, none = 0xFFFFFFFE, 0xFFFFFFFF
    word = bytearray(4096)
    struct.pack_into("<2H6xH", word, 0, 0xA5EC, 0xC1, 0x1204 | 0x100 * locked)
    struct.pack_into("<H28xH12xI72xH", word, 32, 14, 22, len(text), 93)
    struct.pack_into("<2I", word, 0x1A2, 0, 21)
    struct.pack_into(f"{2 * len(text)}s", word, 1024, text.replace("\n", "\r").encode("utf-16-le"))
    pieces = struct.pack("<B3IHIH", 2, 16, 0, len(text), 0, 1024, 0).ljust(4096, b"\0")

    def entry(name, kind, sibling, child, start, size):
        fields = (name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1, sibling, none, child, start, size)
        return struct.pack("<64sH2B3I36xIQ", *fields)

    directory = entry("Root Entry", 5, none, 1, end, 0)
    directory += entry("WordDocument", 2, 2, none, 2, 4096) + entry("1Table", 2, none, none, 10, 4096)
    chains = struct.pack("<18I", 0xFFFFFFFD, end, *range(3, 10), end, *range(11, 18), end)
    fields = (0x3E, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, end, 0, end, 0, 0)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x10I", *fields)
    return (
        header.ljust(512, b"\xff") + chains.ljust(512, b"\xff") + directory.ljust(512, b"\0") + word + pieces
    )


def rtf(body):
    escaped = "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in body)
    return ("{\\rtf1\\ansi\\ansicpg1256 " + escaped + "}").encode()


def typeset(markup, page="", **options):
    source = f'#set text(font: "Amiri", lang: "ar", size: 14pt)\n#set page({page})\n{markup}'
    fonts = [str(fontpkg.path("Amiri").parent)]
    return typst.compile(source.encode(), font_paths=fonts, ignore_system_fonts=True, **options)


def scanned(markup, turn=0):
    """Typst markup for a page that is one picture of the given text."""
    picture = typeset(markup, "width: 16cm, height: 9cm, margin: 1cm", format="png", ppi=150)
    image = f"image(bytes(({','.join(map(str, picture))})), width: 16cm)"
    return f"#page(width: auto, height: auto, margin: 0cm, rotate({turn}deg, reflow: true, {image}))"


def stream(content, entries=""):
    return b"<< %s /Length %d >>\nstream\n%s\nendstream" % (entries.encode(), len(content), content)


def raw_pdf(content, *, page="", trailer="", font="", extra=()):
    """One page whose font /F draws Windows-1256, each glyph half an em wide. `extra` objects start at 7."""
    pairs = "".join(f"<{code:02x}> <{ord(bytes([code]).decode('cp1256')):04x}>" for code in range(32, 256))
    to_unicode = f"1 begincodespacerange <00> <ff> endcodespacerange 224 beginbfchar {pairs} endbfchar"
    font = (
        font or f"/Subtype /TrueType /BaseFont /Any /FirstChar 32 /Widths [{'500 ' * 224}] /ToUnicode 6 0 R"
    )
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R "
        b"/Resources << /Font << /F 5 0 R >> >> %s >>" % page.encode(),
        stream(zlib.compress(content), "/Filter /FlateDecode"),
        b"<< /Type /Font %s >>" % font.encode(),
        stream(to_unicode.encode()),
        *extra,
    ]
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    ending = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return data + table + ending.encode()


def draw(text, right, y):
    """For `raw_pdf`: a right-to-left line at 10 points."""
    return b"BT /F 10 Tf %d %d Td <%s> Tj ET\n" % (
        right - 5 * len(text),
        y,
        text[::-1].encode("cp1256").hex().encode(),
    )
