"""PDFs whose map from glyphs to letters is wrong or incomplete."""

import io
from functools import cache

import fontpkg
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from aradash.reading import Problem, tesseract
from aradash.text import PartKind
from tests.reading.files import ESSAY, PARAGRAPHS, marked, problem, raw_pdf, read, stream, words

LETTER = (40, -200, 460, 600)
STROKE = (-10, 0, 510, 80)
COMMA = (150, 0, 300, 250)
PROSE = " ".join(word for word in words(ESSAY) if not word.isascii())
WITH_LAM_ALEF = "فلا يحتاج الطلاب إلى إغلاق الباب خلال الكلام ولا السلام على الأولاد"


@pytest.fixture(autouse=True)
def without_ocr(monkeypatch):
    monkeypatch.setattr(tesseract, "languages", list)


class Font:
    """Draws any character as a box, and gives it its own code. `says` is where the PDF's map differs."""

    def __init__(self, says=None, boxes=None, cmap="", name="Any", widths=None):
        self.says, self.boxes, self.cmap, self.name = says or {}, boxes or {}, cmap, name
        self.widths = widths or {}
        self.drawn = list("0123456789")

    def show(self, text):
        """From left to right."""
        self.drawn += sorted(set(text) - set(self.drawn))
        return "<" + "".join(f"{self.drawn.index(character) + 1:04x}" for character in text) + "> Tj "

    def actual(self, text, actual):
        return f"/Span << /ActualText <feff{actual.encode('utf-16-be').hex()}> >> BDC {self.show(text)} EMC "

    def lines(self, text):
        each = text.split()
        return [self.show(" ".join(each[at : at + 9])[::-1]) for at in range(0, len(each), 9)]

    def read(self, *lines):
        said = {code: self.says.get(each, each) for code, each in enumerate(self.drawn, 1)}
        pairs = [f"<{code:04x}> <{text.encode('utf-16-be').hex()}>" for code, text in said.items() if text]
        widths = " ".join(str(self.widths.get(each, 500)) for each in self.drawn)
        content = "BT /F 10 Tf 100 700 Td " + " 0 -15 Td ".join(lines) + " ET"
        return read("a.pdf", cid_pdf(content, self._program(), pairs, self.name, f"/W [1 [{widths}]]"))

    def _program(self):
        names = [f"g{number}" for number in range(200)]
        glyphs = dict.fromkeys(names, TTGlyphPen(None).glyph())
        for name, character in zip(names[1:], self.drawn, strict=False):
            if character != " ":
                left, bottom, right, top = self.boxes.get(character, LETTER)
                pen = TTGlyphPen(None)
                pen.moveTo((left, bottom))
                for point in ((left, top), (right, top), (right, bottom)):
                    pen.lineTo(point)
                pen.closePath()
                glyphs[name] = pen.glyph()
        builder = FontBuilder(1000)
        builder.setupGlyphOrder(names)
        builder.setupCharacterMap({ord(each): names[self.drawn.index(each) + 1] for each in self.cmap})
        builder.setupGlyf(glyphs)
        builder.setupHorizontalMetrics(dict.fromkeys(names, (500, 0)))
        builder.setupHorizontalHeader()
        builder.setupPost()
        builder.save(file := io.BytesIO())
        return file.getvalue()


def cid_pdf(content, program, pairs, name, widths="/DW 500"):
    to_unicode = f"1 begincodespacerange <0000> <ffff> endcodespacerange {len(pairs)} beginbfchar "
    descriptor = f"/FontDescriptor << /FontName /{name} /FontFile2 8 0 R >>"
    extra = (
        f"<< /Type /Font /Subtype /CIDFontType2 {widths} {descriptor} >>".encode(),
        stream(program),
        stream(f"{to_unicode}{' '.join(pairs)} endbfchar".encode()),
    )
    font = (
        f"/Subtype /Type0 /BaseFont /{name} /Encoding /Identity-H /DescendantFonts [7 0 R] /ToUnicode 9 0 R"
    )
    return raw_pdf(content.encode(), font=font, extra=extra)


@pytest.mark.parametrize("said", ["ت", "ا", " ", ""])
def test_a_stroke_is_no_letter_whatever_the_map_says(said):
    font = Font({"=": said}, {"=": STROKE})
    assert font.read(*font.lines("أح===د أبع=اده=ا")).text == "أحد أبعادها\n"


def test_a_hamza_that_is_drawn_apart_joins_its_alef():
    font = Font(widths={"\u0655": 0})
    assert font.read(*font.lines("ا\u0655غلاق الباب")).text == "إغلاق الباب\n"


def test_a_dash_is_no_stroke():
    font = Font(boxes={"—": STROKE})
    assert font.read(*font.lines("الأول—الثاني")).text == "الأول—الثاني\n"


@pytest.mark.parametrize("cmap", ["،", ""], ids=["by the font's map", "by its shape"])
def test_a_comma_that_is_called_a_space(cmap):
    font = Font({"،": " "}, {"،": COMMA}, cmap)
    assert font.read(*font.lines("العدل، والعلم، والعمل")).text == "العدل، والعلم، والعمل\n"


def test_digits_that_are_called_other_digits():
    by_map = Font({"٢": "7", "٥": "1"}, cmap="٢٥")
    assert by_map.read(by_map.show("٢٥ ددعلا")).text == "العدد ٢٥\n"
    by_order = Font({"2": "(", "5": "1"})
    assert (
        by_order.read(by_order.show("2025") + by_order.actual("7", "(") + by_order.show(" ددعلا")).text
        == "العدد 20257\n"
    )


@pytest.mark.parametrize(
    ("drawn", "says"),
    [("@", {"@": ""}), ("@", {"@": "ال"}), ("@#", {"@": "", "#": ""}), ("ل#", {"#": ""})],
    ids=["unmapped", "swapped", "two glyphs", "hung on the lam"],
)
def test_lam_alef(drawn, says):
    font = Font(
        says, widths={"#": 0} if "ل" in drawn else {"@": 300, "#": 300}, boxes={"#": (40, 0, 260, 600)}
    )
    text = f"{PROSE} {WITH_LAM_ALEF}"
    shown = font.lines(text.replace("لا", drawn))
    assert font.read(*shown).tokens.words() == words(text)


@pytest.mark.parametrize(
    "says", [{"م": ""}, {"م": "ظ"}, {"م": "ȑ", "ع": "\ue012"}, {"م": "\0"}, {"ق": " ", "ع": ""}]
)
def test_letters_are_found_from_the_words_that_they_are_in(says):
    font = Font(says)
    assert font.read(*font.lines(PROSE)).tokens.words() == words(PROSE)


def test_an_alef_that_is_called_a_letter_with_a_tail():
    font = Font({"ا": "و"}, {"ا": (100, 0, 200, 700)})
    assert font.read(*font.lines(PROSE)).tokens.words() == words(PROSE)


def test_a_letter_that_its_word_does_not_settle_is_shown_as_unknown():
    font = Font({"@": ""}, widths={"@": 300})
    assert font.read(*font.lines(f"{PROSE} @ال")).text.split()[-1] == "\ufffdال"


def test_latin_beside_arabic_is_not_corrected():
    font = Font()
    text = font.read(*font.lines(PROSE), font.show("Wordو Python café " + "فيتامينD"[::-1])).text
    assert all(term in text for term in ("Word", "Python", "café", "D"))


def test_a_page_whose_glyphs_all_say_nothing_is_not_blank():
    pairs = ["<0001> <0627>"]
    data = cid_pdf(f"BT /F 10 Tf 9 700 Td <{'00020003' * 60}> Tj ET", b"", pairs, "Any", "/DW 300")
    assert problem("a.pdf", data) is Problem.NEEDS_OCR


def test_rare_words_are_not_turned_into_common_ones():
    text = f"{PROSE} منكم بعضكم دينكم رسولكم أنفسكم عليكم بينكم لكم فيكم عنكم معكم إليكم"
    font = Font({"@": "ك"})
    assert font.read(*font.lines(text.replace("كم", "@م"))).tokens.words() == words(text)


def test_a_foreign_name_is_not_corrected():
    text = f"{PROSE} خروتشوف وخروتشوف لخروتشوف بخروتشوف فخروتشوف"
    font = Font({"@": "خ"})
    assert font.read(*font.lines(text.replace("خر", "@ر"))).tokens.words() == words(text)


@cache
def amiri(*dropped):
    font = TTFont(fontpkg.path("Amiri"))
    forms = {}
    for feature in font["GSUB"].table.FeatureList.FeatureRecord:
        if feature.FeatureTag in ("init", "medi", "fina"):
            for index in feature.Feature.LookupListIndex:
                for table in font["GSUB"].table.LookupList.Lookup[index].SubTable:
                    mapping = getattr(getattr(table, "ExtSubTable", table), "mapping", {})
                    for name, form in mapping.items():
                        forms[feature.FeatureTag, name] = form if isinstance(form, str) else form[0]
    letters = zip("خبر", ("init", "medi", "fina"), strict=True)
    glyphs = [font.getGlyphID(forms[form, font.getBestCmap()[ord(letter)]]) for letter, form in letters]
    font["post"].formatType = 3
    for table in dropped:
        del font[table]
    font.save(file := io.BytesIO())
    return file.getvalue(), [f"{glyph:04x}" for glyph in glyphs]


@pytest.mark.parametrize(
    ("name", "dropped"), [("Any", ()), ("Amiri", ("cmap", "GSUB"))], ids=["by its rules", "by its outlines"]
)
def test_a_font_tells_what_its_forms_are(name, dropped):
    program, codes = amiri(*dropped)
    content = f"BT /F 10 Tf 100 700 Td <{''.join(reversed(codes))}> Tj ET"
    assert read("a.pdf", cid_pdf(content, program, [f"<{codes[0]}> <062c>"], name)).text == "خبر\n"


def test_actual_text_in_the_order_of_drawing_with_a_ligature_cut_short():
    font = Font({"ا": "ر", "ل": "ج", " ": "س", "@": "ف"}, widths={"َ": 0, "@": 900})
    article = font.actual("لا ", "لا ")
    lam, alef = font.actual("ل", "ل"), font.actual("ا", "ا")
    lines = (
        font.show("م") + lam + font.show("ع") + article + font.show("ب") + lam + alef + font.show("ط"),
        font.show("بتك") + article + font.show("عَ") + font.actual("@", "ج"),
        font.show("قوس") + article + font.show("نم"),
    )
    assert font.read(*lines).tokens.words() == words("طالب العلم جمع الكتب من السوق")


def test_actual_text_in_reading_order_is_kept():
    font = Font()
    assert font.read(*[font.actual("ال", "لا") + font.show("ف")] * 3).tokens.words() == ["فلا"] * 3


@pytest.mark.parametrize(("name", "width"), [("ABCDEF+QCF_P078", 500), ("F3", 1400)])
def test_a_quran_page_font_is_known_by_its_name_or_its_glyphs(name, width):
    codes = "".join(map(chr, range(0xFB60, 0xFB90)))
    font = Font(name=name, widths=dict.fromkeys(codes, width))
    document = font.read(font.show(codes[:24]), font.show(codes[24:]))
    assert "".join(marked(document, PartKind.QURAN_FONT)) == "".join(document.text.split())
    assert not document.unread_pages


def test_a_space_under_a_letter_splits_no_word():
    content = "BT /F 10 Tf 100 700 Td {} 5.6 0 Td {} 0.1 0 Td {} ET"
    drawn = [f"<{text.encode('cp1256').hex()}> Tj" for text in ("ت", " ", "سم")]
    assert read("a.pdf", raw_pdf(content.format(*drawn).encode())).text == "مست\n"


def test_a_sound_map_is_left_alone():
    font = Font(boxes={"،": COMMA, ".": COMMA})
    text = PARAGRAPHS[0]
    assert font.read(*font.lines(text)).text.split() == text.split()
