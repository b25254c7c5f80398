"""PDF. A file only says where each glyph stands, so the text is rebuilt: glyphs, lines, paragraphs."""

import logging
from contextlib import closing
from dataclasses import replace

import playa

from aradash.reading.file import File
from aradash.reading.pdf.glyphs import BrokenPageError, PageReader, TooMuchDrawnError
from aradash.reading.pdf.margins import body_size
from aradash.reading.pdf.ocr import recognise_pages
from aradash.reading.pdf.pages import PageText, State, page_text
from aradash.reading.pdf.paragraphs import assemble
from aradash.reading.pdf.pictures import Pictures
from aradash.reading.pdf.streams import check_unpacked_size
from aradash.reading.problems import Problem, ReadError, parsing
from aradash.reading.tesseract import ocr_available
from aradash.text import Document

# They warn of every quirk in a file, which is nothing that a user can act on.
for library in ("playa", "fontTools"):
    logging.getLogger(library).setLevel(logging.CRITICAL)

_TRAILING_BYTES = 2048
_OCR_SLOWNESS = 50


def read(file: File) -> Document:
    # Parsers would quietly give what is left of a file that was cut short.
    if b"%%EOF" not in file.data.rstrip(b"\0\r\n ")[-_TRAILING_BYTES:]:
        raise ReadError(file.name, Problem.DAMAGED)
    check_unpacked_size(file.data, file)
    with closing(Pictures(file)) as pictures:
        if pictures.pages > file.limits.pages:
            raise ReadError(file.name, Problem.TOO_MANY_PAGES, limit=file.limits.pages)
        pages, done = _text_layers(file, pictures)
        labels = [pictures.label(index) for index in range(pictures.pages)]
        lines = [page.lines for page in pages]
        doubtful = [index for index, page in enumerate(pages) if page.state is not State.SOUND]
        has_ocr = bool(doubtful) and ocr_available()
        recognised = (
            recognise_pages(
                pictures, doubtful, body_size(lines), lambda share: file.progress(done + (1 - done) * share)
            )
            if has_ocr
            else {}
        )

    by_ocr = []
    for index, found in recognised.items():
        # Where the picture holds no more than the text layer, the text layer is the better copy.
        if PageText(found, State.SOUND).words > 1.5 * pages[index].words:
            lines[index] = found
            by_ocr.append(index + 1)
    # A small picture in which OCR finds no text is only a picture.
    unread = tuple(
        index + 1
        for index in doubtful
        if index not in recognised and not (has_ocr and pages[index].state is State.ILLUSTRATED)
    )
    if unread and not any(page for number, page in enumerate(lines, 1) if number not in unread):
        raise ReadError(file.name, Problem.ILLEGIBLE if has_ocr else Problem.NEEDS_OCR)
    return replace(assemble(file, lines, labels), unread_pages=unread, ocr_pages=tuple(by_ocr))


def _text_layers(file: File, pictures: Pictures) -> tuple[list[PageText], float]:
    """Also returns the share of the work done, which is less the more pages are left for OCR."""
    data = pictures.plain_bytes()
    if data is not file.data:
        check_unpacked_size(data, file)
    with parsing(file.name):
        reader = PageReader(playa.parse(data))
    pages: list[PageText] = []
    words = doubtful = 0
    done = 0.0
    for index in range(pictures.pages):
        try:
            page = page_text(reader.read(index), pictures, index)
        except TooMuchDrawnError:
            raise ReadError(file.name, Problem.TOO_COMPLEX) from None
        except (BrokenPageError, ReadError, ArithmeticError, ValueError):
            # A page that cannot be parsed, drawn or measured may still be read by OCR.
            page = PageText([], State.GARBLED)
        pages.append(page)
        words += page.words
        doubtful += page.state is not State.SOUND
        file.limits.check_length(file.name, words=words)
        done = max(done, (index + 1) / (pictures.pages + _OCR_SLOWNESS * doubtful))
        file.progress(done)
    return pages, done
