"""What a page draws: its glyphs, in the order of drawing, and how much of it is pictures."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from math import hypot

from playa.content import ContentObject, GraphicState, ImageObject, MarkedContent, PathObject, TextObject
from playa.document import Document
from playa.font import Font
from playa.page import Page
from playa.pdftypes import resolve1
from playa.utils import decode_text, mult_matrix, transform_bbox

from aradash.reading.pdf.fonts import FontReader, clean
from aradash.reading.visibility import SMALLEST_LEGIBLE_POINTS
from aradash.text import PartKind
from aradash.text.regions.quran_fonts import is_quran_font

WIDTHLESS = 0.01
_MOST_DRAWN = 1_000_000
_STEEPEST_SLANT = 0.25
_WIDEST_LETTER_SPACING = 0.3
_INVISIBLE_MODES = (3, 7)


@dataclass(slots=True)
class Glyph:
    """In points, with the page turned so that the glyph is upright; y is its baseline and grows downwards."""

    left: float
    right: float
    y: float
    size: float
    text: str
    kind: PartKind | None = None


@dataclass
class Drawing:
    glyphs: dict[int, list[Glyph]] = field(default_factory=lambda: defaultdict(list))
    """By how many quarter turns clockwise they stand from upright."""
    corner: tuple[float, ...] = (0, 0)
    """The top left of the part of the page that is shown."""
    picture_share: float = 0
    curves: int = 0


class TooMuchDrawnError(Exception):
    """More on one page than any document has."""


class BrokenPageError(Exception):
    """The page's own data cannot be parsed or makes no sense."""


def turn(x: float, y: float, quarters: int) -> tuple[float, float]:
    """Anticlockwise about the page's top left corner."""
    return ((x, y), (y, -x), (-x, -y), (-y, x))[quarters % 4]


class PageReader:
    """Reads the pages of one document, which share their fonts."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._fonts: dict[Font, FontReader] = {}

    def read(self, index: int) -> Drawing:
        drawing = Drawing()
        for item, advance in self._draw(index, drawing):
            _hand_back(item, advance)
        return drawing

    def _draw(self, index: int, drawing: Drawing) -> Iterator[tuple[TextObject, float]]:
        """Fills in the drawing, and pauses after each piece of text that it has measured."""
        try:
            page = self._document.pages[index]
            drawing.corner = tuple(max(0, edge) for edge in transform_bbox(page.ctm, page.cropbox)[:2])
            replaced: MarkedContent | None = None
            for item in _items(page):
                if isinstance(item, TextObject) and (font := item.gstate.font) is not None:
                    quarters, glyphs, advance = self._glyphs(item, font)
                    if glyphs:
                        replaced = _add(drawing.glyphs[quarters], glyphs, item, replaced)
                    if advance is not None:
                        yield item, advance
                elif isinstance(item, ImageObject) and item.bbox:
                    left, top, right, bottom = item.bbox
                    drawing.picture_share += (right - left) * (bottom - top) / abs(page.width * page.height)
                elif isinstance(item, PathObject) and item.fill:
                    drawing.curves += sum(segment.operator in "cvy" for segment in item.raw_segments)
        except TooMuchDrawnError:
            raise
        except Exception as error:
            # playa parses lazily, and raises anything on broken data.
            raise BrokenPageError from error

    def _glyphs(self, item: TextObject, font: Font) -> tuple[int, list[Glyph], float | None]:
        """Their quarter turns, the glyphs, and how far they advance in text space if that is known.

        ISO 32000, 9.4.4. playa can do this too, but builds an object and a matrix for each glyph.
        """
        if font not in self._fonts:
            self._fonts[font] = FontReader(font)
        reader, state = self._fonts[font], item.gstate
        a, b, c, d, x, y = mult_matrix(item.text_matrix, item.ctm)
        x, y = x + c * state.rise, y + d * state.rise
        up_x, up_y = c * state.fontsize, d * state.fontsize
        quarters = (0 if up_y <= 0 else 2) if abs(up_y) >= abs(up_x) else (1 if up_x > 0 else 3)
        (x, y), (along, slant) = turn(x, y, quarters), turn(a, b, quarters)
        # Text at an angle is a watermark or a stamp.
        if abs(slant) > _STEEPEST_SLANT * abs(along):
            return quarters, [], None

        size = hypot(up_x, up_y) * reader.em
        kind = PartKind.HIDDEN if size < SMALLEST_LEGIBLE_POINTS else PartKind.WHITE if _pale(state) else None
        kind = kind or (PartKind.QURAN_FONT if is_quran_font(font.fontname) else None)
        along *= state.scaling / 100
        scale, letter_spacing, word_spacing = (
            along * state.fontsize,
            along * state.charspace,
            along * state.wordspace,
        )
        # Wider than this, letter spacing stands in for a space.
        padding = letter_spacing if abs(letter_spacing) < _WIDEST_LETTER_SPACING * size else 0
        glyphs, start = [], x
        for string in item.args:
            if not isinstance(string, bytes):
                x -= string * scale / 1000
                continue
            for text, advance, takes_word_spacing in reader.shapes(string):
                width = advance * scale
                end = x + width + padding if width else x
                glyphs.append(
                    Glyph(x, end, y, size, text, kind) if x <= end else Glyph(end, x, y, size, text, kind)
                )
                x += width + letter_spacing + (word_spacing if takes_word_spacing else 0)
        if not along or font.vertical:
            return quarters, glyphs, None
        return quarters, glyphs, (x - start) / along * state.scaling / 100


def _items(page: Page) -> Iterator[ContentObject]:
    drawn = 0
    for item in page.flatten():
        drawn += 1
        if isinstance(item, TextObject):
            drawn += sum(len(string) for string in item.args if isinstance(string, bytes))
        if drawn > _MOST_DRAWN:
            raise TooMuchDrawnError
        yield item


def _hand_back(item: TextObject, advance: float) -> None:
    """Spares playa from measuring the same text again, which would take 15% longer.

    These attributes are private, so playa's version is pinned. A failure here must never pass for a bad page.
    """
    offset, rise = item._glyph_offset
    item._next_glyph_offset = (offset + advance, rise)


def _pale(state: GraphicState) -> bool:
    """Whether text may be invisible. Only the page's picture can tell, as it may lie on something dark."""
    values = state.ncolor.values
    white = max(values) < 0.08 if len(values) == 4 else min(values, default=0) > 0.92
    return white or state.render_mode in _INVISIBLE_MODES or state.nalpha < 0.05


def _add(
    page: list[Glyph], glyphs: list[Glyph], item: TextObject, replaced: MarkedContent | None
) -> MarkedContent | None:
    """Add the glyphs; under /ActualText they count as one, with that text. Returns what replaced them."""
    content = actual = None
    for marked in reversed(item.mcstack):
        if "ActualText" in marked.props:
            content, actual = marked, resolve1(marked.props["ActualText"])
    if not isinstance(actual, bytes):
        page += glyphs
        return None
    if content is not replaced or not page:
        glyphs[0].text = clean(decode_text(actual))
        page.append(glyphs.pop(0))
    whole = page[-1]
    for glyph in glyphs:
        if whole.right - whole.left < WIDTHLESS:
            whole.left, whole.right, whole.y = glyph.left, glyph.right, glyph.y
        elif glyph.right - glyph.left > WIDTHLESS:
            whole.left, whole.right = min(whole.left, glyph.left), max(whole.right, glyph.right)
    return content
