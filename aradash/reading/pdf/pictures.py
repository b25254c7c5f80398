"""Pages as pictures, from PDFium. It is not thread-safe, so every call into it is here, under one lock."""

from contextlib import suppress
from io import BytesIO
from math import sqrt
from threading import Lock

import numpy as np
import pypdfium2
from numpy.typing import NDArray

from aradash.reading.file import File
from aradash.reading.problems import Problem, ReadError, parsing

Picture = NDArray[np.uint8]

_LOCK = Lock()
_MOST_PIXELS = 20_000_000
_LONGEST_LABEL = 100
_LOCKED_ERRORS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)


class Pictures:
    def __init__(self, file: File) -> None:
        self._file = file
        with _LOCK:
            try:
                self._document = pypdfium2.PdfDocument(file.data)
            except pypdfium2.PdfiumError as error:
                problem = Problem.LOCKED if error.err_code in _LOCKED_ERRORS else Problem.DAMAGED
                raise ReadError(file.name, problem) from error
            self.pages = len(self._document)

    def close(self) -> None:
        with _LOCK:
            self._document.close()

    def plain_bytes(self) -> bytes:
        """A file that opens without a password may still be encrypted."""
        with _LOCK, parsing(self._file.name):
            if pypdfium2.raw.FPDF_GetSecurityHandlerRevision(self._document) < 0:
                return self._file.data
            self._document.save(copy := BytesIO(), flags=pypdfium2.raw.FPDF_REMOVE_SECURITY)
            return copy.getvalue()

    def label(self, index: int) -> str:
        """The page's entry in /PageLabels, or nothing."""
        with _LOCK, suppress(UnicodeDecodeError):
            return self._document.get_page_label(index)[:_LONGEST_LABEL]
        return ""

    def render(self, index: int, dpi: int) -> tuple[Picture, float]:
        """The whole page in grey, and its pixels to a point."""
        with _LOCK, parsing(self._file.name):
            page = self._document[index]
            try:
                width, height = page.get_size()
                scale = min(dpi / 72, sqrt(_MOST_PIXELS / (width * height)))
                bitmap = page.render(scale=scale, grayscale=True, draw_annots=False)
                picture = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
                bitmap.close()
            finally:
                page.close()
        return picture, scale
