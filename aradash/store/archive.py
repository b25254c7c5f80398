"""A collection's texts as a zip of UTF-8 files."""

import io
import re
import zipfile
from collections.abc import Iterable

from aradash.text import Document

_FORBIDDEN = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.IGNORECASE)
# File systems allow 255 bytes; the rest is for a number and the extension.
_LONGEST_STEM_BYTES = 230


def zip_texts(documents: Iterable[Document]) -> bytes:
    """Every name is distinct, and safe to unpack on Windows, macOS and Linux."""
    buffer, taken = io.BytesIO(), set()
    last_numbers: dict[str, int] = {}
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for document in documents:
            stem = _FORBIDDEN.sub("_", document.name.removesuffix(".txt")) or "_"
            name = stem = stem.encode()[-_LONGEST_STEM_BYTES:].decode(errors="ignore")
            while name.casefold() in taken:
                last_numbers[stem] = last_numbers.get(stem, 1) + 1
                name = f"{stem} ({last_numbers[stem]})"
            taken.add(name.casefold())
            archive.writestr(f"{name}.txt", document.text)
    return buffer.getvalue()
