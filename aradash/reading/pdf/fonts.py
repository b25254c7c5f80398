"""What each glyph of a font says. The font's own tables overrule the PDF's, which Word gets wrong."""

import re
from io import BytesIO
from typing import NamedTuple

from fontTools.agl import toUnicode
from fontTools.ttLib import TTFont
from playa.font import CIDFont, Font, Type3Font
from playa.pdftypes import stream_value

from aradash.reading.shaped import plain_letters
from aradash.text.normalise import fold

UNKNOWN = "\ufffd"
# Narrower than this, a glyph that says nothing is the stroke that stretches a word, or a letter's dots.
_WIDEST_STROKE = 0.45
_ARABIC = re.compile("[\u0621-\u0652\ufb50-\ufefc]+")
_CONTROLS = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u061c\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_NO_CHARACTERS = re.compile("[\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")
# Fonts draw these with the same glyphs as the Arabic letters, so a PDF may name either.
_SHARED_GLYPHS = str.maketrans({"ی": "ي", "ک": "ك", "ھ": "ه", "ہ": "ه", "\xad": "-"})
_LATIN_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_WHITE_SPACE = re.compile(r"\s+")


def clean(text: str) -> str:
    text = _NO_CHARACTERS.sub(UNKNOWN, _CONTROLS.sub("", plain_letters(text)))
    return _WHITE_SPACE.sub(" ", text).translate(_SHARED_GLYPHS | _LATIN_LIGATURES)


class Shape(NamedTuple):
    text: str
    advance: float
    """In units of the font's size."""
    takes_word_spacing: bool


class FontReader(dict[bytes, Shape]):
    """The shape of each of a font's codes, looked up when first met."""

    def __init__(self, font: Font) -> None:
        self._font = font
        self._code_length = 2 if isinstance(font, CIDFont) else 1
        self._mapped = getattr(getattr(font, "tounicode", None), "bytes2unicode", None)
        self._program = _Program(font)
        self.em = 1.0
        """How tall the letters are at size 1."""
        if isinstance(font, Type3Font) and (widest := max(map(font.hdisp, font.widths), default=0)) > 3:
            self.em = widest

    def shapes(self, string: bytes) -> list[Shape]:
        step = self._code_length
        return [self[string[start : start + step]] for start in range(0, len(string), step)]

    def __missing__(self, code: bytes) -> Shape:
        cid, text = next(iter(self._font.decode(code)), (0, ""))
        advance = self._font.hdisp(cid)
        # playa gives the code itself for one that the PDF does not map.
        if self._mapped is not None and code not in self._mapped:
            text = toUnicode(getattr(self._font, "encoding", {}).get(cid, ""))
        elif self._mapped is None and isinstance(self._font, CIDFont) and self._font.unicode_map is None:
            text = ""
        text = self._program.correct(cid, clean(text) if text else UNKNOWN)
        if text == UNKNOWN and advance < _WIDEST_STROKE * self.em:
            text = ""
        self[code] = Shape(text, advance, code == b" ")
        return self[code]


class _Program:
    """An embedded TrueType font's character map and glyph names."""

    def __init__(self, font: Font) -> None:
        self._meanings: dict[int, list[str]] = {}
        self._inked: set[int] = set()
        if isinstance(font, CIDFont) and "FontFile2" in font.descriptor:
            try:
                self._glyph_of = font.cid2gid
                self._load(TTFont(BytesIO(stream_value(font.descriptor["FontFile2"]).buffer), lazy=True))
            except Exception:
                # Subsets often lack tables, and the PDF's own mapping is then all there is.
                return

    def _load(self, program: TTFont) -> None:
        offsets = program["loca"].locations
        self._inked = {glyph for glyph in range(len(offsets) - 1) if offsets[glyph + 1] - offsets[glyph] > 12}
        characters = (program.getBestCmap() if "cmap" in program else None) or {}
        for code, name in sorted(characters.items()):
            self._meanings.setdefault(program.getGlyphID(name), []).append(chr(code))
        for glyph, name in enumerate(program.getGlyphOrder()):
            if glyph not in self._meanings and len(named := toUnicode(name)) == 1:
                self._meanings[glyph] = [named]

    def correct(self, cid: int, text: str) -> str:
        if not self._inked:
            return text
        try:
            glyph = self._glyph_of[cid]  # type: ignore[index]
        except LookupError:
            return text
        meanings = self._meanings.get(glyph, [])
        trusted = [clean(m) for m in meanings if text == UNKNOWN or m == " " or _ARABIC.fullmatch(m)]
        if trusted and not any(_agree(text, clean(meaning)) for meaning in meanings):
            return trusted[0]
        return "" if text == " " and glyph in self._inked else text


def _agree(text: str, meaning: str) -> bool:
    return text != UNKNOWN and (text == " ") == (meaning == " ") and fold(text) == fold(meaning)
